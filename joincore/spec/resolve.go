package spec

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// Limits on a job.
const (
	MaxSteps    = 1000
	MaxMappers  = 64
	MaxReducers = 1024
	MinMemory   = 1 << 20
	// maxSize keeps sums of sizes from overflowing.
	maxSize = 1 << 50
)

// Resolved checks the options and fills in the defaults that need no data. In
// a chain it checks every step, and fills in those for the whole job: see Steps.
func (o Options) Resolved() (Options, error) {
	steps, err := o.Steps()
	if err != nil {
		return o, err
	}
	last := steps[len(steps)-1]
	if len(o.Then) == 0 {
		return last, nil
	}
	o.copyJobOptions(&last)
	return o, nil
}

// Steps checks the options and returns each step's on their own, with their
// defaults and the choices for the whole job. Only the last has the job's Format.
func (o Options) Steps() ([]Options, error) {
	if len(o.Then) >= MaxSteps {
		return nil, fault.New(fault.Limit, "the job has %d steps, and the limit is %d", 1+len(o.Then), MaxSteps).Try("Save a result, and go on from that file.")
	}
	steps := append([]Options{o}, o.Then...)
	steps[0].Then = nil
	for i := range steps {
		step := &steps[i]
		if i > 0 {
			if err := step.checkAsLaterStep(); err != nil {
				return nil, err.InStep(i)
			}
			step.copyJobOptions(&o)
		}
		if i < len(steps)-1 {
			step.Format = ""
		}
		if err := cmp.Or(step.checkValues(), step.checkMatching(), step.checkSimilar(), step.checkMatchingPlan(), step.checkCombination()); err != nil {
			err.InStep(i).Flag = Flags(err.Remedies)
			return nil, err
		}
		step.fillDefaults()
	}
	return steps, nil
}

// CheckTables refuses a number of tables that does not fit the steps.
func (o *Options) CheckTables(count int) error {
	if joins := 1 + len(o.Then); count != joins+1 {
		return fault.New(fault.Usage, "a job of %s takes %d tables, not %d", human.Count(joins, "join"), joins+1, count).
			Try("Give the left table, and then the right table of each join.")
	}
	return nil
}

// Step returns the choices of one step, counted from 0, for a caller to change.
func (o *Options) Step(step int) *Options {
	if step == 0 {
		return o
	}
	return &o.Then[step-1]
}

func (o *Options) copyJobOptions(from *Options) {
	for _, option := range AllOptions {
		if option.Scope == WholeJob {
			option.copy(o, from)
		}
	}
}

func (o *Options) fillDefaults() {
	if o.How == Compare {
		o.Match = MatchOnce
	}
	o.How, o.Match = cmp.Or(o.How, LeftJoin), cmp.Or(o.Match, MatchAll)
	o.Strategy, o.Skew = cmp.Or(o.Strategy, Auto), cmp.Or(o.Skew, SkewAuto)
	o.BadRows, o.Format = cmp.Or(o.BadRows, StopAtBadRow), cmp.Or(o.Format, CSV)
	if o.Format == Hadoop && o.Strategy != MapSide {
		o.Order = KeyOrder
	}
	if o.Order == "" || o.Strategy == MapSide {
		o.Order = InputOrder
	}
	if o.Null == nil {
		o.Null = new("")
		// The format must not change what a filter, a total or a sort makes of a missing cell.
		if o.Format == Hadoop && len(o.Where)+len(o.GroupBy)+len(o.Totals)+len(o.Sort) == 0 {
			*o.Null = "null"
		}
	}
}

func (o *Options) checkAsLaterStep() *fault.Error {
	if o.Left != (Reading{}) || len(o.LeftFiles) > 0 {
		return fault.New(fault.Usage, "the left table of a later step is the result so far, so there is no choice in how it is read").
			Try("Make that choice for the first join.")
	}
	if len(o.Then) > 0 {
		return fault.New(fault.Usage, "a later step has steps of its own").Try("List them all after the first.")
	}
	for _, option := range AllOptions {
		if option.Scope == WholeJob && option.Get(o) != nil {
			return fault.New(fault.Usage, "the option %q holds for the whole job, so a later step cannot have its own", option.Name).
				Try("Move it to the first step.")
		}
	}
	return nil
}

func (o *Options) checkValues() *fault.Error {
	for _, option := range AllOptions {
		if err := option.check(o); err != nil {
			return err
		}
	}
	return nil
}

func (o *Options) checkCombination() *fault.Error {
	reduceSide := fault.Set("Use the reduce-side join", "strategy", string(ReduceSide))
	switch {
	case o.WithReport && o.Format != "" && !o.Format.HasSheets():
		return fault.New(fault.Usage, "only a workbook has sheets for the unmatched rows and the summary, and the format is %s", o.Format).
			Try("Save the result as xlsx, or leave the report out.").Offer(fault.Set("Leave the report out", "with-report", "false"))
	case o.Strategy == MapSide && o.How.KeepsUnmatched(Right):
		return fault.New(fault.Usage, "a map-side join cannot do a %s join: each mapper sees only its own left rows, "+
			"so none knows which right rows stay unmatched", o.How).
			Try("The reduce-side join can.").Offer(reduceSide)
	case o.Strategy == MapSide && o.Order == KeyOrder && o.Format != Hadoop:
		return fault.New(fault.Usage, "a map-side join has no shuffle, so it cannot order rows by key").
			Try("The reduce-side join can.").Offer(reduceSide)
	case o.Format == Hadoop && o.Order == InputOrder && o.Strategy != MapSide:
		return fault.New(fault.Usage, "Hadoop's reducers write in key order").
			Try("Only its map-side join keeps the input order.").Offer(fault.Set("Use the map-side join", "strategy", string(MapSide)))
	case o.Skew == SkewSpread && o.Strategy != MapSide && (o.Order == KeyOrder || o.Format == Hadoop):
		return fault.New(fault.Usage, "key order keeps each key on one reducer, so hot keys cannot be spread").
			Try("Keep the input order to spread them.")
	}
	return nil
}

var separatorNames = map[string]string{
	"comma": ",", "semicolon": ";", "tab": "\t", `\t`: "\t", "bar": "|", "pipe": "|", "space": " ",
	`\x01`: "\x01", `\001`: "\x01", `\u0001`: "\x01",
}

// SeparatorText returns the separator as it stands in a file, or "" if none is named.
func (r *Reading) SeparatorText() (string, error) {
	text := cmp.Or(separatorNames[strings.ToLower(r.Separator)], r.Separator)
	if utf8.RuneCountInString(text) > 1 || !utf8.ValidString(text) || strings.ContainsAny(text, "\"\r\n\x00") {
		return "", fault.New(fault.Usage, "%s cannot separate cells", human.Quote(text)).
			Try("Name one character other than a quote or a line end, or one of: comma, semicolon, tab, bar, space.")
	}
	return text, nil
}
