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
	// Compare takes the left table as the old one. It is a full join that pairs rows off, less the pairs that are the same.
	Compare Kind = "compare"
)

// KeepsUnmatched reports whether a side's rows without a partner are written.
func (k Kind) KeepsUnmatched(side Side) bool {
	if side == Left {
		return k == LeftJoin || k == FullJoin || k == AntiJoin || k == Compare
	}
	return k == RightJoin || k == FullJoin || k == Compare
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
	// MatchOnce pairs rows off, so that each has at most one partner: the closest first, and otherwise in file order.
	MatchOnce Match = "once"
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
	JSONL    Format = "jsonl"
	JSON     Format = "json"
	Parquet  Format = "parquet"
)

// Escape is how a file writes the characters that would end a cell, if not by quotes alone.
type Escape string

// Backslash is the way of MySQL's, PostgreSQL's and Hive's dumps.
const Backslash Escape = "backslash"

// KeyPair names one key column on each side, by name or by position from 1.
type KeyPair struct {
	Left  string `json:"left"`
	Right string `json:"right"`
}

// Of returns the column of one side.
func (p KeyPair) Of(side Side) string { return [2]string{p.Left, p.Right}[side] }
