package jsonfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/text/scan"
)

// takeArrays takes rows that are arrays. The cursor stands before the first, which has the names unless they are known or unwanted.
func (f *finder) takeArrays(c *cursor) error {
	f.Shape = Arrays
	first := c.outline(0)
	f.Seam = "],["
	if c.next() == '[' && c.offset-first.end < 256 {
		between, err := readAt(f.blob, first.end, c.offset-first.end)
		if err != nil {
			return err
		}
		f.Seam = "]" + string(between) + "["
	}
	f.SeamLead = len(f.Seam) - 1
	if c.err != nil || f.Names != nil || f.NoHeader {
		return c.err
	}
	text, cells, err := f.readList(&first)
	if err != nil {
		return err
	}
	f.Header = &Header{Start: first.start, Line: first.lines + 1, Text: string(text)}
	f.Names = []string{}
	for _, cell := range cells {
		f.Names = append(f.Names, textOf(cell))
		f.Header.LooksLikeData = f.Header.LooksLikeData || strings.IndexByte("[{tf", cell[0]) >= 0
	}
	f.Header.LooksLikeData = f.Header.LooksLikeData || scan.LooksLikeData(f.Names)
	if len(cells) == 0 {
		return fault.New(fault.Input, "the first row is empty, so it names no columns").At(first.lines + 1).
			Try("Remove it, or say that the file has no header.").Offer(scan.NoHeader)
	}
	return nil
}

// takeNamedArrays takes arrays whose columns are listed beside them, as in the split of pandas.
func (f *finder) takeNamedArrays(rows candidate, list *node) error {
	_, cells, err := f.readList(list)
	if err != nil {
		return err
	}
	for _, cell := range cells {
		var described struct{ Name, ID, Label string }
		_ = json.Unmarshal(cell, &described) // A cell that is no such object is its own name.
		f.Names = append(f.Names, cmp.Or(described.Name, described.ID, described.Label, textOf(cell)))
	}
	index := rows.parent.member("index")
	if index == nil || index.opener != '[' || f.cursorAt(index.start, 0).counts() {
		return f.takeArrays(f.cursorAt(rows.start+1, rows.lines))
	}
	f.Shape = Labelled
	f.Span = Span{Start: rows.parent.start, End: rows.parent.end, Lines: rows.parent.lines}
	f.Labels = index.start
	f.Data = rows.start
	return nil
}

// readList returns an array of names as it is spelled, and each of its values.
func (f *finder) readList(list *node) (text []byte, cells [][]byte, err error) {
	if text, err = readAt(f.blob, list.start, min(list.end-list.start, maxNamesSize+1)); err != nil {
		return nil, nil, err
	}
	p := parserOf(text)
	p.lines = list.lines
	p.startLine = list.lines
	p.isWhole = len(text) <= maxNamesSize
	err = p.elements(func() error {
		if err := p.skip(); err != nil {
			return err
		}
		cells = append(cells, bytes.Clone(p.text))
		switch {
		case len(cells) > scan.MaxColumns:
			return p.tooManyCells()
		case len(p.text) > maxNameSize+len(`""`):
			return p.nameTooLong(string(p.text))
		}
		return nil
	})
	if errors.Is(err, errShort) {
		err = namesTooLong().At(list.lines + 1)
	}
	return text, cells, err
}

func textOf(cell []byte) string {
	switch cell[0] {
	case '"':
		return unquote(cell)
	case 'n':
		return ""
	}
	return string(cell)
}

// array takes the cells of the row at pos, whose first is in the column first.
func (c *converter) array(first int) error {
	if c.skipSpace() != '[' {
		return c.notARow()
	}
	named := len(c.Document.Names)
	count := 0
	err := c.elements(func() error {
		count++
		switch {
		case named == 0:
			return c.cellByPosition(count)
		case count <= named:
			return c.value(c.columns.at(first+count-1), 1)
		}
		if err := c.skip(); err != nil || string(c.text) == "null" || string(c.text) == `""` {
			return err
		}
		if c.pos == c.filled && !c.isWhole {
			return errShort
		}
		return c.extraCell()
	})
	if err == nil && count < named {
		c.short.Add(scan.Finding{Count: 1, Line: c.startLine + 1}, 0)
	}
	return err
}

// cellByPosition keeps an object in one cell, as its members would have no place.
func (c *converter) cellByPosition(position int) error {
	if position > scan.MaxColumns {
		return c.tooManyCells()
	}
	if position > len(c.columns.all) {
		c.columns.add(strconv.Itoa(position))
	}
	f := c.columns.at(position - 1)
	if c.skipSpace() == '{' {
		return c.putCompact(f, 1)
	}
	return c.value(f, 1)
}

func (c *converter) extraCell() error {
	err := c.failure(fault.Input, "this row has more values than the %s that are named: %s",
		human.Count(len(c.Document.Names), "column"), human.Quote(human.Clip(string(c.text), 40)))
	if c.Document.Header == nil {
		return err.Try("Mend the row, or name all its columns.")
	}
	return err.Try("Mend the row, or say that the file has no header.").Offer(scan.NoHeader)
}

func (p *parser) tooManyCells() error {
	return p.failure(fault.Limit, "this row has more values than the limit of %s", human.Count(scan.MaxColumns, "column")).
		Try("If the array is a column, save the file with one array for each row.")
}

// skipHeader passes over the header, and over a row that repeats it, and reports whether one stood at pos.
func (c *converter) skipHeader() (bool, error) {
	header := c.Document.Header
	isFirst := c.offset() == header.Start
	if !isFirst && (header.LooksLikeData || len(c.Document.Names) == 1) {
		return false, nil
	}
	rest := c.buf[c.pos:c.filled]
	size := min(len(rest), len(header.Text))
	switch {
	case string(rest[:size]) != header.Text[:size]:
		return false, nil
	case size < len(header.Text) && c.isWhole:
		return false, nil
	case size < len(header.Text):
		return false, errShort
	}
	if !isFirst {
		c.headers.Add(scan.Finding{Count: 1, Line: c.lines + 1}, 0)
	}
	return true, c.skip()
}
