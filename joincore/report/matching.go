package report

import (
	"fmt"
	"strings"
	"time"

	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Condition is how rows match beside their equal keys.
type Condition struct {
	spec.Condition
	// As is what the values turned out to be.
	As           ValueKind      `json:"as,omitempty"`
	Direction    spec.Direction `json:"direction,omitempty"`
	Within       spec.Distance  `json:"within,omitempty"`
	ExcludeHigh  bool           `json:"exclude_high,omitempty"`
	ExcludeEqual bool           `json:"exclude_equal,omitempty"`
	EachKey      bool           `json:"each_key,omitempty"`
}

// Words says the condition as a clause: "date" takes the row in force since "day".
func (c *Condition) Words() string {
	left, right := quoted(c.Of(spec.Left)), quoted(c.Right)
	switch c.Kind {
	case spec.InText:
		if c.EachKey {
			return left[0] + " contains each " + right[0]
		}
		return left[0] + " contains " + right[0]
	case spec.InRange:
		if c.ExcludeHigh {
			return left[0] + " lies from " + right[0] + " up to but not at " + right[1]
		}
		return left[0] + " lies between " + right[0] + " and " + right[1]
	case spec.Overlapping:
		to := " to "
		if c.ExcludeHigh {
			to = " up to but not at "
		}
		return strings.Join(left, to) + " overlaps " + strings.Join(right, to)
	case spec.NearestPlace:
		return "the place " + strings.Join(left, ", ") + " is nearest to " + strings.Join(right, ", ") + c.limitInWords()
	case spec.AddsUp:
		words := "several rows' " + left[0] + " or " + right[0] + " add up to the other"
		if len(left) > 1 {
			words += ", where " + left[1] + " " + c.reachInWords() + " " + right[1] + c.limitInWords()
		}
		return words
	}
	return c.nearestWords(NearestInWords(c.Direction, c.As) + " " + right[0])
}

// WordsForRow is Words for a sentence about one row. There, "is at or above the highest" would read as if it meant the
// highest number in the whole table.
func (c *Condition) WordsForRow() string {
	if c.Kind != spec.NearestValue || c.Direction == spec.Either || !c.As.areNumbers() {
		return c.Words()
	}
	side := "below"
	if c.Direction == spec.After {
		side = "above"
	}
	return c.nearestWords("takes the nearest " + human.Quote(c.Right[0]) + " at or " + side + " it")
}

// nearestWords puts the left column before what is said of it, and the condition's limits after.
func (c *Condition) nearestWords(predicate string) string {
	words := human.Quote(c.Of(spec.Left)[0]) + " " + predicate
	if c.ExcludeEqual {
		words += ", passing over an equal one"
	}
	return words + c.limitInWords()
}

func quoted(names []string) (all []string) {
	for _, name := range names {
		all = append(all, human.Quote(name))
	}
	return all
}

func (c *Condition) reachInWords() string {
	return map[spec.Direction]string{spec.Before: "is not before", spec.After: "is not after", spec.Either: "is near"}[c.Direction]
}

// Limit spells Within, with its unit. It is "" if there is none.
func (c *Condition) Limit() string {
	if number, unit := c.Within.Cut(); c.Kind == spec.NearestPlace && number != "" {
		return number + " " + unit
	}
	return DistanceInWords(c.Within)
}

func (c *Condition) limitInWords() string {
	if c.Within == "" {
		return ""
	}
	return ", within " + c.Limit()
}

func (k ValueKind) areNumbers() bool { return k == Amounts || k == Addresses }

// NearestInWords is what stands between the two columns of a nearest condition.
func NearestInWords(direction spec.Direction, as ValueKind) string {
	switch {
	case direction == spec.Either:
		return "is nearest to"
	case direction == spec.After && as.areNumbers():
		return "is at or below the lowest"
	case direction == spec.After:
		return "is on or before the earliest"
	case as.areNumbers():
		return "is at or above the highest"
	}
	return "takes the row in force since"
}

// DistanceInWords spells 3d as "3 days".
func DistanceInWords(d spec.Distance) string {
	number, length := d.Parts()
	unit := map[time.Duration]string{time.Millisecond: " millisecond", time.Second: " second", time.Minute: " minute",
		time.Hour: " hour", 24 * time.Hour: " day", 7 * 24 * time.Hour: " week"}[length]
	if unit != "" && number != "1" {
		unit += "s"
	}
	return number + unit
}

// Reason says why one left row found no partner.
type Reason struct {
	// Row counts the table's rows from 0, and Key is its key cells as they stand there.
	Row int64  `json:"row"`
	Key string `json:"key"`
	// File and Line are where the row stands, unless an earlier step made it.
	File string `json:"file,omitempty"`
	Line int64  `json:"line,omitempty"`
	// Why is a clause, such as: the nearest "day" is 9 days earlier, and the limit is 3 days.
	Why string `json:"why"`
}

// Sentence names the row and its reason.
func (r Reason) Sentence() string {
	if r.Line > 0 {
		return fmt.Sprintf("%s, line %d (%s): %s.", r.File, r.Line, human.Quote(r.Key), r.Why)
	}
	return fmt.Sprintf("Row %s (%s): %s.", human.Number(r.Row+1), human.Quote(r.Key), r.Why)
}

// Comparison counts the rows of two versions of a table by what became of them.
type Comparison struct {
	Added   int64 `json:"added"`
	Removed int64 `json:"removed"`
	Changed int64 `json:"changed"`
	Same    int64 `json:"same"`
	// Columns are those that were compared, in the left table's order.
	Columns []ComparedColumn `json:"columns"`
	// LeftOnly and RightOnly name the columns that just one table has, and so were not compared.
	LeftOnly  []string `json:"left_only_columns,omitempty"`
	RightOnly []string `json:"right_only_columns,omitempty"`
}

// ComparedColumn counts the rows in which one column changed.
type ComparedColumn struct {
	// Name is as in the result's changed_columns, and Ref as Options.Changed and Options.Ignore take it.
	Name    string `json:"name"`
	Ref     string `json:"-"`
	Changed int64  `json:"changed"`
}

// Sentences tell of the comparison. A nil one has none.
func (c *Comparison) Sentences() []string {
	if c == nil {
		return nil
	}
	sentences := []string{fmt.Sprintf("%s added, %s removed, %s changed, %s the same.",
		human.Count(c.Added, "row"), human.Number(c.Removed), human.Number(c.Changed), human.Number(c.Same))}
	const shown = 30
	var changed []string
	for _, column := range c.Columns {
		if column.Changed > 0 {
			changed = append(changed, human.Quote(column.Name)+" in "+human.Count(column.Changed, "row"))
		}
	}
	if more := len(changed) - shown; more > 0 {
		changed = append(changed[:shown], "and "+human.Count(more, "more column"))
	}
	if changed != nil {
		sentences = append(sentences, "Changed: "+strings.Join(changed, ", ")+".")
	}
	return append(sentences, c.NotCompared()...)
}

// NotCompared tells of the columns that only one table has.
func (c *Comparison) NotCompared() (sentences []string) {
	for i, names := range [2][]string{c.LeftOnly, c.RightOnly} {
		if names != nil {
			sentences = append(sentences, fmt.Sprintf("Not compared, as only in the %s table: %s.", [2]string{"old", "new"}[i], human.List(names)))
		}
	}
	return sentences
}
