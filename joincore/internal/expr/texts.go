package expr

import (
	"bytes"
	"regexp"
	"slices"
	"unicode/utf8"

	"mrjoin/joincore/internal/format/numfmt"
)

// MaxText is the most characters that a formula may put together. A cell of Excel holds as many.
const MaxText = 32_767

// foldCase may change the text in place.
func foldCase(text []byte) []byte {
	for i, c := range text {
		if c >= utf8.RuneSelf {
			return bytes.ToLower(text)
		}
		if 'A' <= c && c <= 'Z' {
			text[i] = c - 'A' + 'a'
		}
	}
	return text
}

// changingCase makes UPPER or LOWER. It changes the ASCII letters from first on itself, which leaves no garbage.
func changingCase(first byte, change func([]byte) []byte) application {
	return func(out *Value, args []*Value) {
		text := args[0].textOrNone()
		out.room = slices.Grow(out.room[:0], len(text))[:len(text)]
		for i, c := range text {
			if c >= utf8.RuneSelf {
				out.setText(change(text))
				return
			}
			if c-first < 26 {
				c ^= 'a' - 'A'
			}
			out.room[i] = c
		}
		out.setText(out.room)
	}
}

// setMade makes the value the text in its room.
func (v *Value) setMade() {
	v.setText(v.room)
	if len(v.room) > MaxText && utf8.RuneCount(v.room) > MaxText {
		v.fail(TooLong, nil)
	}
}

func concatenate(out *Value, args []*Value) {
	out.room = append(out.room[:0], args[0].textOrNone()...)
	out.room = append(out.room, args[1].textOrNone()...)
	out.setMade()
}

// offsetOf is where a text goes on after so many characters.
func offsetOf(text []byte, characters int) (offset int) {
	for ; characters > 0 && offset < len(text); characters-- {
		_, size := utf8.DecodeRune(text[offset:])
		offset += size
	}
	return offset
}

// setCut makes the value count characters of a text, after the first few.
func (v *Value) setCut(text []byte, skipped, count int) {
	if skipped < 0 || count < 0 {
		v.fail(OutOfRange, nil)
		return
	}
	text = text[offsetOf(text, skipped):]
	v.setText(text[:offsetOf(text, count)])
}

func left(out *Value, args []*Value) { out.setCut(args[0].text, 0, countAt(args, 1, 1)) }

func right(out *Value, args []*Value) {
	count := countAt(args, 1, 1)
	out.setCut(args[0].text, max(utf8.RuneCount(args[0].text)-count, 0), count)
}

func middle(out *Value, args []*Value) {
	out.setCut(args[0].text, countAt(args, 1, 0)-1, countAt(args, 2, 0))
}

func trim(out *Value, args []*Value) {
	out.room = out.room[:0]
	for word := range bytes.FieldsSeq(args[0].textOrNone()) {
		out.room = append(out.room, word...)
		out.room = append(out.room, ' ')
	}
	out.setText(bytes.TrimSuffix(out.room, []byte(" ")))
}

// findMark returns where a text has a mark for the nth time, counted from its end if n is negative. It is -1 if it has too few.
func findMark(text, mark []byte, n int) int {
	at := -1
	for from := 0; n > 0; n-- {
		next := bytes.Index(text[from:], mark)
		if next < 0 {
			return -1
		}
		at = from + next
		from = at + len(mark)
	}
	for ; n < 0; n++ {
		if at = bytes.LastIndex(text, mark); at < 0 {
			return -1
		}
		text = text[:at]
	}
	return at
}

// cutAtMark gives blanks where the mark is not found.
func cutAtMark(args []*Value) (before, after []byte) {
	text, mark := args[0].text, args[1].text
	at := findMark(text, mark, countAt(args, 2, 1))
	if at < 0 {
		return nil, nil
	}
	return text[:at], text[at+len(mark):]
}

func textBefore(out *Value, args []*Value) {
	before, _ := cutAtMark(args)
	out.setText(before)
}

func textAfter(out *Value, args []*Value) {
	_, after := cutAtMark(args)
	out.setText(after)
}

// substitute changes every old text, or with a fourth argument just that one of them.
func substitute(out *Value, args []*Value) {
	rest, old, instead := args[0].textOrNone(), args[1].textOrNone(), args[2].textOrNone()
	isForOne, nth := len(args) > 3, countAt(args, 3, 1)
	if nth < 1 {
		out.fail(OutOfRange, nil)
		return
	}
	out.room = out.room[:0]
	for len(old) > 0 && len(out.room) <= MaxText*utf8.UTFMax {
		at := findMark(rest, old, nth)
		if at < 0 {
			break
		}
		out.room = append(out.room, rest[:at]...)
		out.room = append(out.room, instead...)
		rest = rest[at+len(old):]
		if isForOne {
			break
		}
	}
	out.room = append(out.room, rest...)
	out.setMade()
}

func extracting(t *Term) application {
	pattern := regexp.MustCompile(t.Args[1].Text) // Compile has checked it.
	return func(out *Value, args []*Value) { out.setText(pattern.Find(args[0].textOrNone())) }
}

func formatting(t *Term) application {
	pattern := t.Args[1].Text
	if layout, isPlain := plainLayouts[pattern]; isPlain {
		return unlessBlank(func(out *Value, args []*Value) {
			out.room = args[0].moment.AppendFormat(out.room[:0], layout)
			out.setMade()
		})
	}
	format := numfmt.Parse(pattern)
	return unlessBlank(func(out *Value, args []*Value) {
		if args[0].Type == Date {
			out.setText([]byte(format.Moment(args[0].moment.Format("2006-01-02 15:04:05.000"))))
		} else {
			out.setText([]byte(format.Number(string(args[0].Append(nil)))))
		}
	})
}

// plainLayouts has the commonest patterns for dates, which are then written without garbage.
var plainLayouts = map[string]string{"yyyy": "2006", "yyyy-mm": "2006-01", "yyyy-mm-dd": "2006-01-02"}
