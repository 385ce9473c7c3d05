// Package respelled tells two spellings of one value from two values, for the advice on rules.
package respelled

import (
	"bytes"
	"math/bits"
	"slices"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// RuleSet has a bit for each of the rules that can explain a change.
type RuleSet uint8

var rules = []spec.Rule{spec.IgnoreCase, spec.IgnoreAccents, spec.CollapseSpace, spec.IgnorePunctuation, spec.Amount, spec.Instant}

// The bits, in the order of rules.
const (
	ignoreCase RuleSet = 1 << iota
	ignoreAccents
	collapseSpace
	ignorePunctuation
	amount
	instant

	forText = ignoreCase | ignoreAccents | collapseSpace | ignorePunctuation
)

func (s RuleSet) list() (listed []spec.Rule) {
	for ; s != 0; s &= s - 1 {
		listed = append(listed, rules[bits.TrailingZeros8(uint8(s))])
	}
	return listed
}

// Count is some changes that rules explain.
type Count struct {
	Count int64
	Needs RuleSet
	// Example is the least of them, so that it does not depend on the tasks.
	Example [2]string
}

// Rules lists those that explain them all.
func (c Count) Rules() []spec.Rule {
	if c.Needs&ignorePunctuation != 0 {
		c.Needs &^= collapseSpace
	}
	return c.Needs.list()
}

func (c *Count) add(more Count) {
	if more.Count > 0 && (c.Count == 0 || slices.Compare(more.Example[:], c.Example[:]) < 0) {
		c.Example = more.Example
	}
	c.Count += more.Count
	c.Needs |= more.Needs
}

// longestExample keeps a task's result small.
const longestExample = 200

func (c *Count) note(needs RuleSet, cells [2][]byte) {
	old, current := cells[0][:min(len(cells[0]), longestExample)], cells[1][:min(len(cells[1]), longestExample)]
	if c.Count == 0 || string(old) < c.Example[0] || string(old) == c.Example[0] && string(current) < c.Example[1] {
		c.Example = [2]string{string(old), string(current)}
	}
	c.Count++
	c.Needs |= needs
}

// Findings tell of the changes in one column.
type Findings struct {
	// Punctuated counts those that need the marks to be dropped, and Spelled the others that rules explain.
	Spelled, Punctuated Count `json:",omitzero"`
	// Altered says that some would vanish with a sign or a decimal mark, and SameDay that some would with the time of day.
	Altered, SameDay bool `json:",omitempty"`
}

// Add takes in the findings on other rows.
func (f *Findings) Add(more *Findings) {
	f.Spelled.add(more.Spelled)
	f.Punctuated.add(more.Punctuated)
	f.Altered = f.Altered || more.Altered
	f.SameDay = f.SameDay || more.SameDay
}

// Best returns the changes that can be overlooked without hiding a changed figure.
func (f *Findings) Best() Count {
	best := f.Spelled
	if !f.Altered {
		best.add(f.Punctuated)
	}
	return best
}

// IsBeyondRules reports whether every change stays one under every rule.
func (f *Findings) IsBeyondRules() bool { return *f == Findings{} }

// Judge looks for the rules under which two cells are equal. It is not safe for concurrent use.
type Judge struct {
	normalizers [forText + 1]*keys.Normalizer
	forms       [2][]byte
}

// See takes in a change, as the two compared forms under a column's rules. A value that reads in two ways may be taken in either.
func (j *Judge) See(found *Findings, inForce *keys.Form, cells [2][]byte) {
	if first, ok := firstOtherDigit(cells[0], cells[1]); ok && tellsNothing(found, cells[0], first) {
		return
	}
	old, current := summarize(cells[0]), summarize(cells[1])
	isFigures := !old.hasMore && !current.hasMore && old.letters == 0 && current.letters == 0
	if isFigures && old.digits != current.digits || bytes.Equal(cells[0], cells[1]) || inForce.Has(spec.Exact) {
		return
	}
	if old.hasDigits && current.hasDigits {
		if !inForce.Has(spec.Amount) && areEqualAmounts(cells) {
			found.Spelled.note(amount, cells)
			return
		}
		if !inForce.Has(spec.Date) && seeInstants(found, inForce, cells) {
			return
		}
	}
	if !old.isWide && !current.isWide && (old.letters != current.letters || old.digits != current.digits) || !j.areEqual(forText, cells) {
		return
	}
	needs := forText
	for _, rule := range []RuleSet{ignorePunctuation, collapseSpace, ignoreAccents, ignoreCase} {
		if j.areEqual(needs&^rule, cells) {
			needs &^= rule
		}
	}
	switch {
	case needs&ignorePunctuation == 0:
		found.Spelled.note(needs, cells)
	case AltersFigure(string(cells[0]), string(cells[1])) || Regroups(string(cells[0]), string(cells[1])):
		found.Altered = true
	default:
		found.Punctuated.note(needs, cells)
	}
}

// firstOtherDigit returns where two texts first differ, if they do so in digits alone. Most changes of amounts and dates are such.
func firstOtherDigit(a, b []byte) (first int, ok bool) {
	if len(a) != len(b) {
		return 0, false
	}
	first = -1
	for i := len(a) - 1; i >= 0; i-- {
		if a[i] == b[i] {
			continue
		}
		if a[i]-'0' > 9 || b[i]-'0' > 9 {
			return 0, false
		}
		first = i
	}
	return first, first >= 0
}

// tellsNothing is true of such a change, unless an offset could explain it or it is the column's first in a time of day.
func tellsNothing(found *Findings, text []byte, first int) bool {
	const hourDigits = 2
	colon := bytes.IndexByte(text, ':')
	switch {
	case colon < 0:
		return true
	case bytes.IndexByte(text[colon:], '+') >= 0 || bytes.IndexByte(text[colon:], '-') >= 0:
		return false
	}
	return first < colon-hourDigits || found.SameDay
}

// summary is what no rule changes in ASCII text, unless it reads a value. It spares most changes every trial.
type summary struct {
	letters, digits   int
	hasDigits, isWide bool
	// hasMore says that the text is wide, or may have a time or an offset.
	hasMore bool
}

func summarize(text []byte) (s summary) {
	for _, c := range text {
		switch {
		case c-'0' < 10:
			s.digits += int(c - '0')
			s.hasDigits = true
		case (c|0x20)-'a' < 26:
			s.letters += int(c | 0x20)
		case c >= 0x80:
			s.isWide = true
			s.hasMore = true
		case c == ':':
			s.hasMore = true
		}
	}
	return s
}

func (j *Judge) areEqual(set RuleSet, cells [2][]byte) bool {
	if j.normalizers[set] == nil {
		j.normalizers[set] = keys.NewNormalizer(set.list())
	}
	for side, cell := range cells {
		j.forms[side] = j.normalizers[set].Append(j.forms[side][:0], cell)
	}
	return bytes.Equal(j.forms[0], j.forms[1])
}

func areEqualAmounts(cells [2][]byte) bool {
	for _, mark := range decimalMarks {
		old, first := value.ReadMoney(cells[0], mark)
		if first == value.Unreadable {
			return false
		}
		current, second := value.ReadMoney(cells[1], mark)
		if first == value.Read && second == value.Read && old.Compare(current.Amount) == 0 && old.Currency.GoesWith(current.Currency) {
			return true
		}
	}
	return false
}

// seeInstants reports whether the cells are dates.
func seeInstants(found *Findings, inForce *keys.Form, cells [2][]byte) (areDates bool) {
	for _, order := range []spec.DateOrder{spec.DayFirst, spec.MonthFirst} {
		old, first := value.ReadInstant(cells[0], order)
		if first == value.Unreadable {
			return false
		}
		current, second := value.ReadInstant(cells[1], order)
		if first != value.Read || second != value.Read {
			continue
		}
		if old.Compare(current) == 0 && !inForce.Has(spec.Instant) {
			found.Spelled.note(instant, cells)
			return true
		}
		notation := value.Notation{DateOrder: order}
		oldDay, _, _ := notation.CutDay(cells[0])
		if day, _, isDay := notation.CutDay(cells[1]); isDay && day.Start() == oldDay.Start() {
			found.SameDay = true
			return true
		}
		areDates = true
	}
	return areDates
}
