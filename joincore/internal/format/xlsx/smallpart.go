package xlsx

import (
	"encoding/xml"
	"errors"
	"io"
)

// element is a start tag in a small part.
type element struct {
	xml.StartElement
	depth   int    // 1 for the root
	section string // the child of the root that it is, or is inside
}

func (e element) is(section, name string) bool {
	return e.section == section && e.Name.Local == name
}

// attribute ignores namespaces, which differ between strict and usual files.
func (e element) attribute(name string) string {
	for _, attribute := range e.Attr {
		if attribute.Name.Local == name && attribute.Name.Space != "xmlns" {
			return attribute.Value
		}
	}
	return ""
}

// walk visits every element of a small part. It reads raw tokens because
// unmarshalling keeps a stack that deep nesting would blow up.
func (a archive) walk(name string, visit func(element)) error {
	part, err := a.find(name, "the part "+name, MaxSmallPartBytes)
	if err != nil {
		return err
	}
	text, err := inflate(part)
	if err != nil {
		return explain(name, err)
	}
	limited := &io.LimitedReader{R: text}
	decoder := xml.NewDecoder(limited)
	decoder.CharsetReader = func(_ string, alreadyUTF8 io.Reader) (io.Reader, error) { return alreadyUTF8, nil }
	var current element
	for {
		limited.N = MaxTokenBytes
		token, err := decoder.RawToken()
		switch {
		case limited.N == 0:
			return errTokenTooLarge
		case errors.Is(err, io.EOF) && current.depth == 0 && current.Name.Local != "":
			return nil
		case errors.Is(err, io.EOF):
			return explain(name, errEndsEarly)
		case err != nil:
			return explain(name, err)
		}
		switch tag := token.(type) {
		case xml.StartElement:
			current.StartElement = tag
			current.depth++
			if current.depth == 2 {
				current.section = tag.Name.Local
			}
			visit(current)
		case xml.EndElement:
			current.depth--
		}
	}
}
