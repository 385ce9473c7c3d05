package ods

import "mrjoin/joincore/internal/format/book"

// readShown reads the paragraphs of the open cell as lines, with those of any list or table in it.
// Comments and drawings are no part of its text.
func (r *sheetReader) readShown() error {
	c := &r.cell
	return eachWithin(r.tokens, groupsParagraphs, func(name []byte) error {
		if string(name) != "p" && string(name) != "h" {
			return r.tokens.Skip()
		}
		if c.hasParagraph {
			c.shown = append(c.shown, '\n')
		}
		c.hasParagraph = true
		return r.readParagraph()
	})
}

func groupsParagraphs(name []byte) bool {
	switch string(name) {
	case "list", "list-item", "list-header", "section",
		"table", "table-rows", "table-header-rows", "table-row-group", "table-row", "table-cell":
		return true
	}
	return false
}

func (r *sheetReader) readParagraph() error {
	c := &r.cell
	for depth := 1; depth > 0; {
		shown, opened, err := r.tokens.AppendUntilTag(c.shown)
		c.shown = shown
		switch {
		case err != nil:
			return err
		case len(c.shown) > book.MaxRowBytes:
			return book.ErrRowTooLarge
		case !opened:
			depth--
			continue
		}
		depth++
		switch string(r.tokens.TagName()) {
		case "s":
			err = r.addSpaces()
		case "tab":
			c.shown = append(c.shown, '\t')
		case "line-break":
			c.shown = append(c.shown, '\n')
		case "annotation", "note", "frame", "ruby-text", "p":
			depth--
			err = r.tokens.Skip()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *sheetReader) addSpaces() error {
	count, err := parseCount(attribute(r.tokens.Body(), "c"))
	if err != nil {
		return err
	}
	if count > book.MaxRowBytes {
		return book.ErrRowTooLarge
	}
	if err := r.repeat(count-1, 1); err != nil {
		return err
	}
	for range count {
		r.cell.shown = append(r.cell.shown, ' ')
	}
	return nil
}
