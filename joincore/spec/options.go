// Package spec describes a job: every choice, and no data. The zero Options
// is a left join on the one obvious key pair, in input order, written as CSV.
//
// A job is a Tree of steps over tables. Options write it as the command does, in stages: a stage is what
// stands between one "then" and the next. AllOptions lists every choice once, and AllStepTypes every kind
// of step. They drive the command's flags, the equal command, recipes, remedies and validation.
package spec

import (
	"slices"

	"mrjoin/joincore/internal/format"
)

// Options holds all choices for a job. Those on rows and columns take effect in
// the order below, and each names columns as the one before left them.
type Options struct {
	// LeftWhere and RightWhere keep only the input rows that pass all their tests.
	LeftWhere  []Test `json:"left_where,omitempty"`
	RightWhere []Test `json:"right_where,omitempty"`
	// LeftCombine and RightCombine add hidden columns for On to name.
	LeftCombine  []Combination `json:"left_combine,omitempty"`
	RightCombine []Combination `json:"right_combine,omitempty"`

	On []KeyPair `json:"on,omitempty"`
	// Nearest, Between, Overlaps, NearestPlace, Contains and AddsUp are the conditions, of which a pass has at most one. See Condition.
	Nearest      KeyPair   `json:"nearest,omitzero"`
	Direction    Direction `json:"direction,omitempty"`
	Within       Distance  `json:"within,omitempty"`
	ExcludeEqual bool      `json:"exclude_equal,omitempty"`
	Between      Range     `json:"between,omitzero"`
	Overlaps     TwoEach   `json:"overlaps,omitzero"`
	ExcludeHigh  bool      `json:"exclude_high,omitempty"`
	NearestPlace TwoEach   `json:"nearest_place,omitzero"`
	Contains     KeyPair   `json:"contains,omitzero"`
	EachKey      bool      `json:"each_key,omitempty"`
	// AddsUp may stand beside Nearest, which then says which rows are in reach.
	AddsUp KeyPair `json:"adds_up,omitzero"`
	// Similar has the pairs that need only be similar, which are judged together. It excludes the conditions above.
	Similar    []KeyPair  `json:"similar,omitempty"`
	Confidence Confidence `json:"confidence,omitempty"`
	// Pairs has verdicts on keys, of which the later overrule the earlier. They are data, so no recipe holds them.
	Pairs []Pairs `json:"-"`
	// Or has further passes, each for the left rows that are still unmatched. They have only the options that are ForPass.
	Or []Options `json:"or,omitempty"`

	How   Kind  `json:"how,omitempty"`
	Match Match `json:"match,omitempty"`
	// Ignore leaves columns out of a comparison, and Changed keeps only its rows in which one column differs.
	Ignore  []string `json:"ignore,omitempty"`
	Changed string   `json:"changed,omitempty"`
	// Tolerance is how far the two versions of an amount may lie apart and still be the same.
	Tolerance Tolerance `json:"tolerance,omitempty"`

	// Keys are the rules for the pairs in On, Similar and Contains that have none in Rules, which is also for compared columns.
	Keys  []Rule      `json:"keys,omitempty"`
	Rules []PairRules `json:"rules,omitempty"`
	// BlankKeys lists words that count as blank in keys, tests, formulas, totals and sorts.
	BlankKeys  []string  `json:"blank_keys,omitempty"`
	MatchBlank bool      `json:"match_blank,omitempty"`
	DateOrder  DateOrder `json:"date_order,omitempty"`
	Decimal    Decimal   `json:"decimal,omitempty"`
	Expect     Expect    `json:"expect,omitempty"`

	Left  Reading `json:"left,omitzero"`
	Right Reading `json:"right,omitzero"`
	// LeftFiles and RightFiles have the files that are not read as the rest of their table is.
	LeftFiles  []FileReading `json:"left_files,omitempty"`
	RightFiles []FileReading `json:"right_files,omitempty"`
	BadRows    BadRows       `json:"bad_rows,omitempty"`
	AllowLarge bool          `json:"allow_large,omitempty"`

	// Select lists the result's columns, as "left.NAME", "right.2" or "left.*".
	Select []string `json:"select,omitempty"`
	// Null fills the cells of a missing partner.
	Null *string `json:"null,omitempty"`
	// RightPrefix goes before the name of each right column.
	RightPrefix string     `json:"right_prefix,omitempty"`
	Rename      []Renaming `json:"rename,omitempty"`
	// Status names a last column that holds Both, LeftOnly or RightOnly.
	Status string `json:"status,omitempty"`
	Order  Order  `json:"order,omitempty"`
	// UnpivotExcept has the columns that stay, while each other becomes a row. Into names the two columns that this makes.
	UnpivotExcept []string   `json:"unpivot_except,omitempty"`
	Into          []string   `json:"into,omitempty"`
	Add           []Addition `json:"add,omitempty"`
	// Where keeps only the joined rows that pass all its tests.
	Where []Test `json:"where,omitempty"`
	// Duplicates has the columns by which rows are judged to be the same thing, by Confidence, Pairs, Keys and Rules.
	// It adds GroupColumn, and before that RowColumn, if it is named, with each row's own number.
	Duplicates []string `json:"duplicates,omitempty"`
	RowColumn  string   `json:"row_column,omitempty"`
	// GroupBy and Totals make one row of each group, in order of first appearance.
	GroupBy []string  `json:"group_by,omitempty"`
	Totals  []Total   `json:"totals,omitempty"`
	Sort    []SortKey `json:"sort,omitempty"`
	// Unique has the key of which only the first row stays, by Keys and Rules. Just "*" is for whole rows.
	Unique []string `json:"unique,omitempty"`
	// Keep lists the only columns that the stage gives, in their order.
	Keep []string `json:"keep,omitempty"`
	// Drop lists columns that it does not give. Unlike Keep, it lets next month's new ones through.
	Drop []string `json:"drop,omitempty"`

	// The choices from here to Memory hold for the whole job.
	Format Format `json:"format,omitempty"`
	// WithReport adds the unmatched rows and the summary to a workbook.
	WithReport bool `json:"with_report,omitempty"`
	// Reasons ends each of the unmatched rows, where those are picked or saved, with why it has no partner.
	Reasons bool `json:"reasons,omitempty"`
	// IntoWorkbook writes a copy of the first table's workbook, in which the added columns stand beside its own.
	IntoWorkbook bool     `json:"into_workbook,omitempty"`
	Strategy     Strategy `json:"strategy,omitempty"`
	Skew         Skew     `json:"skew,omitempty"`
	// Mappers is how many tasks run at once. Zero, here and below, lets the engine choose.
	Mappers   int   `json:"mappers,omitempty"`
	Reducers  int   `json:"reducers,omitempty"`
	SplitSize int64 `json:"split_size,omitempty"` // bytes
	Memory    int64 `json:"memory,omitempty"`     // bytes

	// NoJoin says that the stage takes no right table, and works on the rows so far.
	NoJoin bool `json:"-"`
	// Bracket, if set, is a job whose result is the right table. It has no choice for the whole job.
	Bracket *Options `json:"-"`
	// Then lists further stages. Each has the result so far as its left table.
	// They have no Left, no Then and no choice for the whole job.
	Then []Options `json:"then,omitempty"`

	// Known is set for a recipe, with an entry for each table. Tables that are given in any order then find their places.
	Known []KnownTable `json:"-"`
}

// AllOptions has a row for each choice in Options and in its two Readings, in the order of the command's help.
var AllOptions = slices.Concat([]Option{
	keyPairs("on", "key column by name or position, as `K` or L=R; repeat for more (default: the one obvious pair)",
		func(o *Options) *[]KeyPair { return &o.On }).forPass(),
	oneCondition(NearestValue, "match the closest amount or date, as `L=R`", func(o *Options) *KeyPair { return &o.Nearest }, parsePair),
	choice("direction", "where the nearest value may lie", func(o *Options) *Direction { return &o.Direction }, Before, After, Either).forPass(),
	single("within", "the greatest distance to the nearest: `N`, a time such as 3d (ms, s, min, h, d, w), or a length such as 5km (m, km, mi)",
		func(o *Options) *Distance { return &o.Within }, asText, spellText, Distance.check).forPass(),
	toggle("exclude-equal", "pass over an equal value for the next nearest", func(o *Options) *bool { return &o.ExcludeEqual }).forPass(),
	oneCondition(InRange, "match each range that holds the value, as `L=LOW,HIGH`", func(o *Options) *Range { return &o.Between }, ParseRange),
	oneCondition(Overlapping, "match each range that overlaps the left one, as `START,END=START,END`",
		func(o *Options) *TwoEach { return &o.Overlaps }, parseTwoEach("in,out=from,to")),
	toggle("exclude-high", "leave the upper end out of a range", func(o *Options) *bool { return &o.ExcludeHigh }).forPass(),
	oneCondition(NearestPlace, "match the closest place on the globe, as `LAT,LON=LAT,LON`",
		func(o *Options) *TwoEach { return &o.NearestPlace }, parseTwoEach("lat,lon=latitude,longitude")),
	oneCondition(InText, "match the longest right key that stands in the left cell as whole words, as `L=R`",
		func(o *Options) *KeyPair { return &o.Contains }, parsePair),
	toggle("each-key", "match every key that the cell contains, and not just the longest", func(o *Options) *bool { return &o.EachKey }).forPass(),
	oneCondition(AddsUp, "pair a row off with two to six whose amounts add up to its own, as `L=R`",
		func(o *Options) *KeyPair { return &o.AddsUp }, parsePair),
	keyPairs("similar", "match the likeliest similar key, as `K` or L=R; repeat to judge more columns together",
		func(o *Options) *[]KeyPair { return &o.Similar }).forPass(),
	single("confidence", "take a similar key or a duplicate only if its score is at least `X`, from 0 to 1",
		func(o *Options) *Confidence { return &o.Confidence }, asText, spellText, Confidence.check).forPass(),
	choice("how", "which rows to keep", func(o *Options) *Kind { return &o.How }, LeftJoin, InnerJoin, RightJoin, FullJoin, SemiJoin, AntiJoin, Compare),
	choice("match", "which right rows of a repeated key to use", func(o *Options) *Match { return &o.Match }, MatchAll, MatchFirst, MatchLast, MatchOnce),
	list("ignore", "leave the columns `A,B,...` out of a comparison", func(o *Options) *[]string { return &o.Ignore }, parseNames, joinNames),
	text("changed", "keep only the rows of a comparison in which `COLUMN` changed", func(o *Options) *string { return &o.Changed }),
	single("tolerance", "let the amounts of a comparison differ by up to `N`, such as 0.005",
		func(o *Options) *Tolerance { return &o.Tolerance }, asText, spellText, Tolerance.check),
	rules("keys", "how keys compare, as `RULE,...`, with last:N for the last N characters", func(o *Options) *[]Rule { return &o.Keys }).forPass(),
	repeated("rule", "how one key column compares, by its left name, as `COLUMN=RULE,...`; repeat for more",
		func(o *Options) *[]PairRules { return &o.Rules }, ParsePairRules).forPass(),
	list("blank-keys", "take the words `NULL,NA,...` for a blank in keys, tests, formulas, totals and sorts",
		func(o *Options) *[]string { return &o.BlankKeys }, parseNames, joinNames),
	toggle("match-blank", "let blank keys match each other", func(o *Options) *bool { return &o.MatchBlank }).forPass(),
	choice("date-order", "how to read 03/02/2025 where a column does not settle it", func(o *Options) *DateOrder { return &o.DateOrder }, DayFirst, MonthFirst),
	choice("decimal", "the decimal mark in 1,200 and 1.200 where a column does not settle it",
		func(o *Options) *Decimal { return &o.Decimal }, DecimalPoint, DecimalComma),
	choice("expect", "stop if a key repeats where it should not", func(o *Options) *Expect { return &o.Expect }, OneToOne, ManyToOne, OneToMany),

	repeated("left-where", "join only the left rows that pass `TEST`, such as 'year>=2020'; repeat for more",
		func(o *Options) *[]Test { return &o.LeftWhere }, ParseTest),
	repeated("right-where", "join only the right rows that pass `TEST`", func(o *Options) *[]Test { return &o.RightWhere }, ParseTest),
	repeated("left-combine", "make a hidden left column for keys out of others, as `NAME=A,B`",
		func(o *Options) *[]Combination { return &o.LeftCombine }, ParseCombination),
	repeated("right-combine", "make a hidden right column for keys, as `NAME=A,B`",
		func(o *Options) *[]Combination { return &o.RightCombine }, ParseCombination),
	list("select", "the result's columns, as `left.NAME,right.2,left.*,...`", func(o *Options) *[]string { return &o.Select }, ParseSelect, joinSelect),
	optionalText("null", "`TEXT` for the cells of a missing partner", func(o *Options) **string { return &o.Null }),
	text("right-prefix", "put `TEXT` before the name of each right column", func(o *Options) *string { return &o.RightPrefix }),
	repeated("rename", "rename a result column, as `OLD=NEW`; repeat for more", func(o *Options) *[]Renaming { return &o.Rename }, ParseRenaming),
	text("status", "add a column `NAME` that holds both, left_only or right_only", func(o *Options) *string { return &o.Status }),
	choice("order", "the order of joined rows", func(o *Options) *Order { return &o.Order }, InputOrder, KeyOrder),
	list("unpivot-except", "turn each column but `A,B,...` into rows that hold its name and its cell",
		func(o *Options) *[]string { return &o.UnpivotExcept }, parseNames, joinNames),
	list("into", "call those two columns `NAME,VALUE` (default name,value)", func(o *Options) *[]string { return &o.Into }, parseNames, joinNames),
	repeated("add", "add or replace a column, as `NAME=FORMULA`, such as 'total=ROUND(qty*price,2)'; repeat for more",
		func(o *Options) *[]Addition { return &o.Add }, ParseAddition),
	repeated("where", "keep the rows that pass `TEST`: a column, one of = != ~ < <= > >=, and a value; repeat for more",
		func(o *Options) *[]Test { return &o.Where }, ParseTest),
	list("duplicates", "find the rows that are the same thing, judging by `A,B,...`, and add the column "+GroupColumn,
		func(o *Options) *[]string { return &o.Duplicates }, parseNames, joinNames),
	text("row-column", "with duplicates, also add a column `NAME` that holds each row's own number",
		func(o *Options) *string { return &o.RowColumn }),
	list("group-by", "give one row for each group of `A,B,...`", func(o *Options) *[]string { return &o.GroupBy }, parseNames, joinNames),
	repeated("total", "add a total: count, or `OP:COLUMN` with sum, mean, distinct, or min or max of amounts or dates; repeat for more",
		func(o *Options) *[]Total { return &o.Totals }, ParseTotal),
	list("sort", "sort by `A,B:desc,...`; here and in other lists, \\, is a comma within a name", func(o *Options) *[]SortKey { return &o.Sort }, parseSort, joinSort),
	list("unique", "keep the first row for each `A,B,...`, or with '*' of equal rows", func(o *Options) *[]string { return &o.Unique }, parseNames, joinNames),
	list("keep", "last of all, keep only the columns `A,B,...`, in this order", func(o *Options) *[]string { return &o.Keep }, parseNames, joinNames),
	list("drop", "last of all, leave out the columns `A,B,...`", func(o *Options) *[]string { return &o.Drop }, parseNames, joinNames),
	choice("format", "the output's format, if not that of its extension", func(o *Options) *Format { return &o.Format }, convert[Format](format.Names())...).forJob(),
	toggle("with-report", "add the unmatched rows and the summary to a workbook",
		func(o *Options) *bool { return &o.WithReport }).forJob(),
	toggle("reasons", "end each of the unmatched rows with why it has no partner", func(o *Options) *bool { return &o.Reasons }).forJob(),
	toggle("into-workbook", "write the added columns into a copy of the first table's xlsx file",
		func(o *Options) *bool { return &o.IntoWorkbook }).forJob(),
}, readingOptions(Left), readingOptions(Right), fileOptions[:], []Option{
	choice("bad-rows", "what to do at a row with an extra cell", func(o *Options) *BadRows { return &o.BadRows }, StopAtBadRow, SkipBadRows),
	toggle("allow-large", "go on when repeated keys make the result explode", func(o *Options) *bool { return &o.AllowLarge }),
	choice("strategy", "where rows meet", func(o *Options) *Strategy { return &o.Strategy }, Auto, MapSide, ReduceSide).forJob(),
	choice("skew", "what a shuffle does with hot keys", func(o *Options) *Skew { return &o.Skew }, SkewAuto, SkewSpread, SkewKeep).forJob(),
	count("mappers", "run `N` tasks at once (default: one for each core)", func(o *Options) *int { return &o.Mappers }, MaxMappers).forJob(),
	count("reducers", "shuffle into `N` partitions", func(o *Options) *int { return &o.Reducers }, MaxReducers).forJob(),
	size("split-size", "`BYTES` for each map task, such as 4MB", func(o *Options) *int64 { return &o.SplitSize }, "the split size", 1).forJob(),
	size("memory", "the budget in `BYTES`; the rest goes to a temporary folder (default 1GB)",
		func(o *Options) *int64 { return &o.Memory }, "the memory budget", MinMemory).forJob(),
})

// Choices lists the values of each option that takes one of a few.
var Choices = func() map[string][]string {
	choices := map[string][]string{}
	for _, option := range AllOptions {
		if option.Values != nil {
			choices[option.Name] = option.Values
		}
	}
	return choices
}()

// Reading returns one side's reading choices.
func (o *Options) Reading(side Side) *Reading { return [2]*Reading{&o.Left, &o.Right}[side] }

// HasTotals reports whether the joined rows are grouped or totalled.
func (o *Options) HasTotals() bool { return len(o.GroupBy)+len(o.Totals) > 0 }

// InputTests returns LeftWhere or RightWhere.
func (o *Options) InputTests(side Side) []Test { return [2][]Test{o.LeftWhere, o.RightWhere}[side] }

// Combinations returns LeftCombine or RightCombine.
func (o *Options) Combinations(side Side) []Combination {
	return [2][]Combination{o.LeftCombine, o.RightCombine}[side]
}
