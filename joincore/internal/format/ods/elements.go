package ods

import (
	"bytes"
	"fmt"

	"mrjoin/joincore/internal/format/xmlzip"
)

// eachChild calls read with the name of each child of the open element. It must move past that child's end.
func eachChild(tokens *xmlzip.Tokenizer, read func(name string) error) error {
	for {
		found, err := tokens.NextChild()
		if !found {
			return err
		}
		if err := read(string(tokens.TagName())); err != nil {
			return err
		}
	}
}

// eachWithin is eachChild, but goes into the children that only group others, however deep they lie.
func eachWithin(tokens *xmlzip.Tokenizer, isGroup func(name []byte) bool, read func(name []byte) error) error {
	for depth := 1; depth > 0; {
		opened, err := tokens.NextChild()
		switch {
		case err != nil:
		case !opened:
			depth--
		case isGroup(tokens.TagName()):
			depth++
		default:
			err = read(tokens.TagName())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// enter moves into the next child of that name, which must be there.
func enter(tokens *xmlzip.Tokenizer, name string) error {
	found, err := tokens.NextChildNamed(name)
	if !found && err == nil {
		return xmlzip.ErrMalformed
	}
	return err
}

// localName drops the prefix, which each writer may choose.
func localName(name []byte) []byte { return name[bytes.IndexByte(name, ':')+1:] }

// attribute returns the raw value of a start tag's attribute, or nil.
func attribute(attributes []byte, wanted string) []byte {
	for name, value, rest := xmlzip.CutAttribute(attributes); len(name) > 0; name, value, rest = xmlzip.CutAttribute(rest) {
		if string(localName(name)) == wanted {
			return value
		}
	}
	return nil
}

// parseCount reads how often something is repeated, or how far it spans. That is 1 unless it is given.
func parseCount(value []byte) (int, error) {
	if value == nil {
		return 1, nil
	}
	count, ok := xmlzip.ParseIndex(value)
	if !ok {
		return 0, fmt.Errorf("%.20q is no count", value)
	}
	return max(count, 1), nil
}

func isHidden(attributes []byte) bool {
	visibility := string(attribute(attributes, "visibility"))
	return visibility == "collapse" || visibility == "filter"
}
