package spec

import (
	"cmp"
	"slices"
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

// Resolved checks the options, and fills in the defaults for the whole job. A lone join also gets its own.
func (o Options) Resolved() (Options, error) {
	tree, err := o.Tree()
	if err != nil {
		return o, err
	}
	resolved, err := tree.Resolved()
	if err != nil {
		return o, err
	}
	o.copyJobOptions(&resolved.Settings)
	if !o.NoJoin && len(o.Then) == 0 {
		o = o.with(&resolved.Steps[0])
		o.BadRows = cmp.Or(o.BadRows, StopAtBadRow)
	}
	return o, nil
}

// Resolved checks the steps and the tables. In the tree that it returns, each step has its defaults and the job's settings.
func (t *Tree) Resolved() (Tree, error) {
	resolved := Tree{Branch: *t.clone(), Settings: t.Settings}
	if err := t.checkSettings(); err != nil {
		return Tree{}, withFlag(err)
	}
	for _, source := range t.Tables() {
		var read Options
		read.setReading(source.Side, source)
		if err := read.checkValues(); err != nil {
			return Tree{}, withFlag(err.InStep(source.Stage))
		}
	}
	lastJoin, isResult := resolved.lastJoin()
	for step := range resolved.AllSteps() {
		if step.Type() == nil {
			return Tree{}, t.checkShape()
		}
		step.Chosen = new(step.Options)
		step.copyJobOptions(&t.Settings)
		if step != lastJoin {
			step.Format = "" // Hadoop's format also decides how the last join orders and fills its rows.
		}
		if err := step.check(); err != nil {
			return Tree{}, withFlag(err.InStep(step.Stage))
		}
		step.fillDefaults(isResult)
	}
	resolved.Settings.fillJobDefaults()
	return resolved, nil
}

// lastJoin returns that step of the branch itself, or nil, and whether the steps after it give its rows and cells as they are.
func (b *Branch) lastJoin() (join *Step, isResult bool) {
	isResult = true
	for i := range slices.Backward(b.Steps) {
		step := &b.Steps[i]
		if step.Kind == JoinStep {
			return step, isResult
		}
		if known := step.Type(); known != nil && (known.Rows != 0 || known.MakesCells) {
			isResult = false
		}
	}
	return nil, isResult
}

func withFlag(err *fault.Error) *fault.Error {
	err.Flag = Flags(err.Remedies)
	return err
}

// JustTheRows is the remedy that gives up the copy of a workbook.
func JustTheRows() fault.Remedy { return fault.Set("Save just the rows", "into-workbook", "false") }

func (t *Tree) checkSettings() *fault.Error {
	settings := &t.Settings
	if err := settings.checkValues(); err != nil {
		return err
	}
	if settings.WithReport && settings.Format != "" && !settings.Format.HasSheets() {
		return fault.New(fault.Usage, "only a workbook has sheets for the unmatched rows and the summary, and the format is %s", settings.Format).
			Try("Save the result as xlsx, or leave the report out.").Offer(fault.Set("Leave the report out", "with-report", "false"))
	}
	if settings.IntoWorkbook && settings.Format != "" && settings.Format != XLSX {
		return fault.New(fault.Usage, "a copy of the workbook is an xlsx file, and the format is %s", settings.Format).
			Try("Save the result as xlsx, or save just its rows.").Offer(JustTheRows())
	}
	if settings.IntoWorkbook && settings.WithReport {
		return fault.New(fault.Usage, "a copy of the workbook gets no sheets for the unmatched rows and the summary").
			Try("Choose one of the two.").Offer(fault.Set("Leave the report out", "with-report", "false"))
	}
	return nil
}

func (s *Step) check() *fault.Error {
	if err := s.checkPasses(); err != nil {
		return err
	}
	for number, pass := range s.Passes() {
		checks := []func() *fault.Error{pass.checkValues, pass.checkMatching}
		if s.Kind == JoinStep {
			checks = append(checks, pass.checkSimilar, pass.checkMatchingPlan, pass.checkCombination)
		}
		for _, check := range checks {
			if err := check(); err != nil {
				return err.InPass(number, 1+len(s.Or))
			}
		}
	}
	return nil
}

func (o *Options) copyJobOptions(from *Options) {
	for _, option := range AllOptions {
		if option.Scope == WholeJob {
			option.copy(o, from)
		}
	}
}

func (o *Options) fillJobDefaults() {
	o.Strategy = cmp.Or(o.Strategy, Auto)
	o.Skew = cmp.Or(o.Skew, SkewAuto)
	o.Format = cmp.Or(o.Format, CSV)
}

// fillDefaults takes whether the last join's rows are the result.
func (s *Step) fillDefaults(isResult bool) {
	s.fillJobDefaults()
	if s.Kind != JoinStep {
		return
	}
	if s.How == Compare {
		s.Match = MatchOnce
		s.MatchBlank = true
	}
	s.How = cmp.Or(s.How, LeftJoin)
	s.Match = cmp.Or(s.Match, MatchAll)
	if s.Format == Hadoop && s.Strategy != MapSide {
		s.Order = KeyOrder
	}
	if s.Order == "" || s.Strategy == MapSide {
		s.Order = InputOrder
	}
	if s.Null == nil {
		s.Null = new("")
		// The format must not change what a later step makes of a missing cell.
		if s.Format == Hadoop && isResult {
			*s.Null = "null"
		}
	}
}

func (o *Options) checkValues() *fault.Error {
	for _, option := range AllOptions {
		if err := option.check(o); err != nil {
			return err
		}
	}
	return nil
}

// WithStrategy returns a join's resolved options for one strategy, or the reason that this cannot do the join.
func (o *Options) WithStrategy(strategy Strategy) (*Options, error) {
	changed := *o
	changed.Strategy = strategy
	if changed.Format == Hadoop {
		changed.Order = KeyOrder
	}
	if err := cmp.Or(changed.checkMatchingPlan(), changed.checkCombination()); err != nil {
		return nil, err
	}
	if strategy == MapSide {
		changed.Order = InputOrder
	}
	return &changed, nil
}

func (o *Options) checkCombination() *fault.Error {
	reduceSide := fault.Set("Use the reduce-side join", "strategy", string(ReduceSide))
	switch {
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
