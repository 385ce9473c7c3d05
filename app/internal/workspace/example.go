package workspace

import (
	"slices"

	"mrjoin/app/internal/examples"
	"mrjoin/joincore/spec"
)

// OfferExample loads an example. It asks first if that would end a job of the user's.
func (w *Workspace) OfferExample(example examples.Example) {
	load := func() {
		left, right := w.exampleTable(example.Tables[0]), w.exampleTable(example.Tables[1])
		if left != nil && right != nil {
			w.startWith(join{Options: example.Options, Example: example.Options}, left, right)
		}
	}
	if !w.hasOwnJob() {
		load()
		return
	}
	w.Question = &Question{Text: "The example takes the place of your steps and your result. Your tables stay on hand.",
		Answers: []Answer{{"Open the example", load}}}
}

// hasOwnJob reports whether the user has given a table or added a step. Trying an example's choices does not count.
func (w *Workspace) hasOwnJob() bool {
	isOwn := func(table *Table) bool { return table != nil && !table.Example }
	isStep := func(line Line) bool { return line.Form > JoinForm }
	s := &w.state
	return s.Recipe != "" || len(s.Joins) > 1 || slices.ContainsFunc(s.Places, isOwn) || slices.ContainsFunc(w.Plan.Joins[0].Lines, isStep)
}

func (w *Workspace) exampleTable(table examples.Table) *Table {
	made := w.TextTable(table.Name, table.Text, spec.Reading{})
	if made != nil {
		made.Example = true
	}
	return made
}

// leaveExample takes back the choices that are still an example's. The user's own stay.
func (j *join) leaveExample() {
	for _, option := range spec.AllOptions {
		if slices.Equal(option.Get(&j.Example), option.Get(&j.Options)) {
			option.Copy(&j.Options, &spec.Options{})
		}
	}
	j.Example = spec.Options{}
}
