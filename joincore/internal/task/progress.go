package task

import (
	"slices"

	"mrjoin/joincore/report"
)

// progress keeps the counts that an observer is shown.
type progress struct {
	now report.Progress
	// announced counts the tasks that are in their phase's total but have not come yet.
	announced      int
	announcedPhase report.Phase
}

func (p *progress) addWorkers(workers int) {
	for len(p.now.Running) < workers {
		p.now.Running = append(p.now.Running, report.Span{})
		p.now.Finished = append(p.now.Finished, 0)
	}
}

func (p *progress) isIdle(worker int) bool { return p.now.Running[worker].Attempt == 0 }

func (p *progress) phase(step int, phase report.Phase) *report.PhaseProgress {
	i := slices.IndexFunc(p.now.Phases, func(begun report.PhaseProgress) bool { return begun.Step == step && begun.Phase == phase })
	if i < 0 {
		i = len(p.now.Phases)
		p.now.Phases = append(p.now.Phases, report.PhaseProgress{Step: step, Phase: phase})
	}
	return &p.now.Phases[i]
}

func (p *progress) expect(step int, phase report.Phase, tasks int) {
	p.announced = tasks
	p.announcedPhase = phase
	p.phase(step, phase).Total += tasks
}

func (p *progress) noteQueued(step int, phase report.Phase) {
	if p.announced > 0 && phase == p.announcedPhase {
		p.announced--
	} else {
		p.phase(step, phase).Total++
	}
}

func (p *progress) noteStarted(span report.Span) { p.now.Running[span.Worker] = span }

func (p *progress) noteEnded(span report.Span) {
	p.now.Running[span.Worker] = report.Span{}
	if span.Lost {
		p.now.Lost = append(p.now.Lost, span)
	}
}

func (p *progress) noteDone(span report.Span) {
	p.phase(span.Step, span.Phase).Done++
	p.now.Finished[span.Worker]++
}

// Lost lists the attempts whose worker died.
func (p *progress) Lost() []report.Span { return p.now.Lost }

func (p *progress) snapshot(ended []report.Span) report.Progress {
	return report.Progress{Phases: slices.Clone(p.now.Phases), Running: slices.Clone(p.now.Running),
		Finished: slices.Clone(p.now.Finished), Lost: slices.Clone(p.now.Lost), Ended: slices.Clip(ended)}
}
