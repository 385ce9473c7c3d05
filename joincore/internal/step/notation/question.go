package notation

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// ask is about the first of some files that nothing settles.
func (c *Column) ask(at *step.Context, open []*file, m *matter) *fault.Error {
	first := open[0]
	found := m.clues(&first.Evidence)
	why := "no other value settles it"
	switch {
	case found.proofs[0] != "" && found.proofs[1] != "":
		why = "the column has both " + human.Quote(found.proofs[0]) + " and " + human.Quote(found.proofs[1])
	case first.Member.HasSiblings:
		why = "no other value of this file settles it"
	}
	mention := c.mention(found.unsettled)
	if first.origin.IsTurned {
		mention = human.Quote(found.unsettled) + " in column " + human.Quote(first.origin.Table.Name(first.origin.Column))
	}
	question := fault.New(m.fault, "%s %s, and %s", mention, m.doubt, why).In(first.Name).Try(m.advice)
	if first.origin.Table.Stage == at.Stage {
		question = question.About(first.origin.Table.Role)
	}
	return first.Member.Blame(question).Offer(c.remedies(open, m)...)
}

// AskInStep is about a value that a step has made, and which no file can therefore settle.
func AskInStep(mention string, subject Subject) error {
	m := subject.matter()
	return fault.New(m.fault, "%s %s", mention, m.doubt).Try(m.advice).Offer(m.answers[0].forStep, m.answers[1].forStep)
}

func (c *Column) mention(example string) string {
	return human.Quote(example) + " in column " + human.Quote(c.name)
}

// remedies give each answer for the first open file, and then for its whole table if that has more such files.
func (c *Column) remedies(open []*file, m *matter) (remedies []fault.Remedy) {
	first := open[0]
	forTable := m.remediesFor(first.origin.Table)
	for _, remedy := range forTable {
		remedies = append(remedies, first.Member.Aim(remedy))
	}
	if !slices.ContainsFunc(open[1:], func(f *file) bool { return f.origin == first.origin && f.Member != first.Member }) {
		return remedies
	}
	for _, remedy := range forTable {
		remedy.Label += " in all files"
		remedies = append(remedies, remedy)
	}
	return remedies
}

// commaOf picks the widest remedy that makes the comma the decimal mark.
func commaOf(remedies []fault.Remedy) fault.Remedy { return remedies[len(remedies)-1] }

func (m *matter) remediesFor(t *table.Table) []fault.Remedy {
	side := spec.Left
	if t.Role == fault.RightTable {
		side = spec.Right
	}
	var remedies []fault.Remedy
	for _, answer := range m.answers {
		remedy := answer.forStep
		change := remedy.Changes[0]
		remedy.Changes = []fault.Change{{Option: side.String() + "-" + change.Option, Value: change.Value}}
		remedies = append(remedies, t.Aim(remedy))
	}
	return remedies
}
