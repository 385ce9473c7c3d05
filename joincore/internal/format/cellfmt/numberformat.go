package cellfmt

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

type formatKind uint8

const (
	plainFormat formatKind = iota
	idFormat
	dateFormat
	timeFormat
	durationFormat
)

// numberFormat holds the sections of a format code that can apply to a number.
// It is empty if they are all plain.
type numberFormat []formatSection

type formatSection struct {
	kind         formatKind
	milliseconds bool // a date or time that shows parts of a second
	showsTime    bool
	template     string // of an id format: literal text and slots
	comparison   string // such as "<=", or "" if the section has no condition
	threshold    float64
}

// Excel's own bounds on a format code.
const (
	maxFormatLength = 255
	maxSections     = 4
)

func parseNumberFormat(code string) numberFormat {
	if utf8.RuneCountInString(code) > maxFormatLength {
		return nil
	}
	var format numberFormat
	allPlain := true
	for len(format) < maxSections {
		var section formatSection
		section, code = parseSection(code)
		format = append(format, section)
		allPlain = allPlain && section.kind == plainFormat
		// Without conditions, later sections only decorate negatives and zero.
		if code == "" || section.comparison == "" {
			break
		}
	}
	if allPlain {
		return nil
	}
	return format
}

func (f numberFormat) sectionFor(value float64) formatSection {
	for _, section := range f {
		if section.comparison == "" ||
			value < section.threshold && strings.Contains(section.comparison, "<") ||
			value > section.threshold && strings.Contains(section.comparison, ">") ||
			value == section.threshold && strings.Contains(section.comparison, "=") {
			return section
		}
	}
	return formatSection{}
}

// sectionParser separates what a section prints literally from its symbols.
type sectionParser struct {
	formatSection
	symbols  []byte // in lower case
	layout   []byte // the template so far
	elapsed  bool
	currency bool // named in brackets, as in [$R-1C09]
	decimals bool // past the decimal point, where nothing pads
}

func parseSection(code string) (section formatSection, rest string) {
	var p sectionParser
	for code != "" && code[0] != ';' {
		code = p.consume(code)
	}
	p.classify()
	return p.formatSection, strings.TrimPrefix(code, ";")
}

func (p *sectionParser) consume(code string) (rest string) {
	first, rest := code[0], code[1:]
	_, nextBytes := utf8.DecodeRuneInString(rest)
	var text string
	switch first {
	case '"':
		text, rest, _ = strings.Cut(rest, `"`)
	case '\\':
		text, rest = rest[:nextBytes], rest[nextBytes:]
	case '_', '*': // spacing and fill
		rest = rest[nextBytes:]
	case '[':
		var inside string
		inside, rest, _ = strings.Cut(rest, "]")
		p.bracket(strings.ToLower(inside))
	case 'G', 'g':
		if len(code) >= len("general") && strings.EqualFold(code[:len("general")], "general") {
			first, rest = '#', code[len("general"):]
		}
		p.symbol(first)
	default:
		p.symbol(first)
	}
	if !p.decimals {
		p.layout = append(p.layout, text...)
	}
	return rest
}

// bracket notes elapsed time, currencies and conditions, and drops colours and locales.
func (p *sectionParser) bracket(inside string) {
	if inside != "" && strings.Trim(inside, "hms") == "" {
		p.elapsed = true
		p.symbols = append(p.symbols, inside...)
		return
	}
	if name, ok := strings.CutPrefix(inside, "$"); ok {
		p.currency = p.currency || name != "" && name[0] != '-'
		return
	}
	number := strings.TrimLeft(inside, "<>=")
	if threshold, err := strconv.ParseFloat(strings.TrimSpace(number), 64); err == nil {
		p.comparison, p.threshold = inside[:len(inside)-len(number)], threshold
	}
}

func (p *sectionParser) symbol(c byte) {
	if 'A' <= c && c <= 'Z' {
		p.symbols = append(p.symbols, c-'A'+'a')
	} else {
		p.symbols = append(p.symbols, c)
	}
	switch {
	case c == '.' || p.decimals:
		p.decimals = true
	case c == '0', c == '#' && strings.ContainsRune(string(p.layout), digitSlot):
		p.layout = append(p.layout, digitSlot)
	case c == '#', c == '@': // pads nothing before the first zero
		p.layout = append(p.layout, optionalSlot)
	default:
		p.layout = append(p.layout, c)
	}
}

func (p *sectionParser) classify() {
	symbols := string(p.symbols)
	if symbols == "@" { // The text format shows a number as General does.
		symbols = "#"
	}
	if before, after, found := strings.Cut(symbols, "s.0"); found {
		p.milliseconds = true
		symbols = before + "s" + strings.TrimLeft(after, "0")
	}
	p.showsTime = strings.ContainsAny(symbols, "hs")
	switch {
	case symbols == "standard", symbols == "boolean":
	case strings.ContainsAny(symbols, "0#?"):
		// Thousands, percentages, exponents and fractions are amounts, not codes.
		isAmount := strings.ContainsAny(symbols, ",%/?") || strings.Contains(symbols, "e+") || strings.Contains(symbols, "e-")
		if template, isID := idTemplate(string(p.layout), p.decimals); isID && !isAmount && !p.currency {
			p.kind, p.template = idFormat, template
		}
	case p.elapsed:
		p.kind = durationFormat
	case strings.ContainsAny(symbols, "yd"):
		p.kind = dateFormat
	case p.showsTime:
		p.kind = timeFormat
	case strings.ContainsAny(symbols, "me"), strings.Contains(symbols, "aaa"): // month, era year, weekday
		p.kind = dateFormat
	}
}
