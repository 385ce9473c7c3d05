package document

import (
	"reflect"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Stage is what one stage of a job stands for: a step, and the places whose tables it names. Any of them may be 0.
type Stage struct {
	Step   ID
	Places [2]ID
}

// Apply makes a remedy's changes to a stage. It reports whether they change how a table is read.
func (d *Document) Apply(remedy fault.Remedy, stage Stage) (readsAnew bool, _ error) {
	if d.isFilterBeforeFormula(remedy, stage) {
		stage.Step = 0
	}
	options := spec.Options{NoJoin: true}
	if step := d.Step(stage.Step); step != nil {
		options = step.Options
		options.NoJoin = step.Kind != spec.JoinStep
	}
	CopySettings(&options, &d.Settings)
	for side, place := range stage.Places {
		if place != 0 {
			d.Branch(place).Table.WriteTo(&options, spec.Side(side))
		}
	}
	prepared, err := spec.StepsBefore(remedy)
	if err != nil {
		return false, err
	}
	remedy.Step = 0
	remedy.Before = nil
	if err := options.Apply(remedy); err != nil {
		return false, err
	}
	if _, err := options.Tree(); err != nil {
		return false, err
	}
	for side, place := range stage.Places {
		if place == 0 {
			continue
		}
		was, now := d.Branch(place).Table.Reading, ReadingIn(&options, spec.Side(side))
		if !reflect.DeepEqual(was, now) {
			d.Revise(place, func(t *Table) { t.Reading = now })
		}
		readsAnew = readsAnew || was.All != now.All || !reflect.DeepEqual(was.Own, now.Own)
	}
	d.Take(options, stage)
	for side, steps := range prepared {
		for _, step := range steps {
			d.Insert(d.inputOf(stage.Step, spec.Side(side)), step.Kind, step.Options)
		}
	}
	return readsAnew, nil
}

// isFilterBeforeFormula reports whether a remedy leaves out rows of a table that a formula reads.
// Its filter must then come first, or the reading would not know that it has been answered.
func (d *Document) isFilterBeforeFormula(remedy fault.Remedy, stage Stage) bool {
	isOther := func(change fault.Change) bool { return change.Option != "where" }
	step := d.Step(stage.Step)
	return step != nil && step.Kind == spec.AddStep && stage.Places[spec.Left] != 0 && remedy.Changes != nil && !slices.ContainsFunc(remedy.Changes, isOther)
}

// inputOf returns the point at which a join takes one of its tables.
func (d *Document) inputOf(join ID, side spec.Side) Point {
	if side == spec.Right {
		return Point{Branch: d.Step(join).With}
	}
	b, _ := d.Locate(join)
	return Point{b.ID, join}
}

// Take makes the options of a stage those of its step and of the job. Other steps that they ask for go beside that one.
func (d *Document) Take(options spec.Options, stage Stage) {
	tree, _ := options.Tree() // The callers' options have a place for each choice.
	d.Settings = tree.Settings
	at, own := d.firstPoint(stage), d.Step(stage.Step)
	var ownKind spec.StepKind
	if own != nil {
		ownKind = own.Kind
	}
	isKept := false
	for _, step := range tree.Steps {
		switch step.Kind {
		case ownKind:
			changed := d.Step(stage.Step)
			changed.IsGuess = changed.IsGuess && slices.Equal(changed.On, step.On)
			changed.Options = step.Options
			at = d.After(stage.Step)
			isKept = true
		case spec.ReadStep:
		default:
			d.Insert(at, step.Kind, step.Options)
		}
	}
	switch {
	case ownKind == spec.JoinStep:
		d.unfold(stage.Step)
	case own != nil && !isKept:
		d.Remove(stage.Step)
	}
}

func (d *Document) firstPoint(stage Stage) Point {
	if b, _ := d.Locate(stage.Step); b != nil {
		return Point{b.ID, stage.Step}
	}
	b := d.Branch(stage.Places[spec.Left])
	if len(b.Steps) == 0 {
		return Point{Branch: b.ID}
	}
	return Point{b.ID, b.Steps[0].ID}
}

// After returns the point that follows a step.
func (d *Document) After(id ID) Point {
	b, index := d.Locate(id)
	if index+1 == len(b.Steps) {
		return Point{Branch: b.ID}
	}
	return Point{b.ID, b.Steps[index+1].ID}
}

// CopySettings copies the choices for the whole job.
func CopySettings(to, from *spec.Options) {
	for _, option := range spec.AllOptions {
		if option.Scope == spec.WholeJob {
			option.Copy(to, from)
		}
	}
}
