package xlsx

import (
	"bytes"
	"errors"
	"unicode/utf8"
)

var (
	errNotUTF8     = errors.New("the text is not valid UTF-8")
	errRowTooLarge = tooLarge("the text of one row", MaxRowBytes)
)

// nextChild moves to the next child of the open element, or reports false at
// its end tag. The caller must read or skip each child to its end.
func (t *tokenizer) nextChild() (bool, error) {
	for {
		kind, err := t.next()
		if err != nil || kind == startTag || kind == endTag {
			return kind == startTag, err
		}
	}
}

// nextChildNamed is nextChild, but skips children with other names.
func (t *tokenizer) nextChildNamed(name string) (bool, error) {
	for {
		found, err := t.nextChild()
		if !found || string(t.tagName()) == name {
			return found, err
		}
		if err := t.skip(); err != nil {
			return false, err
		}
	}
}

// eachChild calls visit with the attributes of each child of the open element, and moves past its end.
func (t *tokenizer) eachChild(visit func(attributes []byte)) error {
	for {
		found, err := t.nextChild()
		if !found {
			return err
		}
		visit(t.tokenBody())
		if err := t.skip(); err != nil {
			return err
		}
	}
}

// skip moves past the end of the open element.
func (t *tokenizer) skip() error {
	for depth := 1; depth > 0; {
		opened, err := t.nextChild()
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

// appendText appends the text of the open element, which has no children.
func (t *tokenizer) appendText(dst []byte) ([]byte, error) {
	start := len(dst)
	for {
		kind, err := t.next()
		switch kind {
		case charData, cdata:
			dst, err = appendXMLText(dst, t.tokenBody(), kind == charData)
		case startTag:
			err = errMalformed
		case endTag:
			if !utf8.Valid(dst[start:]) {
				return dst, errNotUTF8
			}
			return dst[:start+len(decodeEscapes(dst[start:]))], nil
		}
		if err != nil {
			return dst, err
		}
		if len(dst) > MaxRowBytes {
			return dst, errRowTooLarge
		}
	}
}

// appendRichText appends the text of the open <si> or <is>: its own and that
// of its runs, but not the reading aids in <rPh>.
func (t *tokenizer) appendRichText(dst []byte) ([]byte, error) {
	for depth := 1; depth > 0; {
		opened, err := t.nextChild()
		switch {
		case err != nil:
		case !opened:
			depth--
		case string(t.tagName()) == "t":
			dst, err = t.appendText(dst)
		case string(t.tagName()) == "r":
			depth++
		default:
			err = t.skip()
		}
		if err != nil {
			return dst, err
		}
	}
	return dst, nil
}

// cutAttribute splits the first attribute off a start tag's body. The name is
// empty if there is none left.
func cutAttribute(body []byte) (name, value, rest []byte) {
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

// attribute returns the value of one of a start tag's attributes, or nothing.
func attribute(body []byte, wanted string) []byte {
	for name, value, rest := cutAttribute(body); len(name) > 0; name, value, rest = cutAttribute(rest) {
		if string(name) == wanted {
			return value
		}
	}
	return nil
}

// parseIndex reads a row number or an index of up to nine digits.
func parseIndex(text []byte) (int, bool) {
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
