// Package session is the state of the join screen, in plain Go: two tables,
// the choices, and the latest run. All its methods are for the page's loop.
package session

import (
	"context"
	"slices"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Session is one user's work on the join screen.
type Session struct {
	Slots   [2]Slot
	Options spec.Options
	// Candidates ranks key pairs for the two tables. Suggested says that the key is the first, not the user's.
	Candidates []report.Candidate
	Suggested  bool
	// Recipe says where the choices came from, if they were loaded.
	Recipe string

	// Activity is nil unless something runs.
	Activity *Activity
	Failure  *fault.Error
	Outcome  *Outcome

	host *host.Host
	// suggesting counts the requests for a suggestion; only the latest one's answer is wanted.
	suggesting int
	// keyPending says that a suggestion is on its way.
	keyPending bool
	// fromExample says that the choices are an example's, which the user's own files should not inherit.
	fromExample bool
	// retired tables may still be read by the outcome or a running job.
	retired []Slot
}

// Slot is one side's table.
type Slot struct {
	Table engine.Table
	// Size is in bytes, or 0 if it is not known.
	Size int64
	// Preview is nil until the table has been read, and Stale while it is being read.
	Preview *engine.Preview
	Stale   bool

	// reads identifies the latest request for a preview.
	reads *int
	// source is the earlier result that the table is made of, if any.
	source *engine.Result
}

// Filled reports whether the slot has a table.
func (s *Slot) Filled() bool { return s.Table.Name != "" }

// Readable reports whether the table's columns are known.
func (s *Slot) Readable() bool { return s.Preview != nil && !s.Stale && len(s.Preview.Columns) > 0 }

// New returns an empty session.
func New(h *host.Host) *Session { return &Session{host: h} }

func (s *Session) job() engine.Job {
	return engine.Job{Left: s.Slots[spec.Left].Table, Right: s.Slots[spec.Right].Table, Options: s.Options}
}

// Put gives a side a table. The choices stay, as next month's file needs the
// same; but those made for reading another file go, unless a recipe made them.
func (s *Session) Put(side spec.Side, table engine.Table, size int64) {
	if s.fromExample {
		s.Options, s.fromExample = spec.Options{}, false
	}
	s.retired = append(s.retired, s.Slots[side])
	if was := s.Slots[side].Table.Name; s.Recipe == "" && was != table.Name {
		*s.Options.Reading(side) = spec.Reading{}
	}
	s.Slots[side] = Slot{Table: table, Size: size}
	s.Cancel()
	s.dropOutcome()
	s.read(side)
}

// PutText gives a side a table of typed or pasted text.
func (s *Session) PutText(side spec.Side, name, text string) {
	table, err := s.host.TextTable(name, text)
	if err != nil {
		s.Fail(err)
		return
	}
	s.Put(side, table, int64(len(text)))
}

// Clear empties a side.
func (s *Session) Clear(side spec.Side) { s.Put(side, engine.Table{}, 0) }

// FreeSide is where a table goes that was not aimed at a side. ok is false if both are taken.
func (s *Session) FreeSide() (side spec.Side, ok bool) {
	if s.Slots[spec.Left].Filled() {
		side = spec.Right
	}
	return side, !s.Slots[side].Filled()
}

// LoadExample replaces the tables and the choices.
func (s *Session) LoadExample(example examples.Example) {
	s.Recipe, s.Suggested = "", false
	s.Clear(spec.Left)
	s.Clear(spec.Right)
	s.Options = example.Options
	for side, table := range example.Tables {
		s.PutText(spec.Side(side), table.Name, table.Text)
	}
	s.fromExample = true
}

// Swap exchanges the tables, with the choices that belong to each.
func (s *Session) Swap() {
	s.Cancel()
	s.dropOutcome()
	o := &s.Options
	s.Slots[0], s.Slots[1] = s.Slots[1], s.Slots[0]
	o.Left, o.Right, o.Select, o.On = o.Right, o.Left, nil, slices.Clone(o.On)
	for i, pair := range o.On {
		o.On[i] = spec.KeyPair{Left: pair.Right, Right: pair.Left}
	}
	if o.Expect != "" {
		o.Expect = o.Expect[2:] + ":" + o.Expect[:1]
	}
	s.read(spec.Left)
	s.read(spec.Right)
}

// Reread changes how a side is read. The preview follows.
func (s *Session) Reread(side spec.Side, change func(*spec.Reading)) {
	change(s.Options.Reading(side))
	s.read(side)
}

func (s *Session) read(side spec.Side) {
	slot, request, job := &s.Slots[side], new(int), s.job()
	s.Failure, s.Candidates, slot.reads = nil, nil, request
	s.suggesting++
	if s.keyPending = false; !slot.Filled() {
		return
	}
	slot.Stale = true
	s.host.Background(func() func() {
		preview, err := s.host.Engine.Preview(context.Background(), job, side)
		if err != nil {
			preview = &engine.Preview{Fault: fault.From(err)}
		}
		return func() {
			if slot.reads == request {
				slot.Preview, slot.Stale = preview, false
				s.settleKey()
			}
		}
	})
}

// Trouble is the failure to show: the latest run's, or else what a preview found.
func (s *Session) Trouble() *fault.Error {
	for side := 0; s.Failure == nil && s.Outcome == nil && s.Activity == nil && side < len(s.Slots); side++ {
		if slot := &s.Slots[side]; slot.Preview != nil && !slot.Stale && slot.Preview.Fault != nil {
			return slot.Preview.Fault
		}
	}
	return s.Failure
}

// Fail shows an error.
func (s *Session) Fail(err error) { s.Failure = fault.From(err) }

// SidesOf returns the sides whose table a failure is about.
func (s *Session) SidesOf(failure *fault.Error) (sides []spec.Side) {
	for _, side := range spec.Sides {
		slot := &s.Slots[side]
		if slot.Preview != nil && slot.Preview.Fault == failure {
			return []spec.Side{side}
		}
		if slices.ContainsFunc(slot.Table.Files, func(f engine.File) bool { return f.Name == failure.File }) {
			sides = append(sides, side)
		}
	}
	return sides
}

// releaseRetired frees replaced tables once nothing reads them.
func (s *Session) releaseRetired() {
	if s.Activity != nil || s.Outcome != nil {
		return
	}
	for _, slot := range s.retired {
		if s.host.Release(slot.Table); slot.source != nil {
			slot.source.Close()
		}
	}
	s.retired = nil
}

// Append adds files to a side's table.
func (s *Session) Append(side spec.Side, files []engine.File, size int64) {
	s.Cancel()
	s.dropOutcome()
	slot := &s.Slots[side]
	slot.Table.Files, slot.Size = slices.Concat(slot.Table.Files, files), slot.Size+size
	s.read(side)
}
