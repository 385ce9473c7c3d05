package reshape

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mrjoin/internal/few"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/expr/syntax"
	"mrjoin/joincore/internal/text/respelled"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// marks are those at which the parts of a key usually meet.
const marks = "@ -/_:|#."

const mostCutsTried, mostExamples = 4, 5

// cut takes a part out of a key.
type cut struct {
	// words name the part, and formula has a %s for the column.
	words, formula string
	// of gives "" for a cell without such a part.
	of func(cell string) string
}

// cuts looks for a key of which the other table's is a part.
func (s *search) cuts() (proposals []proposal) {
	if !s.missesMany() || s.isMendedByRules() {
		return nil
	}
	sides := spec.Sides[:]
	// Cutting right keys gives a matched row more partners, and any cut may give away one that was paired off.
	if s.told.Left.Matched > 0 {
		if s.options.Match == spec.MatchOnce {
			return nil
		}
		sides = []spec.Side{spec.Left}
	}
	for part := range s.options.On {
		for _, side := range sides {
			proposals = append(proposals, s.cutsOf(side, part)...)
		}
	}
	few.Sort(proposals, func(a, b proposal) int { return len(b.examples) - len(a.examples) })
	return proposals[:min(len(proposals), mostCutsTried)]
}

func (s *search) isMendedByRules() bool {
	return slices.ContainsFunc(s.told.NearMisses, func(miss report.NearMiss) bool {
		return miss.Condition == nil && miss.Similar == nil && 2*miss.Keys >= s.told.Left.Unmatched
	})
}

func (s *search) cutsOf(side spec.Side, part int) (proposals []proposal) {
	other := side.Other()
	column := s.keyColumns(side)[part]
	short := s.head(other).cells(s.keyColumns(other)[part])
	known := short.set()
	long := slices.DeleteFunc(s.head(side).cells(column), func(cell string) bool { return known[strings.ToLower(cell)] })
	// Without its sign or its decimals, an amount would be another.
	if len(short) == 0 || long.mostly(isAmount) || !slices.Contains(s.ownColumns(side), column) {
		return nil
	}
	// The first rows of a long table may well lack the partners. Only a join that has failed is worth a trial on that chance.
	mayLieLater := int64(len(s.head(other).rows)) < s.told.Table(other).Rows && s.told.Left.Matched == 0
	for _, c := range slices.Concat(cutsAtMarks(short), cutsByLength(short)) {
		if !long.mostly(func(cell string) bool { return c.of(cell) != "" }) {
			continue
		}
		examples := c.examples(side, long, known)
		altersFigure := slices.ContainsFunc(examples, func(pair report.Pair) bool { return respelled.AltersFigure(pair.Left, pair.Right) })
		if !altersFigure && (len(examples) >= 2 || mayLieLater) {
			proposals = append(proposals, s.cutting(side, part, c, examples))
		}
	}
	return proposals
}

func cutsAtMarks(short cells) (cuts []cut) {
	for _, mark := range strings.Split(marks, "") {
		if short.mostly(func(cell string) bool { return strings.Contains(cell, mark) }) {
			continue
		}
		name := human.Quote(mark)
		if mark == " " {
			name = "space"
		}
		before := func(cell string) string { return cell[:max(strings.Index(cell, mark), 0)] }
		after := func(cell string) string {
			_, rest, _ := strings.Cut(cell, mark)
			return rest
		}
		cuts = append(cuts, cut{"the part before the " + name, "TEXTBEFORE(%s, " + syntax.SpellText(mark) + ")", before},
			cut{"the part after the " + name, "TEXTAFTER(%s, " + syntax.SpellText(mark) + ")", after})
	}
	return cuts
}

// cutsByLength is for short keys that are all equally long.
func cutsByLength(short cells) []cut {
	length := utf8.RuneCountInString(short[0])
	if length < 2 || !short.all(func(cell string) bool { return utf8.RuneCountInString(cell) == length }) {
		return nil
	}
	start := func(cell string) string {
		first, _ := divide(cell, length)
		return first
	}
	end := func(cell string) string {
		_, last := divide(cell, utf8.RuneCountInString(cell)-length)
		return last
	}
	return []cut{{fmt.Sprintf("the first %d characters", length), fmt.Sprintf("LEFT(%%s, %d)", length), start},
		{fmt.Sprintf("the last %d characters", length), fmt.Sprintf("RIGHT(%%s, %d)", length), end}}
}

// divide gives nothing within a number or a word, as C100 is no kind of C10, nor Anne of Ann.
func divide(cell string, at int) (first, last string) {
	runes := []rune(cell)
	if at <= 0 || at >= len(runes) {
		return "", ""
	}
	before, after := runes[at-1], runes[at]
	if unicode.IsDigit(before) && unicode.IsDigit(after) || unicode.IsLetter(before) && unicode.IsLower(after) {
		return "", ""
	}
	return string(runes[:at]), string(runes[at:])
}

// examples has different cells whose parts are known.
func (c cut) examples(side spec.Side, long cells, known map[string]bool) []report.Pair {
	examples := []report.Pair{}
	for _, cell := range long {
		part := c.of(cell)
		pair := report.Pair{Left: cell, Right: part}
		if side == spec.Right {
			pair = report.Pair{Left: part, Right: cell}
		}
		if known[strings.ToLower(part)] && len(examples) < mostExamples && !slices.Contains(examples, pair) {
			examples = append(examples, pair)
		}
	}
	return examples
}

func (s *search) cutting(side spec.Side, part int, c cut, examples []report.Pair) proposal {
	column := s.keyColumns(side)[part]
	name := s.Tables[side].Named.Name(column)
	spelled := syntax.SpellColumn(s.ref(side, column))
	added := spec.Addition{Name: s.freeName(side, name+" part"), Formula: fmt.Sprintf(c.formula, spelled)}
	// A key that matches as it is has no mark to cut at.
	if s.told.Left.Matched > 0 && strings.HasPrefix(c.formula, "TEXT") {
		added.Formula = "COALESCE(" + added.Formula + ", " + spelled + ")"
	}
	on := slices.Clone(s.options.On)
	if side == spec.Left {
		on[part].Left = added.Name
	} else {
		on[part].Right = added.Name
	}
	p := proposal{options: s.withKey(on), examples: examples, judge: s.judgeCut}
	p.options.Rules = s.withRules(p.options.Rules, on[part].Left, s.ownRules(s.options.On[part].Left))
	p.words = fmt.Sprintf("The %s keys are %s in %s. Cut that out, and join on it.", side.Other(), c.words, s.named(side, column))
	p.remedy = spec.RemedyFor("Cut it out and join again", &p.options, s.changed(&p.options)...)
	p.remedy.Before = []fault.Preparation{s.preparation(side, spec.Options{Add: []spec.Addition{added}})}
	return p
}

// judgeCut asks for half of the unmatched rows, as a few parts may meet by chance.
func (s *search) judgeCut(p *proposal, tried *report.Step) (isWorth bool, loss string) {
	left := s.told.Left
	gain := tried.Left.Matched - left.Matched
	if gain < 2 || 2*gain < left.Unmatched-left.BlankKeys {
		return false, ""
	}
	keeps, err := s.keepsPairs(p)
	return keeps && err == nil, ""
}
