package xmledit

import (
	"bufio"
	"cmp"
	"io"
	"slices"
)

// Document is a text and the changes to it, which must not overlap. Its elements stay those of the text as it was.
type Document struct {
	Root  Element
	text  []byte
	edits []edit
}

type edit struct {
	start, end int
	text       string
}

// New starts without changes.
func New(text []byte) *Document { return &Document{Root: Root(text), text: text} }

// Replace puts a text in place of the bytes from start up to end. Insertions at one place keep their order.
func (d *Document) Replace(start, end int, text string) {
	d.edits = append(d.edits, edit{start, end, text})
}

// Append adds to an element's content, once.
func (d *Document) Append(e Element, content string) {
	if e.inside < e.End {
		d.Replace(e.insideEnd, e.insideEnd, content)
		return
	}
	d.Replace(e.End-len("/>"), e.End, ">"+content+"</"+string(e.fullName())+">")
}

// Set changes an attribute if the element has it. The value must need no escapes.
func (d *Document) Set(e Element, attribute, value string) {
	if old := e.Raw(attribute); len(old) > 0 {
		// old is a slice of the text, so its capacity tells its place.
		start := cap(d.text) - cap(old)
		d.Replace(start, start+len(old), value)
	}
}

// IsChanged reports whether there are changes.
func (d *Document) IsChanged() bool { return d.edits != nil }

// Write writes the text with its changes.
func (d *Document) Write(w io.Writer) error {
	slices.SortStableFunc(d.edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	// The buffer keeps its first error for Flush.
	out := bufio.NewWriter(w)
	written := 0
	for _, e := range d.edits {
		_, _ = out.Write(d.text[written:e.start])
		_, _ = out.WriteString(e.text)
		written = e.end
	}
	_, _ = out.Write(d.text[written:])
	return out.Flush()
}

// Prefixed gives all elements in a piece of XML a prefix such as "x:". They must have none.
func Prefixed(piece []byte, prefix string) string {
	if prefix == "" {
		return string(piece)
	}
	var prefixed []byte
	copied := 0
	for t := nextTag(piece, 0); t.end > 0; t = nextTag(piece, t.end) {
		name := t.start + len("<")
		if t.deepens < 0 {
			name += len("/")
		}
		prefixed = append(prefixed, piece[copied:name]...)
		prefixed = append(prefixed, prefix...)
		copied = name
	}
	return string(prefixed) + string(piece[copied:])
}
