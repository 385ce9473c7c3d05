package spec

import "slices"

// StepKind names a row of AllStepTypes. It is also the word by which a recipe knows a step.
type StepKind string

// The kinds of step.
const (
	JoinStep       StepKind = "join"
	RenameStep     StepKind = "rename"
	UnpivotStep    StepKind = "unpivot"
	AddStep        StepKind = "add"
	FilterStep     StepKind = "filter"
	DuplicatesStep StepKind = "duplicates"
	TotalsStep     StepKind = "totals"
	SortStep       StepKind = "sort"
	UniqueStep     StepKind = "unique"
	KeepStep       StepKind = "keep"
	// ReadStep changes nothing. It stands for a stage that asks for no other step.
	ReadStep StepKind = "read"
)

// Effect is what a step may do to rows. With none, it gives one row for each, in their order.
type Effect int

// The effects, which combine.
const (
	Drops Effect = 1 << iota
	Reorders
	// Merges makes one row of several, and Multiplies several of one.
	Merges
	Multiplies
)

// Has reports whether an effect is among them.
func (e Effect) Has(one Effect) bool { return e&one != 0 }

// StepType is what a kind of step declares. Its columns and its tasks are in its own package, which package plan names.
type StepType struct {
	Kind StepKind
	Rows Effect
	// ChangesColumns is false if it gives the columns that it takes, under their names.
	ChangesColumns bool
	// MakesCells says that it works out cells from others.
	MakesCells bool

	// askedBy has the options of which any asks for the step, and shares those that it takes along with other steps.
	// A join takes all that ask for no other step.
	askedBy, shares []string
	columns         func(*Options, columnVisitor)
	sentence        func(*Options) string
}

// valueOptions say how cells are read as values. Every step takes them.
var valueOptions = []string{"blank-keys", "date-order", "decimal"}

// AllStepTypes lists every kind of step, in the order in which those of one stage happen.
var AllStepTypes = []StepType{
	{Kind: JoinStep, Rows: Drops | Reorders | Multiplies, ChangesColumns: true, columns: joinColumns, sentence: joinInWords},
	{Kind: RenameStep, askedBy: []string{"rename"}, ChangesColumns: true, columns: renameColumns, sentence: renameInWords},
	{Kind: UnpivotStep, askedBy: []string{"unpivot-except", "into"}, Rows: Drops | Multiplies, ChangesColumns: true, columns: unpivotColumns, sentence: unpivotInWords},
	{Kind: AddStep, askedBy: []string{"add"}, ChangesColumns: true, MakesCells: true, columns: addColumns, sentence: addInWords},
	{Kind: FilterStep, askedBy: []string{"where"}, Rows: Drops, columns: filterColumns, sentence: filterInWords},
	{Kind: DuplicatesStep, askedBy: []string{"duplicates", "row-column"}, shares: []string{"confidence", "keys", "rule"},
		ChangesColumns: true, MakesCells: true, columns: duplicatesColumns, sentence: duplicatesInWords},
	{Kind: TotalsStep, askedBy: []string{"group-by", "total"}, Rows: Merges, ChangesColumns: true, columns: totalsColumns, sentence: totalsInWords},
	{Kind: SortStep, askedBy: []string{"sort"}, Rows: Reorders, columns: sortColumns, sentence: sortInWords},
	{Kind: UniqueStep, askedBy: []string{"unique"}, shares: []string{"keys", "rule"}, Rows: Drops, columns: uniqueColumns, sentence: uniqueInWords},
	{Kind: KeepStep, askedBy: []string{"keep", "drop"}, ChangesColumns: true, columns: keepColumns, sentence: keepInWords},
	{Kind: ReadStep, columns: readColumns, sentence: readInWords},
}

// Type returns the row of the step's kind. It is nil for an unknown one, which Tree.Options and Tree.Resolved refuse.
func (s *Step) Type() *StepType {
	at := slices.IndexFunc(AllStepTypes, func(t StepType) bool { return t.Kind == s.Kind })
	if at < 0 {
		return nil
	}
	return &AllStepTypes[at]
}

// Sentence says what the step is to do.
func (s *Step) Sentence() string { return s.Type().sentence(&s.Options) }

// takes reports whether an option is among those of such a step.
func (t *StepType) takes(option *Option) bool {
	switch {
	case !option.isForSteps():
		return false
	case t.Kind == JoinStep:
		// A join renames its columns itself, before it adds the status.
		return option.Step() == JoinStep || option.Step() == RenameStep
	}
	return slices.Contains(slices.Concat(t.askedBy, t.shares, valueOptions), option.Name)
}

// isForSteps is false for the options that hold for a table or a job, whatever its steps.
func (option *Option) isForSteps() bool { return option.Scope == OneStage && option.Name != "bad-rows" }

// IsOnlyForJoins reports whether an option has no use in any stage without a join.
func (option *Option) IsOnlyForJoins() bool {
	if !option.isForSteps() {
		return option.Side == Right
	}
	return !slices.ContainsFunc(AllStepTypes, func(t StepType) bool { return t.Kind != JoinStep && t.takes(option) })
}

// Step returns the kind of step that an option asks for. For any other option it is JoinStep.
func (option *Option) Step() StepKind {
	for _, t := range AllStepTypes {
		if slices.Contains(t.askedBy, option.Name) {
			return t.Kind
		}
	}
	return JoinStep
}

// UpTo returns the options of a stage without the steps that come after one kind.
func (o Options) UpTo(last StepKind) Options {
	place := func(kind StepKind) int {
		return slices.IndexFunc(AllStepTypes, func(t StepType) bool { return t.Kind == kind })
	}
	for _, option := range AllOptions {
		if place(option.Step()) > place(last) {
			option.copy(&o, &Options{})
		}
	}
	return o
}
