package decode

import (
	"bytes"
	"unicode/utf8"
)

// utf8Watch sees whether the bytes of a file in another encoding would also do as UTF-8. Text beyond ASCII seldom does by chance.
type utf8Watch struct {
	// line is the first that goes beyond ASCII, or nil once any byte is no UTF-8.
	line     *[]byte
	isBroken bool
	// open is the start of a character that the last piece cut.
	open []byte
}

func (w *utf8Watch) Write(piece []byte) (int, error) {
	if w.isBroken {
		return len(piece), nil
	}
	text := piece
	if len(w.open) > 0 {
		text = append(w.open, piece...)
	}
	whole := len(text)
	for start := whole - 1; start >= max(len(text)-utf8.UTFMax, 0) && whole == len(text); start-- {
		if !utf8.FullRune(text[start:]) && utf8.RuneStart(text[start]) {
			whole = start
		}
	}
	w.open = bytes.Clone(text[whole:])
	w.see(text[:whole])
	return len(piece), nil
}

func (w *utf8Watch) see(text []byte) {
	switch {
	case !utf8.Valid(text):
		w.isBroken = true
		*w.line = nil
	case *w.line == nil && utf8.RuneCount(text) < len(text):
		const reach = 40
		at := bytes.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
		start := max(bytes.LastIndexAny(text[:at], "\r\n")+1, at-reach)
		*w.line = bytes.ToValidUTF8(text[start:min(at+2*reach, len(text))], nil)
	}
}
