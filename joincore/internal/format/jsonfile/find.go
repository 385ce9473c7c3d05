package jsonfile

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

const (
	space    = " \t\r\n"
	headSize = 64 << 10
	// GlanceSize is how much of a file mostly tells its shape.
	GlanceSize = 8 << 20
	lineSeam   = "\n{"
	maxFields  = 64

	aString = `"([^"\\\n]|\\.)*"`
	aScalar = `\s*(` + aString + `|-?\d[\d.eE+-]*|true|false|null|NaN)\s*`
)

var (
	// opening is how JSON starts, and no table of text does: with a name and a colon in an object, or with rows that are arrays.
	opening = regexp.MustCompile(`^((\[\s*){0,2}(\{\s*(` + aString + `\s*:|\}\s*([{\]]|,\s*\{|$)))|\[\s*\]\s*$|` +
		`\[\s*\[` + aScalar + `(,` + aScalar + `)*\]\s*(,\s*\[|\]\s*$)|\[` + aScalar + `(,` + aScalar + `)+\]\s*\[)`)
	// arraysOfObjects is how an array of those starts.
	arraysOfObjects = regexp.MustCompile(`^\[\s*(\[\s*\]\s*,\s*)*\[\s*\{`)
)

// Named returns the kind of JSON that a file's name stands for, or nil.
func Named(name string) *format.Objects {
	if known := format.WithExtension(path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))); known != nil {
		return known.Objects
	}
	return nil
}

// Search is what is known about a file before its rows are looked for.
type Search struct {
	// Name is the file's, and Wanted is one of its choices.
	Name, Wanted string
	NoHeader     bool
	// HasSiblings says that its table has other files.
	HasSiblings bool
	// If Limit is not 0, no more bytes are searched. IsCut says that the blob is only the start of the file.
	Limit int64
	IsCut bool
}

// finder fills in a document.
type finder struct {
	Search
	*Document
	blob storage.Blob
}

// Find returns nil if a UTF-8 text is no JSON.
func (s Search) Find(blob storage.Blob) (*Document, error) {
	head, err := readAt(blob, 0, headSize)
	if err != nil {
		return nil, err
	}
	text := bytes.TrimLeft(bytes.TrimPrefix(head, []byte("\ufeff")), space)
	named := Named(s.Name)
	switch {
	case named == nil && !opening.Match(text):
		return nil, nil
	case len(text) == 0 || text[0] != '{' && text[0] != '[':
		return nil, checkPreamble(text)
	}
	if err := s.refuseAtAGlance(blob); err != nil {
		return nil, err
	}
	start := len(head) - len(text)
	f := &finder{Search: s, Document: &Document{}, blob: blob}
	f.Span = Span{Start: int64(start), End: blob.Size(), Lines: scan.CountLines(head[:start])}
	if text[0] == '[' {
		err = f.lookInArray()
	} else {
		err = f.lookInObject()
	}
	if err == nil && f.Seam == "" {
		err = f.findSeam(f.Start)
	}
	return f.Document, err
}

// refuseAtAGlance spares a file that is too large for its shape the search to its end.
func (s Search) refuseAtAGlance(blob storage.Blob) error {
	if s.Limit > 0 && s.Limit <= GlanceSize || blob.Size() <= MaxHeld || s.Wanted != "" {
		return nil
	}
	s.Limit = GlanceSize
	// Any other fault may be one of the glance alone.
	if d, _ := s.Find(blob); d != nil && d.IsHeld() && d.Doubt == nil {
		return d.checkHeldSize()
	}
	return nil
}

// checkPreamble reports JSON that comes only after other lines, such as a comment.
func checkPreamble(text []byte) error {
	first, rest, _ := bytes.Cut(text, []byte("\n"))
	for ; len(rest) > 0; _, rest, _ = bytes.Cut(rest, []byte("\n")) {
		if (rest[0] == '{' || rest[0] == '[') && opening.Match(rest) {
			shown := human.Quote(strings.ToValidUTF8(strings.TrimSpace(string(first)), "\ufffd"))
			return fault.New(fault.Input, "the file starts with %s, which is no JSON", shown).Try("Remove all that stands before and after the JSON.")
		}
	}
	return nil
}

func (f *finder) cursorAt(offset, lines int64) *cursor {
	return &cursor{blob: f.blob, offset: offset, lines: lines, end: min(f.blob.Size(), cmp.Or(f.Limit, f.blob.Size()))}
}

// isPartial reports whether the search sees only the start of the file.
func (f *finder) isPartial() bool { return f.IsCut || f.Limit > 0 && f.Limit < f.blob.Size() }

// isLines reports whether the file's name promises a row to a line.
func (s Search) isLines() bool {
	named := Named(s.Name)
	return named != nil && named.Start == ""
}

func (f *finder) noteFields(object *node) {
	f.Fields = object.names()[:min(len(object.members), maxFields)]
}

// lookInArray takes a file that starts with a bracket.
func (f *finder) lookInArray() error {
	f.Brackets = 1
	c := f.cursorAt(f.Start+1, f.Lines)
	switch c.peek() {
	case ']', 0:
		return c.err
	case '[':
		return f.lookInArrays()
	case '{':
	default:
		return f.lookInLinesOfArrays(c)
	}
	first := c.outline(0)
	if c.isBroken || first.isOpen {
		return c.err
	}
	if c.next() == '[' {
		return f.lookAfterPaging(c, &first)
	}
	if c.peek() == 'n' && slices.ContainsFunc(first.names(), pagingWord) && string(c.word()) == "null" && c.peek() == ']' {
		f.takeNothing(&first)
		return c.err
	}
	f.noteFields(&first)
	return cmp.Or(c.err, f.lookForPages(&first, c.peek() == '{'))
}

// lookInArrays takes an array of arrays, which are rows or hold them.
func (f *finder) lookInArrays() error {
	head, err := readAt(f.blob, f.Start, headSize)
	if err != nil {
		return err
	}
	if arraysOfObjects.Match(head) {
		f.Brackets = 2
		return nil
	}
	return f.takeArrays(f.cursorAt(f.Start+1, f.Lines))
}

// lookInLinesOfArrays goes on within an array of values. One alone is no table.
func (f *finder) lookInLinesOfArrays(c *cursor) error {
	if c.leave(); c.peek() != '[' && !f.isLines() {
		return c.err
	}
	f.Brackets = 0
	return f.takeArrays(f.cursorAt(f.Start, f.Lines))
}

// lookAfterPaging takes the array that follows an object about it, if that is all and the object is not one of its rows.
func (f *finder) lookAfterPaging(c *cursor, paging *node) error {
	rows := c.outline(0)
	if c.peek() == ']' {
		c.advance(1)
	} else if !rows.isOpen {
		return c.err
	}
	inner := f.cursorAt(rows.start+1, rows.lines)
	row := inner.outline(0)
	isRow := len(paging.members) > 0 && strings.Join(paging.names(), ",") == strings.Join(row.names(), ",")
	if c.peek() != 0 || isRow {
		return c.err
	}
	f.Choices = []string{"2"}
	return cmp.Or(c.err, inner.err, f.take(candidate{&rows, paging, f.Choices}))
}

// findSeam takes the other objects to start as the one after offset does: on a line with the same indent, or else with the same name.
func (f *finder) findSeam(offset int64) error {
	head, err := readAt(f.blob, offset, 4<<10)
	brace := max(bytes.IndexByte(head, '{'), 0)
	isOnLines := f.Brackets == 0 && f.InPage == nil
	switch lineEnd := bytes.LastIndexByte(head[:brace], '\n'); {
	case lineEnd >= 0:
		f.Seam = strings.ToValidUTF8(string(head[lineEnd:brace+1]), "")
	case isOnLines && (bytes.Contains(head, []byte(lineSeam)) || !bytes.Contains(head, []byte("}{"))):
		f.Seam = lineSeam
	default:
		name, _, _ := bytes.Cut(head[brace:], []byte(":"))
		f.Seam = strings.ToValidUTF8(string(name), "")
	}
	f.SeamLead = max(strings.IndexByte(f.Seam, '{'), 0)
	return err
}

// readAt returns up to size bytes.
func readAt(blob storage.Blob, offset, size int64) ([]byte, error) {
	data := make([]byte, min(size, blob.Size()-offset))
	return data, scan.ReadFull(blob, data, offset)
}
