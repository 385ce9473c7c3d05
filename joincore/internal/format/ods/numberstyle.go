package ods

import (
	"strings"

	"mrjoin/joincore/internal/format/cellfmt"
	"mrjoin/joincore/internal/format/xmlzip"
)

// numberStyle is one section of a format code, and the others that take its place under conditions.
type numberStyle struct {
	code     string
	isTruth  bool
	branches []branch
}

// branch has a condition as a format code spells it, such as ">=0".
type branch struct{ condition, style string }

const (
	maxBranches = 3
	// maxCodeBytes is past the longest code that counts, so a code need not grow further.
	maxCodeBytes = 1 << 10
)

// codeWriter translates the elements of a number style.
type codeWriter struct {
	numberStyle
	tokens *xmlzip.Tokenizer
	// element names the style's own element, such as "date-style".
	element string
	// countsOn says that the next unit of time does not wrap around, as in 36:00.
	countsOn bool
}

// readNumberStyle reads the open style, and tells how much text it keeps.
func readNumberStyle(tokens *xmlzip.Tokenizer, element string) (_ numberStyle, size int, err error) {
	w := codeWriter{tokens: tokens, element: element}
	w.isTruth = element == "boolean-style"
	w.countsOn = string(attribute(tokens.Body(), "truncate-on-overflow")) == "false"
	err = eachChild(tokens, w.readPiece)
	// Spaces at the ends are padding, which must not become part of an id.
	if trimmed, isPadded := strings.CutSuffix(w.code, " "); isPadded && !strings.HasSuffix(trimmed, "*") {
		w.code = trimmed + "_)"
	}
	if trimmed, isPadded := strings.CutPrefix(w.code, " "); isPadded {
		w.code = "_(" + trimmed
	}
	size = len(w.code)
	for _, b := range w.branches {
		size += len(b.condition) + len(b.style)
	}
	return w.numberStyle, size, err
}

var colours = map[string]string{
	"#ff0000": "[Red]", "#0000ff": "[Blue]", "#00ff00": "[Green]", "#ffff00": "[Yellow]", "#ff00ff": "[Magenta]", "#00ffff": "[Cyan]",
}

func (w *codeWriter) readPiece(name string) error {
	if len(w.code) > maxCodeBytes {
		return w.tokens.Skip()
	}
	attributes := w.tokens.Body()
	switch name {
	case "number":
		return w.readNumber()
	case "text", "currency-symbol", "fill-character":
		text, err := w.tokens.AppendText(nil)
		w.code += w.spell(name, string(text))
		return err
	case "map":
		condition, err := xmlzip.AppendValue(nil, attribute(attributes, "condition"))
		if err != nil {
			return err
		}
		if len(w.branches) < maxBranches {
			spelled := strings.NewReplacer("value()", "", " ", "", "!=", "<>").Replace(string(condition))
			w.branches = append(w.branches, branch{spelled, string(attribute(attributes, "apply-style-name"))})
		}
	case "text-properties":
		w.code = colours[strings.ToLower(string(attribute(attributes, "color")))] + w.code
	case "text-content":
		w.code += cellfmt.TextCode
	case "scientific-number":
		w.code += scientificCode(attributes)
	case "fraction":
		w.code += fractionCode(attributes)
	case "hours", "minutes", "seconds":
		w.code += w.timeCode(name[:1], attributes)
	default:
		w.code += dateCode(name, attributes)
	}
	return w.tokens.Skip()
}

// spell writes the text of an element.
func (w *codeWriter) spell(element, text string) string {
	switch {
	case text == "":
		return ""
	case element == "currency-symbol":
		return "[$" + text + "]"
	case element == "fill-character":
		return "*" + text
	case w.element == "date-style" || w.element == "time-style":
		return literal(text, " -/:.,")
	}
	if before, after, found := strings.Cut(text, "%"); found && w.element == "percentage-style" {
		return literal(before, bareInNumbers) + "%" + literal(after, bareInNumbers)
	}
	return literal(text, bareInNumbers)
}

const bareInNumbers = " -+()"

// literal quotes a text, unless it has only characters that stand for themselves.
func literal(text, bare string) string {
	if strings.Trim(text, bare) == "" {
		return text
	}
	return `"` + strings.ReplaceAll(text, `"`, `"\""`) + `"`
}

func isLong(attributes []byte) bool { return string(attribute(attributes, "style")) == "long" }

func (w *codeWriter) timeCode(letter string, attributes []byte) string {
	code := letter
	if isLong(attributes) {
		code += letter
	}
	if w.countsOn {
		code = "[" + code + "]"
		w.countsOn = false
	}
	return code + decimalsCode(attributes)
}

// dateCodes has the short and the long form of each part. Excel has none for a quarter or a week.
var dateCodes = map[string][2]string{
	"day": {"d", "dd"}, "month": {"m", "mm"}, "year": {"yy", "yyyy"}, "day-of-week": {"ddd", "dddd"}, "am-pm": {"AM/PM", "AM/PM"},
}

func dateCode(element string, attributes []byte) string {
	code := dateCodes[element][0]
	if isLong(attributes) {
		code = dateCodes[element][1]
	}
	if element == "month" && string(attribute(attributes, "textual")) == "true" {
		code += "mm"
	}
	return code
}
