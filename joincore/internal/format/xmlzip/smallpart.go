package xmlzip

import (
	"encoding/xml"
	"errors"
	"io"

	"mrjoin/joincore/internal/format/book"
)

// Element is a start tag in a small part.
type Element struct {
	xml.StartElement
	Depth   int    // 1 for the root
	section string // the child of the root that it is, or is inside
}

// Is reports whether it has that name, and is or lies in that child of the root.
func (e Element) Is(section, name string) bool {
	return e.section == section && e.Name.Local == name
}

// Attribute ignores namespaces, which differ between strict and usual files.
func (e Element) Attribute(name string) string {
	for _, attribute := range e.Attr {
		if attribute.Name.Local == name && attribute.Name.Space != "xmlns" {
			return attribute.Value
		}
	}
	return ""
}

// Walk visits every element of a small part. It reads raw tokens because
// unmarshalling keeps a stack that deep nesting would blow up.
func (a Archive) Walk(name string, visit func(Element)) error {
	part, err := a.Find(name, "the part "+name, MaxSmallPartBytes)
	if err != nil {
		return err
	}
	text, err := Inflate(part)
	if err != nil {
		return book.Explain(name, err)
	}
	limited := &io.LimitedReader{R: text}
	decoder := xml.NewDecoder(limited)
	decoder.CharsetReader = func(_ string, alreadyUTF8 io.Reader) (io.Reader, error) { return alreadyUTF8, nil }
	var current Element
	for {
		limited.N = MaxTokenBytes
		token, err := decoder.RawToken()
		switch {
		case limited.N == 0:
			return errTokenTooLarge
		case errors.Is(err, io.EOF) && current.Depth == 0 && current.Name.Local != "":
			return nil
		case errors.Is(err, io.EOF):
			return book.Explain(name, errEndsEarly)
		case err != nil:
			return book.Explain(name, err)
		}
		switch tag := token.(type) {
		case xml.StartElement:
			current.StartElement = tag
			current.Depth++
			if current.Depth == 2 {
				current.section = tag.Name.Local
			}
			visit(current)
		case xml.EndElement:
			current.Depth--
		}
	}
}
