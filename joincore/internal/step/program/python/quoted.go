package python

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// quoting is how a literal is written.
type quoting struct {
	quote                    string
	line                     int
	isRaw, isBytes, isFormat bool
}

func (l *lexer) quoted(prefix, quote string) {
	q := quoting{quote: quote, line: l.line,
		isRaw: strings.Contains(prefix, "r"), isBytes: strings.Contains(prefix, "b"), isFormat: strings.Contains(prefix, "f")}
	switch {
	case q.isFormat:
		l.template(q, quote)
	case q.isBytes:
		l.add(bytesToken, l.content(q, quote))
	default:
		l.add(textToken, l.content(q, quote))
	}
	l.take(quote)
}

// template reads an f-string, or the format spec of one of its fields, up to end.
func (l *lexer) template(q quoting, end string) {
	l.add(formatOpen, "")
	for !strings.HasPrefix(l.rest(), end) {
		if text := l.content(q, end); text != "" {
			l.add(textToken, text)
		}
		if strings.HasPrefix(l.rest(), "{") {
			l.field(q)
		}
	}
	l.add(formatClose, "")
}

func (l *lexer) field(q quoting) {
	l.token()
	for depth := len(l.brackets); len(l.brackets) >= depth; {
		l.skipBlanks()
		switch {
		case l.rest() == "":
			fail(q.line, "a “{” in this f-string is never closed")
		case len(l.brackets) == depth && l.take(":"):
			l.add(symbolToken, ":")
			l.template(q, "}")
		default:
			l.token()
		}
	}
}

// content reads up to end, or up to a field of an f-string.
func (l *lexer) content(q quoting, end string) string {
	var text strings.Builder
	for !strings.HasPrefix(l.rest(), end) {
		switch {
		case l.rest() == "", l.rest()[0] == '\n' && len(q.quote) == 1:
			fail(q.line, "this text has no closing quote")
		case q.isFormat && (l.take("{{") || l.take("}}")):
			text.WriteByte(l.code[l.offset-1])
		case q.isFormat && l.rest()[0] == '{':
			return text.String()
		case l.rest()[0] == '\\':
			text.WriteString(l.escape(q))
		case l.take("\n"):
			text.WriteByte('\n')
			l.line++
		default:
			text.WriteByte(l.rest()[0])
			l.offset++
		}
	}
	return text.String()
}

var escapePattern = regexp.MustCompile(`^\\([0-7]{1,3}|x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|[abfnrtv\\'"\nxuUN])?`)

var escapes = map[string]string{
	"": `\`, "\n": "", `\`: `\`, `'`: `'`, `"`: `"`, "a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v",
}

func (l *lexer) escape(q quoting) string {
	written := escapePattern.FindString(l.rest())
	l.offset += len(written)
	l.line += strings.Count(written, "\n")
	if q.isRaw {
		return written
	}
	if meant, isKnown := escapes[written[1:]]; isKnown {
		return meant
	}
	digits, base := written[2:], 16
	if written[1] <= '7' {
		digits, base = written[1:], 8
	}
	code, err := strconv.ParseInt(digits, base, 32)
	if err != nil || !utf8.ValidRune(rune(code)) {
		fail(l.line, "the escape “%s” stands for no character", written)
	}
	if q.isBytes && code <= 0xff {
		return string([]byte{byte(code)})
	}
	return string(rune(code))
}
