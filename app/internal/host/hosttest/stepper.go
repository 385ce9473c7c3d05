package hosttest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"mrjoin/app/internal/host"
)

// Stepper holds a host's background work back, so that a test can act between a request, its work and its answer.
type Stepper struct {
	// Downloads has the files that the host has saved, by name.
	Downloads map[string][]byte

	work    []func() func()
	answers []func()
}

// NewStepped returns a host that does nothing in the background until its stepper says so.
func NewStepped(t *testing.T) (*host.Host, *Stepper) {
	h, downloads := New(t)
	s := &Stepper{Downloads: downloads}
	h.Background = func(work func() func()) { s.work = append(s.work, work) }
	h.Post = func(apply func()) { s.answers = append(s.answers, apply) }
	return h, s
}

// Work does the work that has been asked for so far, and holds its answers back.
func (s *Stepper) Work() {
	waiting := s.work
	s.work = nil
	for _, work := range waiting {
		answer := work()
		s.answers = append(s.answers, answer)
	}
}

// Answer delivers the answers that were held back, oldest first.
func (s *Stepper) Answer() {
	waiting := s.answers
	s.answers = nil
	for _, answer := range waiting {
		answer()
	}
}

// AnswerBackwards delivers them newest first, as when an early request is slow.
func (s *Stepper) AnswerBackwards() {
	slices.Reverse(s.answers)
	s.Answer()
}

// StepAtRandom does one piece of work or delivers one answer, if any is waiting.
func (s *Stepper) StepAtRandom(random *rand.Rand) {
	waiting := len(s.work) + len(s.answers)
	if waiting == 0 {
		return
	}
	i := random.IntN(waiting)
	if i < len(s.answers) {
		answer := s.answers[i]
		s.answers = slices.Delete(s.answers, i, i+1)
		answer()
		return
	}
	i -= len(s.answers)
	work := s.work[i]
	s.work = slices.Delete(s.work, i, i+1)
	answer := work()
	s.answers = append(s.answers, answer)
}

// Finish goes on until nothing is left to do.
func (s *Stepper) Finish() {
	for len(s.work)+len(s.answers) > 0 {
		s.Work()
		s.Answer()
	}
}
