// Package xmledit changes some places in a text of XML, and leaves every other byte as it is.
//
// It does not check the text: in one that is not well formed, it finds fewer elements.
package xmledit

import (
	"bytes"
	"html"
	"iter"

	"mrjoin/joincore/internal/format/xmlzip"
)

// Element is the place of one in its text. The zero value is a missing one, which has no attributes and no children.
type Element struct {
	text []byte
	// Start and End enclose it, and inside and insideEnd its content. Without an end tag, all but Start are equal.
	Start, End        int
	inside, insideEnd int
}

// Root returns a text's outermost element.
func Root(text []byte) Element {
	for root := range (Element{text: text, insideEnd: len(text)}).Children() {
		return root
	}
	return Element{}
}

// Exists is false for the zero value.
func (e Element) Exists() bool { return e.End > 0 }

// Bytes returns it with its tags.
func (e Element) Bytes() []byte { return e.text[e.Start:e.End] }

// Content returns what lies between its tags.
func (e Element) Content() []byte { return e.text[e.inside:e.insideEnd] }

func (e Element) fullName() []byte {
	tag := e.text[e.Start:e.inside]
	for i, c := range tag {
		if c <= ' ' || c == '/' || c == '>' {
			return tag[1:i]
		}
	}
	return nil
}

// Is goes by its name without the prefix.
func (e Element) Is(name string) bool {
	full := e.fullName()
	return string(full[bytes.IndexByte(full, ':')+1:]) == name
}

// Prefix is that of its name with the colon, or "".
func (e Element) Prefix() string {
	full := e.fullName()
	return string(full[:bytes.IndexByte(full, ':')+1])
}

func (e Element) attributes() []byte {
	if !e.Exists() {
		return nil
	}
	return bytes.TrimSuffix(e.text[e.Start+1+len(e.fullName()):e.inside-1], []byte("/"))
}

// Raw returns an attribute as it is written, or nothing.
func (e Element) Raw(attribute string) []byte { return xmlzip.Attribute(e.attributes(), attribute) }

// Get returns an attribute's text, or "".
func (e Element) Get(attribute string) string { return html.UnescapeString(string(e.Raw(attribute))) }

// Index returns an attribute that is a whole number, or else fallback.
func (e Element) Index(attribute string, fallback int) int {
	if index, ok := xmlzip.ParseIndex(e.Raw(attribute)); ok {
		return index
	}
	return fallback
}

// Children yields them in order.
func (e Element) Children() iter.Seq[Element] {
	return func(yield func(Element) bool) {
		child, depth := Element{text: e.text}, 0
		for t := nextTag(e.text[:e.insideEnd], e.inside); t.end > 0; t = nextTag(e.text[:e.insideEnd], t.end) {
			if depth == 0 {
				child.Start = t.start
				child.inside = t.end
			}
			depth += t.deepens
			if depth < 0 {
				return
			}
			child.insideEnd = max(t.start, child.inside)
			child.End = t.end
			if depth == 0 && !yield(child) {
				return
			}
		}
	}
}

// Child returns the first of that name, or a missing one.
func (e Element) Child(name string) Element {
	for child := range e.Children() {
		if child.Is(name) {
			return child
		}
	}
	return Element{}
}

// All lists the outermost elements of that name in it, down to a depth that no workbook has.
func (e Element) All(name string) []Element {
	const deepest = 16
	return e.appendAll(nil, name, deepest)
}

func (e Element) appendAll(found []Element, name string, depth int) []Element {
	for child := range e.Children() {
		if child.Is(name) {
			found = append(found, child)
		} else if depth > 0 {
			found = child.appendAll(found, name, depth-1)
		}
	}
	return found
}

// ContentStart is the place of its Content in the text.
func (e Element) ContentStart() int { return e.inside }
