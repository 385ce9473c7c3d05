package plan

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Step is a planned step. The one that it embeds has the choices as the user made them.
type Step struct {
	*document.Step
	Branch *Branch
	// Right gives a join its right table.
	Right *Branch
	// InForce has the options that would run: with the suggested key, and without the choices that are paused.
	InForce spec.Options
	// Paused says why the whole step is not in force now, or is "".
	Paused string
	// Number is its stage in the whole job, from 0, unless it is paused.
	Number int
	// In has the columns that it takes on each side, and Out those that it gives. Each is nil while it is not known.
	In  [2]*engine.Heading
	Out *engine.Heading
	// Fault is what a run would find wrong with its choices.
	Fault *fault.Error
	// CanPause says that the fault ends if the user goes on without the step.
	CanPause bool
	// Key is a join's.
	Key Key

	plan      *Plan
	hiding    hiding
	signature string
}

const (
	lacksColumn = "Not applied: a column that it names is not there now."
	lacksTable  = "It waits for its table."
)

// IsInForce is false for a paused step.
func (s *Step) IsInForce() bool { return s.Paused == "" }

// Index is its place in its branch.
func (s *Step) Index() int { return slices.Index(s.Branch.Steps, s) }

func (s *Step) settle() {
	s.Number = s.plan.stages
	isKnown := s.In[spec.Left] != nil && (s.Right == nil || s.In[spec.Right] != nil)
	if isKnown {
		s.plan.bind(s)
	}
	s.InForce = s.Options
	if s.Right != nil || s.FindsDuplicates() {
		s.Key.InDoubt = s.IsGuess
		s.readPasses(s.Layouts)
	}
	isWhole := isKnown
	switch {
	case s.Branch.isIdle():
		s.Paused = lacksTable
	case s.Right != nil:
		isWhole = s.settleJoin(isKnown)
	case isKnown && s.Seen != nil:
		s.settleHiding()
	case isKnown && !s.plan.isStrict():
		s.pauseForLackOfColumns()
	}
	if isKnown && s.FindsDuplicates() {
		s.followVerdicts()
	}
	s.signature = s.sign()
	if !s.IsInForce() {
		s.Out = s.In[spec.Left]
		return
	}
	s.plan.stages++
	if isWhole && s.Fault == nil {
		s.Out, s.Fault = s.Try(s.InForce)
	}
	if s.Fault != nil {
		s.Fault = s.Fault.InStep(s.Number)
	}
}

// pauseForLackOfColumns waits for the user's word where a new file lacks one, and the rows would be others without the step.
func (s *Step) pauseForLackOfColumns() {
	asSpec := spec.Step{Kind: s.Kind, Options: s.Options}
	lacking := lists.Only(asSpec.Names(spec.Left), func(ref string) bool { return s.In[spec.Left].Index(ref) < 0 })
	if lacking == nil {
		return
	}
	for _, ref := range lacking {
		column := s.Meant[spec.Left][ref]
		from := s.plan.branches[document.ID(column.Maker)]
		isGoneFromFile := from != nil && from.Look.Heading != nil && !slices.Contains(from.Look.Heading.Identities, column)
		if isGoneFromFile && !s.MayPause && (s.Effect()&^spec.Reorders != 0 || asSpec.Type().MakesCells) {
			s.Fault = fault.New(fault.Column, "%s has no column %s, which this step needs", from.Table.FullName(), human.Quote(ref)).
				Try("Choose the column that stands for it now, or go on without the step.")
			s.CanPause = true
			return
		}
	}
	s.Paused = lacksColumn
}

// Pause goes on without a step that CanPause.
func (s *Step) Pause() Edit {
	return func(d *document.Document) { d.Step(s.ID).MayPause = true }
}

// LacksAColumn reports whether it is paused for that. A choice of columns that has nothing to hide is not among those.
func (s *Step) LacksAColumn() bool { return s.Paused == lacksColumn && s.Kind != spec.KeepStep }

// Try returns the columns that the step would give with other options, or the fault that a run would find in those.
func (s *Step) Try(options spec.Options) (*engine.Heading, *fault.Error) {
	if s.Key.IsWholeRows {
		options.On = Comparison{s}.wholeRows()
	}
	return s.In[spec.Left].After(engine.NextStep{Step: spec.Step{Kind: s.Kind, Options: options, Stage: s.Number},
		Right: s.In[spec.Right], Settings: s.plan.Document.Settings, Maker: int(s.ID)})
}

// Effect is what such a step does to rows.
func (s *Step) Effect() spec.Effect { return (&spec.Step{Kind: s.Kind}).Type().Rows }

// Before returns the rows that it takes on the left.
func (s *Step) Before() Rows { return Rows{s.plan, s.Branch, s.Index()} }

// After returns the rows that it gives.
func (s *Step) After() Rows { return Rows{s.plan, s.Branch, s.Index() + 1} }

// Input returns the rows that a join takes on one side.
func (s *Step) Input(side spec.Side) Rows {
	if side == spec.Right {
		return Rows{s.plan, s.Right, len(s.Right.Steps)}
	}
	return s.Before()
}

// Stage says which tables the step's stage names.
func (s *Step) Stage() document.Stage {
	stage := document.Stage{Step: s.ID}
	if s.Before().IsAsRead() {
		stage.Places[spec.Left] = s.Branch.ID
	}
	if s.Right != nil && s.Input(spec.Right).IsAsRead() {
		stage.Places[spec.Right] = s.Right.ID
	}
	return stage
}
