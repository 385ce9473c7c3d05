package expr

import (
	"regexp"
	"slices"
	"strings"

	"mrjoin/joincore/internal/expr/syntax"
	"mrjoin/joincore/internal/format/numfmt"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Compile checks a formula. The program has no notation yet.
func Compile(formula string, find Finder) (*Program, *syntax.Mistake) {
	root, mistake := syntax.Parse(formula)
	if mistake != nil {
		return nil, mistake
	}
	c := &compiler{find: find}
	program := &Program{Root: c.term(root)}
	program.Inputs = c.inputs
	return program, c.mistake
}

// compiler goes on after its first mistake, which is the one that counts.
type compiler struct {
	find    Finder
	inputs  []Input
	mistake *syntax.Mistake
}

func (c *compiler) fail(mistake *syntax.Mistake) {
	if c.mistake == nil {
		c.mistake = mistake
	}
}

func (c *compiler) term(node *syntax.Node) *Term {
	t := &Term{Op: Literal, Text: node.Text, Span: node.Span}
	switch node.Kind {
	case syntax.Number:
		t.Type = Number
	case syntax.Truth:
		t.Type = Truth
	case syntax.Text:
		if node.Text != "" {
			t.Type = Text
		}
	case syntax.Column:
		return c.column(node)
	case syntax.Call:
		t = &Term{Op: node.Text, Span: node.Span}
		for _, arg := range node.Args {
			t.Args = append(t.Args, c.term(arg))
		}
		c.call(t)
	}
	return t
}

func (c *compiler) column(node *syntax.Node) *Term {
	input, mistake := c.find(node.Text, node.Span)
	c.fail(mistake)
	number := slices.IndexFunc(c.inputs, func(other Input) bool { return other.Column == input.Column })
	if number < 0 {
		number = len(c.inputs)
		c.inputs = append(c.inputs, input)
	}
	cells := &Term{Op: Column, Type: Cell, Input: number, Span: node.Span}
	switch {
	case input.Kinds == kind.Number:
		return readAs(cells, Number)
	case input.Kinds.IsOnly(kind.Date | kind.Timestamp):
		return readAs(cells, Date)
	case input.Kinds == kind.Truth:
		return readAs(cells, Truth)
	}
	return cells
}

func (c *compiler) call(t *Term) {
	switch t.Op {
	case "IF", "IFERROR", "COALESCE":
		c.choice(t)
	case "=", "<>", "<", "<=", ">", ">=":
		c.comparison(t)
	case "+", "-":
		c.sum(t)
	case "MIN", "MAX":
		t.Type = Number
		if slices.ContainsFunc(t.Args, c.isDate) {
			t.Type = Date
		}
		convertAll(t, t.Type)
	case "TEXT":
		c.formatting(t)
	default:
		called := functions[t.Op]
		t.Type = called.gives
		convertAll(t, called.takes...)
	}
	if t.Op == "REGEXEXTRACT" {
		if _, err := regexp.Compile(c.literal(t.Args[1], `"[0-9]+"`)); err != nil {
			c.fail(t.Args[1].Mistake(`Put \ before a mark that stands for itself.`, "the pattern is not valid (%s)", strings.TrimPrefix(err.Error(), "error parsing regexp: ")))
		}
	}
}

// literal returns a pattern, which must not depend on the row.
func (c *compiler) literal(t *Term, example string) string {
	if t.Op != Literal || t.Type != Text {
		c.fail(t.Mistake("Write it out in quotes, such as "+example+".", "a pattern must be a fixed text"))
	}
	return t.Text
}

func (c *compiler) formatting(t *Term) {
	const examples = `"yyyy-mm", "00000" or "0.00"`
	pattern := c.literal(t.Args[1], examples)
	t.Type = Text
	t.Args[0] = convert(t.Args[0], patternType(pattern))
	// A format leaves a value as it is where it cannot show it, and none shows so many places.
	const number, moment = "1.0000000000000000000000000000000000000001", "2001-02-03 04:05:06.0000000001"
	format := numfmt.Parse(pattern)
	isFollowed := format.Number(number) != number
	if patternType(pattern) == Date {
		isFollowed = format.Moment(moment) != moment && !foreignLetters.MatchString(quotedInPattern.ReplaceAllString(pattern, ""))
	}
	if !isFollowed {
		c.fail(t.Args[1].Mistake("Use one such as "+examples+", and put other text to it with &.", "TEXT cannot follow this pattern"))
	}
}

var (
	quotedInPattern = regexp.MustCompile(`"[^"]*"|\\.`)
	// foreignLetters stand for days and years in other languages' Excel.
	foreignLetters = regexp.MustCompile(`(?i)tt|jj|aa|gg|rr|åå`)
)

func patternType(pattern string) Type {
	if strings.ContainsAny(strings.ToLower(quotedInPattern.ReplaceAllString(pattern, "")), "ymdhs") {
		return Date
	}
	return Number
}

// Branches returns the arguments of which a choice gives one, and nil for any other term.
func (t *Term) Branches() []*Term {
	switch t.Op {
	case "IF":
		return t.Args[1:]
	case "IFERROR", "COALESCE":
		return t.Args
	}
	return nil
}

func typeOfAll(terms []*Term) (all Type) {
	for _, t := range terms {
		all |= t.Type
	}
	return all
}

// choice reads the cells of one branch as the values of another.
func (c *compiler) choice(t *Term) {
	if t.Op == "IF" {
		t.Args[0] = convert(t.Args[0], Truth)
		if len(t.Args) == 2 {
			t.Args = append(t.Args, &Term{Op: Literal, Type: Truth, Text: "FALSE"})
		}
	}
	branches := t.Branches()
	values := typeOfAll(branches) & (Number | Date)
	for i := 0; values != 0 && i < len(branches); i++ {
		// What stands in for an error is often the cell that could not be read.
		if t.Op == "IFERROR" && i == 1 {
			values |= Text
		}
		branches[i] = convertOnly(branches[i], Cell, values)
	}
	t.Type = typeOfAll(branches)
}

// comparison goes by value beside a number or a date. So does an order of two texts that are both values, or 9 would be above 10.
func (c *compiler) comparison(t *Term) {
	t.Type = Truth
	both := typeOfAll(t.Args)
	values := both & (Number | Date)
	switch {
	case values == Number|Date && !both.Has(Text):
		convertAll(t, Date) // The number may be a sum that turns out to be a date.
	case values != 0 && both.Has(Text):
		convertAll(t, values|Text)
	case values != 0:
		convertAll(t, values)
	case t.Op == "=" || t.Op == "<>":
		convertAll(t, Text)
	default:
		convertAll(t, Number|Date|Text)
	}
}

func (c *compiler) sum(t *Term) {
	first, second := c.isDate(t.Args[0]), c.isDate(t.Args[1])
	switch {
	case !first && !second:
		t.Type = Number
		convertAll(t, Number)
	case t.Op == "-" && second:
		t.Op = DaysBetween
		t.Type = Number
		convertAll(t, Date)
	case first && second:
		c.fail(t.Mistake("Add days to a date, or take one date from another.", "two dates cannot be added"))
	default:
		if second {
			slices.Reverse(t.Args)
		}
		convertAll(t, Date, Number)
		if t.Op == "-" {
			days := t.Args[1]
			t.Args[1] = &Term{Op: syntax.Negate, Type: Number, Args: []*Term{days}, Span: days.Span}
		}
		t.Op = AddDays
		t.Type = Date
	}
}

// isDate is for a term that could be either an amount or a date. It marks the columns on which that depends.
func (c *compiler) isDate(t *Term) bool {
	switch {
	case t.Op == Column:
		c.inputs[t.Input].MayHoldDates = true
		return c.inputs[t.Input].HoldsDates
	case t.Op == Literal && t.Type == Text:
		return IsDate([]byte(t.Text))
	case t.Branches() != nil:
		return slices.ContainsFunc(t.Branches(), c.isDate)
	}
	return t.Type == Date
}

// IsDate reports whether a text is a date and no amount.
func IsDate(text []byte) bool {
	_, asAmount := value.ReadAmount(text, spec.DecimalPoint)
	_, asDate := (&value.Notation{DateOrder: spec.DayFirst}).ReadMoment(text)
	return asDate == value.Read && asAmount != value.Read
}

// convertAll gives each argument its type. The last of those holds for all further ones.
func convertAll(t *Term, types ...Type) {
	for i, arg := range t.Args {
		t.Args[i] = convert(arg, types[min(i, len(types)-1)])
	}
}

func convert(t *Term, to Type) *Term {
	switch {
	case to == anything:
		return t
	case to == Text && t.Op == Read && t.Args[0].Op == Column:
		return t.Args[0] // A number cell is cut as it is written.
	case to == Text:
		return convertOnly(t, Number|Date|Truth, Text)
	case to.Has(Text):
		return convertOnly(t, Text|Cell|Truth, to)
	}
	return convertOnly(t, ^to, to)
}

// convertOnly converts what may be of some types. It does so within the branches of a choice, where each cell still knows its column.
func convertOnly(t *Term, from, to Type) *Term {
	branches := t.Branches()
	switch {
	case !t.Type.Has(from):
		return t
	case branches == nil:
		return readAs(t, to)
	}
	for i, branch := range branches {
		branches[i] = convertOnly(branch, from, to)
	}
	t.Type = typeOfAll(branches)
	return t
}

func readAs(t *Term, to Type) *Term {
	if t.Op == Read && t.Type.Has(Text) {
		t = t.Args[0]
	}
	return &Term{Op: Read, Type: to, Args: []*Term{t}, Span: t.Span}
}
