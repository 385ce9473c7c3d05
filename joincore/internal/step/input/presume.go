package input

import (
	"cmp"
	"slices"

	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Presumption is a left table whose condition's values are taken to be plain, and of the right
// table's kind. Those need no notation, which saves a whole reading. Whoever reads the table
// must watch keys.Stats.NotPlain, and call Settle before trusting keys among which that has counted.
type Presumption struct {
	left *Table
	// planned is its key before any form was filled in.
	planned keys.Spec
	right   forms
}

// Presume is Settle, unless the first rows of the left table suggest that it need not be read. Only then is the result not nil.
func Presume(c *step.Context, tables [2]*Table) (*Presumption, error) {
	left, headSize := tables[spec.Left], min(cmp.Or(c.Options.SplitSize, table.MinSplit), table.MinSplit)
	if left.Size <= headSize || !left.hasOnlyValuesToSettle() {
		return nil, Settle(c, tables)
	}
	right, err := tables[spec.Right].surveyForms(c)
	if err != nil {
		return nil, err
	}
	p := &Presumption{left, left.Key, right}
	if p.settleByRight(c) {
		if isPlain, err := left.startsPlainly(c.Runner, headSize); isPlain || err != nil {
			return p, err
		}
	}
	return nil, p.Settle(c)
}

// hasOnlyValuesToSettle is false also under tests, as rows that fail them make no keys but still show a notation.
// So it is for a typed upper end of a range, as what a midnight covers there depends on the whole column.
func (t *Table) hasOnlyValuesToSettle() bool {
	if !t.Key.TakesPlainValues() || len(t.Where) > 0 {
		return false
	}
	if tail := t.Key.Tail; tail.IsRange() && (t.IsStored || t.Named.KindsOf(tail.Columns[1]) != kind.Text) {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(t.Key.Forms, t.Compared.Forms), func(form keys.Form) bool {
		_, isUnsettled := InquiryFor(0, &form)
		return isUnsettled
	})
}

// settleByRight fills in both tables' forms as if the left column were blank. It reports
// false if the left values might change the right forms, or if there is anything to tell the user.
func (p *Presumption) settleByRight(c *step.Context) bool {
	needsLeft := func(u unsettled) bool {
		return u.seen.Amounts.Unsettled != "" || u.seen.Amounts.Currencies != nil || u.seen.Dates.HasOffset
	}
	right := p.right.condition
	if !slices.ContainsFunc(right, func(u unsettled) bool { return u.seen.Filled > 0 }) || slices.ContainsFunc(right, needsLeft) {
		return false
	}
	p.left.Key = p.planned.Clone()
	tail := p.left.Key.Tail
	var blanks []unsettled
	for part, column := range tail.Columns {
		nothing := &Evidence{byFile: notation.NewColumn(p.left.Named, column)}
		blanks = append(blanks, unsettled{p.left, Inquiry{Column: column, Kind: true}, &tail.Forms[part], nothing})
	}
	err := settleCondition(c, c.Options.Within, blanks, right)
	tail.Forms[len(tail.Forms)-1].Ends = value.AsWritten
	return err == nil && p.left.Key.TakesPlainValues()
}

// Settle reads the left table after all.
func (p *Presumption) Settle(c *step.Context) error {
	p.left.Key = p.planned
	left, err := p.left.surveyForms(c)
	if err != nil {
		return err
	}
	return settle(c, left, p.right)
}

func (t *Table) startsPlainly(r *task.Runner, size int64) (isPlain bool, err error) {
	head := t.CutEvenly(&r.Budget)[0].Input
	head.Split.To = min(head.Split.To, head.Split.From+size)
	err = r.Run(plainOp.Call(task.Named(report.Prepare, "look at values"), task.Scratch, t.ForKeys(head), &isPlain))
	return isPlain, err
}

// plainOp leaves any fault to the survey, which can place it.
var plainOp = task.Define("are-values-plain", func(env *task.Env, args *Args, isPlain *bool) error {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return nil
	}
	var spans [scan.BatchSize]keys.Span
	for reader.Next() {
		reader.Buf = reader.Keys.Keys(reader.Buf, reader.Rows, spans[:])
	}
	*isPlain = reader.Err() == nil && reader.Keys.Stats.NotPlain == 0
	return nil
})
