package workspace

import (
	"slices"

	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Form is where a line is edited.
type Form int

// The forms. A line of the first three belongs to the join itself, and the others are steps that follow it.
const (
	NoForm Form = iota
	VerdictsForm
	JoinForm
	NameForm
	FilterForm
	TotalsForm
	SortForm
	ColumnsForm
	SaveForm
)

// Line is one choice in the list of steps.
type Line struct {
	Text string
	// Paused says why the choice is not in force now, or is "".
	Paused string
	Form   Form
	// Index is that of a test or a renaming among the join's.
	Index int

	remove func(*Workspace)
}

// Remove takes a line's choice back.
func (w *Workspace) Remove(line Line) { line.remove(w) }

// listedElsewhere are the options that the join's own sentence or a line of their own tells of.
var listedElsewhere = []string{"on", "nearest", "direction", "within", "between", "exclude-high", "contains", "similar", "how", "rule", "ignore", "changed",
	"rename", "where", "group-by", "total", "sort", "keep", "left-file", "right-file", "bad-rows", "with-report"}

// withoutControl are the options of a join that its form does not have.
var withoutControl = []string{"decimal", "left-where", "right-where", "left-combine", "right-combine", "select", "right-prefix", "status"}

// linesOf lists a join's choices in the order in which they take effect. It goes
// by the table of all options, so one that has no words of its own still shows, as its flag.
func linesOf(s *state, number int, planned *PlannedJoin) []Line {
	chosen := s.stepOf(number)
	lines := readingLines(s, number)
	for _, option := range spec.AllOptions {
		if option.Scope == spec.OneTable || slices.Contains(listedElsewhere, option.Name) || option.Get(&chosen) == nil {
			continue
		}
		line := Line{Text: optionInWords(&option, &chosen), remove: func(w *Workspace) {
			w.Choose(number, func(o *spec.Options) { option.Copy(o, &spec.Options{}) })
		}}
		if option.Step() == spec.JoinStep && !slices.Contains(withoutControl, option.Name) {
			line.Form = JoinForm
		}
		lines = append(lines, line)
	}
	return slices.Concat(lines, verdictLines(s.Joins[number].Verdicts, number, planned), comparingLines(&chosen, number, planned),
		followingLines(&s.Joins[number], number, planned), savingLines(s, number))
}

// savingLines come last of all.
func savingLines(s *state, number int) []Line {
	if number < len(s.Joins)-1 || !s.Joins[0].WithReport {
		return nil
	}
	remove := func(w *Workspace) { w.SetWithReport(false) }
	return []Line{{Text: "In a workbook, add the unmatched rows and a summary", Form: SaveForm, remove: remove}}
}

func readingLines(s *state, number int) []Line {
	var lines []Line
	add := func(text string, remove func(*Workspace)) {
		lines = append(lines, Line{Text: text, Form: JoinForm, remove: remove})
	}
	for _, side := range spec.Sides {
		place := PlaceOf(number, side)
		if place < 0 || s.Places[place] == nil {
			continue
		}
		table := s.Places[place]
		if table.All != (spec.Reading{}) {
			add("Read "+filesInWords(table, place)+" "+readingInWords(table.All, table.Name), func(w *Workspace) {
				w.Reread(place, "", func(r *spec.Reading) { *r = spec.Reading{} })
			})
		}
		for _, own := range table.Own {
			add("Read "+own.File+" "+readingInWords(own.Reading, own.File), func(w *Workspace) { w.ReadAsOthers(place, own.File) })
		}
	}
	if s.stepOf(number).BadRows == spec.SkipBadRows {
		add("Set rows with too many cells aside", func(w *Workspace) { w.SetAside(number, false) })
	}
	return lines
}

// comparingLines has a line for each column with rules of its own, and for each that a comparison treats apart.
func comparingLines(chosen *spec.Options, number int, planned *PlannedJoin) []Line {
	var lines []Line
	add := func(text string, isInForce bool, remove func(*spec.Options)) {
		line := Line{Text: text, Form: JoinForm, remove: func(w *Workspace) { w.Choose(number, remove) }}
		if !isInForce {
			line.Paused = "Not applied: that column is not compared now."
		}
		lines = append(lines, line)
	}
	inForce := &planned.Options
	for i, given := range chosen.Rules {
		isThis := func(other spec.PairRules) bool { return other.Column == given.Column }
		add("Compare "+human.Quote(given.Column)+" "+RulesInWords(given.Rules), slices.ContainsFunc(inForce.Rules, isThis),
			func(o *spec.Options) { o.Rules = without(o.Rules, i) })
	}
	for i, ref := range chosen.Ignore {
		add("Overlook changes in "+human.Quote(ref), slices.Contains(inForce.Ignore, ref), func(o *spec.Options) { o.Ignore = without(o.Ignore, i) })
	}
	if chosen.Changed != "" {
		add("Keep rows where "+human.Quote(chosen.Changed)+" changed", inForce.Changed != "", func(o *spec.Options) { o.Changed = "" })
	}
	return lines
}

func followingLines(j *join, number int, planned *PlannedJoin) []Line {
	var lines []Line
	inForce := &planned.Options
	add := func(form Form, index int, text string, isInForce bool, remove func(*Workspace)) {
		line := Line{Text: text, Form: form, Index: index, remove: remove}
		if !isInForce {
			line.Paused = "Not applied: a column that it names is not there now."
		}
		lines = append(lines, line)
	}
	choose := func(edit func(*spec.Options)) func(*Workspace) {
		return func(w *Workspace) { w.Choose(number, edit) }
	}
	for i, renaming := range j.Rename {
		add(NameForm, i, renamingInWords(renaming), slices.Contains(inForce.Rename, renaming), choose(func(o *spec.Options) { o.Rename = without(o.Rename, i) }))
	}
	for i, test := range j.Where {
		add(FilterForm, i, filterInWords(test), slices.Contains(inForce.Where, test), choose(func(o *spec.Options) { o.Where = without(o.Where, i) }))
	}
	if j.HasTotals() {
		add(TotalsForm, 0, totalsInWords(j.GroupBy, j.Totals), inForce.HasTotals(), func(w *Workspace) { w.SetTotals(number, nil, nil) })
	}
	for i, key := range j.Sort {
		add(SortForm, i, sortInWords(key, i), slices.Contains(inForce.Sort, key), choose(func(o *spec.Options) { o.Sort = without(o.Sort, i) }))
	}
	if kept := j.arrangementUnder(inForce).Keep; kept != nil {
		add(ColumnsForm, 0, columnsInWords(planned, kept), inForce.Keep != nil, func(w *Workspace) {
			w.change(func(s *state) { s.Joins[number].showAll(inForce) })
		})
	}
	return lines
}
