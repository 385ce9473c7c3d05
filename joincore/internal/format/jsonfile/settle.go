package jsonfile

import "slices"

// Example is what one file shows of the rows of its table.
type Example struct {
	Fields []string
	// IsSure says that the file has several such rows, so that they are no wrappers.
	IsSure bool `json:",omitempty"`
}

// ExampleAmong returns the best example that some files of one table give, or nil.
func ExampleAmong(documents []*Document) (best *Example) {
	for _, d := range documents {
		switch {
		case d == nil || !d.IsPlain() || d.Doubt != nil || d.Fields == nil:
		case d.Only == nil:
			return &Example{Fields: d.Fields, IsSure: true}
		case best == nil:
			best = &Example{Fields: d.Fields}
		}
	}
	return best
}

// MayBeRow reports whether an example could change how the file is read.
func (d *Document) MayBeRow() bool {
	return d != nil && d.Only != nil && !d.Only.IsChosen && !d.IsOneRow()
}

// Settle makes one row of a file whose only object is like the example, and reports whether it did.
func (d *Document) Settle(example *Example) bool {
	if example == nil || !d.MayBeRow() || d.Only.IsAnswer && !example.IsSure || !isMostlyIn(d.Fields, setOf(example.Fields)) {
		return false
	}
	d.Rows = Rows{Span: d.Only.Span, Seam: lineSeam, SeamLead: 1}
	d.Only.IsLine = example.IsSure
	d.Doubt = nil
	d.Choices = nil
	return true
}

// CompareChoices puts in doubt the files that differ in where their rows were found, only because one's array is empty in the other.
func CompareChoices(documents []*Document) {
	taken := map[string]bool{}
	for _, d := range documents {
		if d.MayBeRow() {
			taken[d.Array] = taken[d.Array] || slices.Contains(d.Choices, d.Array)
		}
	}
	var choices []string
	for _, d := range documents {
		if !d.MayBeRow() || !slices.Contains(d.Choices, d.Array) {
			continue
		}
		if at := slices.IndexFunc(d.Empties, func(name string) bool { return taken[name] }); at >= 0 {
			choices = []string{d.Empties[at], d.Array}
		}
	}
	for _, d := range documents {
		if d.MayBeRow() && slices.Contains(choices, d.Array) {
			d.Choices = choices
			d.ask("the files of the table have objects in different arrays")
		}
	}
}
