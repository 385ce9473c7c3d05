package plan

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Job is what the engine runs for some rows. Each step is a stage of its own, so that reports and remedies lead back to it.
type Job struct {
	Options spec.Options
	Tables  []*document.Table
	// Places has one for each table, and Stages one for each of Options.Stages.
	Places []document.ID
	Stages []document.Stage
	// Cuts has one after each step of its first branch. A job without any step has one too.
	Cuts []Cut

	// bases has that of each step.
	bases []string
}

// Cut is the start of a job, which is a job itself.
type Cut struct {
	// Signature is the same for two that give the same rows.
	Signature string
	// IsCostly says that it does more than to read, filter and rename.
	IsCostly bool

	chain, stages, tables int
}

// Job makes the rows. It lacks the choices for a workbook, which are made when a file is saved and change no row.
func (r Rows) Job() *Job {
	job := &Job{}
	job.Options = job.add(r, true)
	document.CopySettings(&job.Options, &r.plan.Document.Settings)
	dropChoicesOnSaving(&job.Options)
	return job
}

func dropChoicesOnSaving(o *spec.Options) {
	o.WithReport = false
	o.Reasons = false
	o.IntoWorkbook = false
}

// add returns the first stage of some rows, with the others in Then.
func (j *Job) add(r Rows, isFirst bool) spec.Options {
	j.addTable(r.Branch)
	var chain []spec.Options
	isCostly := false
	for _, s := range r.Steps() {
		stage := s.InForce
		stage.NoJoin = s.Right == nil
		if s.Right != nil {
			j.addRight(&stage, s)
		}
		chain = append(chain, stage)
		j.bases = append(j.bases, s.Basis())
		j.Stages = append(j.Stages, s.Stage())
		isCostly = isCostly || s.Effect()&^spec.Drops != 0 || s.Kind == spec.UniqueStep || s.FindsDuplicates()
		if isFirst {
			j.Cuts = append(j.Cuts, Cut{s.signature, isCostly, len(chain), len(j.Stages), len(j.Tables)})
		}
	}
	if chain == nil {
		chain = []spec.Options{{NoJoin: true}}
		j.Stages = []document.Stage{{Places: [2]document.ID{r.Branch.ID}}}
		j.Cuts = []Cut{{r.Branch.signature, false, 1, 1, 1}}
	}
	first := chain[0]
	if r.Branch.Table != nil {
		r.Branch.Table.WriteTo(&first, spec.Left)
	}
	if len(chain) > 1 {
		first.Then = chain[1:]
	}
	return first
}

func (j *Job) addRight(stage *spec.Options, join *Step) {
	right := join.Input(spec.Right)
	if !right.IsAsRead() {
		stage.Bracket = new(j.add(right, false))
		return
	}
	j.addTable(join.Right)
	join.Right.Table.WriteTo(stage, spec.Right)
}

func (j *Job) addTable(b *Branch) {
	j.Tables = append(j.Tables, b.Table)
	j.Places = append(j.Places, b.ID)
}

// Signature is that of its last cut.
func (j *Job) Signature() string { return j.Cuts[len(j.Cuts)-1].Signature }

// HasJoin is false for a job on one table.
func (j *Job) HasJoin() bool { return len(j.Tables) > 1 }

// StageOf returns the number of a step's stage, or -1 if the job lacks that step.
func (j *Job) StageOf(step document.ID) int {
	return slices.IndexFunc(j.Stages, func(stage document.Stage) bool { return stage.Step == step })
}

// HasCandidatesOf reports whether the job finds those that a step with a review has now.
func (j *Job) HasCandidatesOf(step *Step) bool {
	return j.StageOf(step.ID) >= 0 && slices.Contains(j.bases, step.Basis())
}

// ForEngine returns the job as the engine takes it.
func (j *Job) ForEngine() engine.Job { return engine.NewJob(j.Options.Clone(), filesOf(j.Tables)...) }

func filesOf(tables []*document.Table) []engine.Table {
	files := make([]engine.Table, len(tables))
	for i, table := range tables {
		if table != nil {
			files[i] = table.ForEngine()
		}
	}
	return files
}

// UpTo returns the job that ends with one of the cuts.
func (j *Job) UpTo(index int) *Job {
	cut, start := j.Cuts[index], *j
	start.Options.Then = j.Options.Then[:cut.chain-1]
	start.Tables = j.Tables[:cut.tables]
	start.Places = j.Places[:cut.tables]
	start.Stages = j.Stages[:cut.stages]
	start.Cuts = j.Cuts[:index+1]
	return &start
}

// After returns what follows one of the cuts.
func (j *Job) After(index int) engine.Further {
	cut := j.Cuts[index]
	return engine.Further{Stages: j.Options.Then[cut.chain-1:], Tables: filesOf(j.Tables[cut.tables:])}
}

// Gives reports whether the rows of some step in force have this signature.
func (p *Plan) Gives(signature string) bool {
	return slices.ContainsFunc(p.Steps, func(s *Step) bool { return s.IsInForce() && s.signature == signature })
}

func sign(parts ...any) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%#v", parts)))
}

func (p *Plan) signTable(b *Branch) string {
	settings := p.Document.Settings
	dropChoicesOnSaving(&settings)
	if settings.Format != spec.Hadoop {
		settings.Format = ""
	}
	var version int64
	if b.Table != nil {
		version = b.Table.Version()
	}
	return sign(b.ID, version, settings.Args())
}

func (r Rows) signature() string {
	if last := r.Last(); last != nil {
		return last.signature
	}
	return r.Branch.signature
}

func (s *Step) sign() string {
	if !s.IsInForce() {
		return s.Before().signature()
	}
	return s.signWith(s.InForce, s.Key.verdicts)
}

// signWith returns the signature that the step would have with other options, and with the verdicts of these versions.
func (s *Step) signWith(options spec.Options, verdicts []int64) string {
	options.Pairs = nil
	var right string
	if s.Right != nil {
		right = s.Input(spec.Right).signature()
	}
	return sign(s.Before().signature(), right, s.ID, options.Args(), verdicts)
}

// JobWith returns the job that ends with a join, under other options and without verdicts.
func (s *Step) JobWith(options spec.Options) *Job {
	options.Pairs = nil
	job := s.After().Job()
	last := job.Options.Chain()[len(job.Options.Then)]
	for _, option := range spec.AllOptions {
		if option.Scope == spec.OneStage && option.Name != "bad-rows" {
			option.Copy(last, &options)
		}
	}
	last.Pairs = nil
	last.Or = options.Or
	job.Cuts[len(job.Cuts)-1].Signature = s.signWith(options, nil)
	return job
}
