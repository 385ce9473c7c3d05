package xmlzip

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"mrjoin/joincore/internal/format/book"
)

var errNotUTF8 = errors.New("the text is not valid UTF-8")

// NextChild moves to the next child of the open element, or reports false at
// its end tag. The caller must read or skip each child to its end.
func (t *Tokenizer) NextChild() (bool, error) {
	for {
		kind, err := t.next()
		if err != nil || kind == startTag || kind == endTag {
			return kind == startTag, err
		}
	}
}

// NextChildNamed is NextChild, but skips children with other names.
func (t *Tokenizer) NextChildNamed(name string) (bool, error) {
	for {
		found, err := t.NextChild()
		if !found || string(t.TagName()) == name {
			return found, err
		}
		if err := t.Skip(); err != nil {
			return false, err
		}
	}
}

// EachChild calls visit with the attributes of each child of the open element, and moves past its end.
func (t *Tokenizer) EachChild(visit func(attributes []byte)) error {
	for {
		found, err := t.NextChild()
		if !found {
			return err
		}
		visit(t.Body())
		if err := t.Skip(); err != nil {
			return err
		}
	}
}

// Skip moves past the end of the open element.
func (t *Tokenizer) Skip() error {
	for depth := 1; depth > 0; {
		opened, err := t.NextChild()
		if err != nil {
			return err
		}
		if opened {
			depth++
		} else {
			depth--
		}
	}
	return nil
}

// AppendText appends the text of the open element, which has no children.
func (t *Tokenizer) AppendText(dst []byte) ([]byte, error) {
	dst, opened, err := t.AppendUntilTag(dst)
	if opened {
		err = ErrMalformed
	}
	return dst, err
}

// AppendUntilTag is NextChild, but appends the text on its way.
func (t *Tokenizer) AppendUntilTag(dst []byte) (_ []byte, opened bool, err error) {
	start := len(dst)
	for {
		kind, err := t.next()
		switch kind {
		case charData, cdata:
			dst, err = appendXMLText(dst, t.Body(), kind == charData)
		case startTag, endTag:
			if !utf8.Valid(dst[start:]) {
				return dst, false, errNotUTF8
			}
			return dst, kind == startTag, nil
		}
		if err != nil {
			return dst, false, err
		}
		if len(dst) > book.MaxRowBytes {
			return dst, false, book.ErrRowTooLarge
		}
	}
}

// AppendValue appends the text that an attribute's value stands for.
func AppendValue(dst, value []byte) ([]byte, error) {
	if !utf8.Valid(value) {
		return dst, errNotUTF8
	}
	return appendXMLText(dst, value, true)
}

// IsTrue reads a boolean of XML.
func IsTrue(text string) bool { return text == "1" || strings.EqualFold(text, "true") }

// CutAttribute splits the first attribute off a start tag's body. The name is
// empty if there is none left.
func CutAttribute(body []byte) (name, value, rest []byte) {
	i := 0
	for i < len(body) && body[i] <= ' ' {
		i++
	}
	start := i
	for i < len(body) && body[i] > ' ' && body[i] != '=' {
		i++
	}
	name = body[start:i]
	for i < len(body) && body[i] != '"' && body[i] != '\'' {
		i++
	}
	for end := i + 1; end < len(body); end++ {
		if body[end] == body[i] {
			return name, body[i+1 : end], body[end+1:]
		}
	}
	return nil, nil, nil
}

// Attribute returns the value of one of a start tag's attributes, or nothing.
func Attribute(body []byte, wanted string) []byte {
	for name, value, rest := CutAttribute(body); len(name) > 0; name, value, rest = CutAttribute(rest) {
		if string(name) == wanted {
			return value
		}
	}
	return nil
}

// ParseIndex reads a row number or an index of up to nine digits.
func ParseIndex(text []byte) (int, bool) {
	text = bytes.TrimSpace(text)
	index := 0
	for _, c := range text {
		if c < '0' || c > '9' {
			return 0, false
		}
		index = index*10 + int(c-'0')
	}
	return index, len(text) > 0 && len(text) <= 9
}
