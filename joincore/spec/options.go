// Package spec describes a job: every choice, and no data. The zero Options
// is a left join on the one obvious key pair, in input order, written as CSV.
//
// A job is one step or a chain of them. A step is a join, with what is done to
// its rows before and after. AllOptions lists every choice once, and drives the
// command's flags, the equal command, recipes, remedies and validation.
package spec

import "mrjoin/joincore/fault"

// Side tells the two tables apart. It indexes every [2]T in mrjoin.
type Side int

// The two sides.
const (
	Left Side = iota
	Right
)

// Sides lists both, left first.
var Sides = [2]Side{Left, Right}

func (s Side) String() string { return [2]string{"left", "right"}[s] }

// Other is the opposite side.
func (s Side) Other() Side { return 1 - s }

// Table is how a fault names the side.
func (s Side) Table() fault.Table { return [2]fault.Table{fault.LeftTable, fault.RightTable}[s] }

// Kind says which rows are kept.
type Kind string

// The kinds of join. Semi and anti joins give the left columns only.
const (
	LeftJoin  Kind = "left"
	InnerJoin Kind = "inner"
	RightJoin Kind = "right"
	FullJoin  Kind = "full"
	SemiJoin  Kind = "semi"
	AntiJoin  Kind = "anti"
)

// KeepsUnmatched reports whether a side's rows without a partner are written.
func (k Kind) KeepsUnmatched(side Side) bool {
	if side == Left {
		return k == LeftJoin || k == FullJoin || k == AntiJoin
	}
	return k == RightJoin || k == FullJoin
}

// Filters reports whether the join only picks left rows.
func (k Kind) Filters() bool { return k == SemiJoin || k == AntiJoin }

// Strategy says where rows meet.
type Strategy string

// The strategies.
const (
	Auto       Strategy = "auto"
	MapSide    Strategy = "map"    // every mapper holds the right table
	ReduceSide Strategy = "reduce" // both tables are shuffled by key
)

// Order is the order of the result's rows.
type Order string

// The orders.
const (
	InputOrder Order = "input" // left file order, then right-only rows
	KeyOrder   Order = "key"   // reducer by reducer, keys in byte order
)

// Match says which right rows of a repeated key are used.
type Match string

// The choices among a repeated key's rows.
const (
	MatchAll   Match = "all"
	MatchFirst Match = "first"
	MatchLast  Match = "last"
)

// Rule loosens or tightens how keys compare. With none, keys compare without
// surrounding white space, in NFC.
type Rule string

// The key rules. Exact stands alone; the others combine.
const (
	Exact         Rule = "exact"
	IgnoreCase    Rule = "ignore-case"
	CollapseSpace Rule = "collapse-space"
	Number        Rule = "number"
	Date          Rule = "date"
)

// DateOrder reads 03/02/2025 where a column's own values do not settle it.
type DateOrder string

// The date orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// Decimal reads 1,200 and 1.200 where a column's own values do not settle it.
type Decimal string

// The decimal marks.
const (
	DecimalPoint Decimal = "point"
	DecimalComma Decimal = "comma"
)

// Expect promises on which sides a key appears once.
type Expect string

// The promises, as left:right.
const (
	OneToOne  Expect = "1:1"
	ManyToOne Expect = "m:1"
	OneToMany Expect = "1:m"
)

// Unique reports whether a side's keys must not repeat.
func (e Expect) Unique(side Side) bool { return e != "" && e[2*side] == '1' }

// BadRows says what happens to a row with an extra cell.
type BadRows string

// What to do with a bad row.
const (
	StopAtBadRow BadRows = "stop"
	SkipBadRows  BadRows = "skip"
)

// Skew says what a shuffle does with a key that would overload one reducer.
type Skew string

// The ways with hot keys. Only input order can spread them.
const (
	SkewAuto   Skew = "auto"   // spread them when the left table is large
	SkewSpread Skew = "spread" // deal their left rows out and copy their partners
	SkewKeep   Skew = "keep"   // one key, one reducer, as in Hadoop
)

// Format is how the result is written.
type Format string

// The formats.
const (
	CSV      Format = "csv"
	TSV      Format = "tsv"
	ExcelCSV Format = "excel-csv"
	XLSX     Format = "xlsx"
	Hadoop   Format = "hadoop"
)

// KeyPair names one key column on each side, by name or by position from 1.
type KeyPair struct {
	Left  string `json:"left"`
	Right string `json:"right"`
}

// Of returns the column of one side.
func (p KeyPair) Of(side Side) string { return [2]string{p.Left, p.Right}[side] }

// Reading says how one table is read. What is left out is found in the file.
type Reading struct {
	// Separator is one character, or comma, semicolon, tab, bar or space.
	Separator string `json:"separator,omitempty"`
	// Encoding is a WHATWG label such as "gbk". A BOM overrules it.
	Encoding string `json:"encoding,omitempty"`
	// Skip is the number of lines above the header.
	Skip     *int `json:"skip,omitempty"`
	NoHeader bool `json:"no_header,omitempty"`
	// NoQuotes reads every quote as text, for files that never quote their cells.
	NoQuotes bool `json:"no_quotes,omitempty"`
	// Sheet is a workbook's sheet, by name or by position from 1.
	Sheet string `json:"sheet,omitempty"`
}

// Options holds all choices for a job. Those on rows and columns take effect in
// the order below, and each names columns as the one before left them.
type Options struct {
	// LeftWhere and RightWhere keep only the input rows that pass all their tests.
	LeftWhere  []Test `json:"left_where,omitempty"`
	RightWhere []Test `json:"right_where,omitempty"`
	// LeftCombine and RightCombine add hidden columns for On to name.
	LeftCombine  []Combination `json:"left_combine,omitempty"`
	RightCombine []Combination `json:"right_combine,omitempty"`

	On    []KeyPair `json:"on,omitempty"`
	How   Kind      `json:"how,omitempty"`
	Match Match     `json:"match,omitempty"`

	Keys       []Rule    `json:"keys,omitempty"`
	MatchBlank bool      `json:"match_blank,omitempty"`
	DateOrder  DateOrder `json:"date_order,omitempty"`
	Decimal    Decimal   `json:"decimal,omitempty"`
	Expect     Expect    `json:"expect,omitempty"`

	Left       Reading `json:"left,omitzero"`
	Right      Reading `json:"right,omitzero"`
	BadRows    BadRows `json:"bad_rows,omitempty"`
	AllowLarge bool    `json:"allow_large,omitempty"`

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
	// Where keeps only the joined rows that pass all its tests.
	Where []Test `json:"where,omitempty"`
	// GroupBy and Totals make one row of each group, in order of first appearance.
	GroupBy []string  `json:"group_by,omitempty"`
	Totals  []Total   `json:"totals,omitempty"`
	Sort    []SortKey `json:"sort,omitempty"`

	// The choices from here to Memory hold for the whole job.
	Format   Format   `json:"format,omitempty"`
	Strategy Strategy `json:"strategy,omitempty"`
	Skew     Skew     `json:"skew,omitempty"`
	// Mappers is how many tasks run at once. Zero, here and below, lets the engine choose.
	Mappers   int   `json:"mappers,omitempty"`
	Reducers  int   `json:"reducers,omitempty"`
	SplitSize int64 `json:"split_size,omitempty"` // bytes
	Memory    int64 `json:"memory,omitempty"`     // bytes

	// Then lists further steps. Each joins the result so far, as its left table,
	// with another. They have no Left, no Then and no choice for the whole job.
	Then []Options `json:"then,omitempty"`
}

// Reading returns one side's reading choices.
func (o *Options) Reading(side Side) *Reading { return [2]*Reading{&o.Left, &o.Right}[side] }

// InputTests returns LeftWhere or RightWhere.
func (o *Options) InputTests(side Side) []Test { return [2][]Test{o.LeftWhere, o.RightWhere}[side] }

// Combinations returns LeftCombine or RightCombine.
func (o *Options) Combinations(side Side) []Combination {
	return [2][]Combination{o.LeftCombine, o.RightCombine}[side]
}
