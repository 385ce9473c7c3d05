package spark

import (
	"fmt"
	regex "regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/expr/syntax"
)

// javaPattern respells a regular expression so that Java finds what Go does. The two differ
// in what \s, \b, $, a dot and any letter case stand for, so all of those are written out.
func javaPattern(pattern *syntax.Node) (string, *syntax.Mistake) {
	parsed, _ := regex.Parse(pattern.Text, regex.Perl) // The plan has checked it.
	if repeatsNothing(parsed) {
		return "", pattern.Mistake("Make the repeated part take at least one character, as (a+)* does and (a*)* does not.",
			"a Spark job cannot repeat a part of a pattern that may be empty, as Java would find other text")
	}
	return inJava(parsed), nil
}

func repeatsNothing(re *regex.Regexp) bool {
	repeats := re.Op == regex.OpStar || re.Op == regex.OpPlus || re.Op == regex.OpRepeat
	return repeats && mayBeEmpty(re.Sub[0]) || slices.ContainsFunc(re.Sub, repeatsNothing)
}

func mayBeEmpty(re *regex.Regexp) bool {
	switch re.Op {
	case regex.OpLiteral, regex.OpCharClass, regex.OpAnyChar, regex.OpAnyCharNotNL, regex.OpNoMatch:
		return false
	case regex.OpCapture, regex.OpPlus, regex.OpAlternate:
		return slices.ContainsFunc(re.Sub, mayBeEmpty)
	case regex.OpRepeat:
		return re.Min == 0 || mayBeEmpty(re.Sub[0])
	case regex.OpConcat:
		return !slices.ContainsFunc(re.Sub, func(part *regex.Regexp) bool { return !mayBeEmpty(part) })
	}
	return true
}

var javaAtoms = map[regex.Op]string{
	regex.OpNoMatch:        `(?!)`,
	regex.OpEmptyMatch:     `(?:)`,
	regex.OpAnyChar:        `(?s:.)`,
	regex.OpAnyCharNotNL:   `[^\n]`,
	regex.OpBeginLine:      `(?<![^\n])`,
	regex.OpEndLine:        `(?![^\n])`,
	regex.OpBeginText:      `\A`,
	regex.OpEndText:        `\z`,
	regex.OpWordBoundary:   `(?:(?<=\w)(?!\w)|(?<!\w)(?=\w))`,
	regex.OpNoWordBoundary: `(?:(?<=\w)(?=\w)|(?<!\w)(?!\w))`,
}

func inJava(re *regex.Regexp) string {
	parts := few.Map(re.Sub, inJava)
	switch re.Op {
	case regex.OpLiteral:
		return strings.Join(few.Map(re.Rune, func(r rune) string { return javaLetter(r, re.Flags&regex.FoldCase != 0) }), "")
	case regex.OpCharClass:
		return javaClass(re.Rune)
	case regex.OpConcat, regex.OpCapture:
		return strings.Join(parts, "")
	case regex.OpAlternate:
		return "(?:" + strings.Join(parts, "|") + ")"
	case regex.OpStar, regex.OpPlus, regex.OpQuest, regex.OpRepeat:
		return "(?:" + parts[0] + ")" + javaCount(re)
	}
	return javaAtoms[re.Op]
}

func javaCount(re *regex.Regexp) string {
	count := map[regex.Op]string{regex.OpStar: "*", regex.OpPlus: "+", regex.OpQuest: "?"}[re.Op]
	switch {
	case re.Op == regex.OpRepeat && re.Max < 0:
		count = fmt.Sprintf("{%d,}", re.Min)
	case re.Op == regex.OpRepeat:
		count = fmt.Sprintf("{%d,%d}", re.Min, re.Max)
	}
	if re.Flags&regex.NonGreedy != 0 {
		return count + "?"
	}
	return count
}

func javaLetter(r rune, inAnyCase bool) string {
	if !inAnyCase {
		return javaRune(r)
	}
	cases := javaRune(r)
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		cases += javaRune(other)
	}
	return "[" + cases + "]"
}

// javaClass takes the first and the last character of each range.
func javaClass(ends []rune) string {
	if len(ends) == 0 {
		return javaAtoms[regex.OpNoMatch]
	}
	var class strings.Builder
	for span := range slices.Chunk(ends, 2) {
		class.WriteString(javaRune(span[0]))
		if span[1] != span[0] {
			class.WriteString("-" + javaRune(span[1]))
		}
	}
	return "[" + class.String() + "]"
}

func javaRune(r rune) string {
	if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return string(r)
	}
	return fmt.Sprintf(`\x{%x}`, r)
}
