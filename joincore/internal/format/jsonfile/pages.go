package jsonfile

import (
	"bytes"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/text/scan"
)

// enterPage moves from the start of a page into its array of rows.
func (c *converter) enterPage() error {
	line := c.lines + 1
	for _, step := range c.Document.InPage {
		if c.skipSpace() != '{' {
			return c.lacksRows(line)
		}
		c.pos++
		isFound, err := c.seekMember(func(name []byte) bool { return string(name) == step })
		if err != nil {
			return err
		}
		if !isFound {
			return c.lacksRows(line)
		}
	}
	if c.skipSpace() != '[' {
		return c.lacksRows(line)
	}
	c.pos++
	c.inPage = true
	return nil
}

// leavePage moves from the end of a page's rows to its own.
func (c *converter) leavePage() error {
	c.pos++
	c.inPage = false
	for range c.Document.InPage {
		if _, err := c.seekMember(func([]byte) bool { return false }); err != nil {
			return err
		}
	}
	return nil
}

// seekMember goes on within an object, to the value of a wanted name or else past its end.
func (c *converter) seekMember(isWanted func(name []byte) bool) (bool, error) {
	for {
		switch c.skipSpace() {
		case '}':
			c.pos++
			return false, nil
		case ',':
			c.pos++
		}
		name, err := c.memberName()
		if err != nil || isWanted(name) {
			return true, err
		}
		isAboutErrors := bytes.Contains(name, []byte("rror")) && errorWord(string(name))
		if err := c.skip(); err != nil {
			return false, err
		}
		if isAboutErrors && !slices.Contains(noErrors, string(c.text)) {
			c.failed.Add(scan.Finding{Count: 1, Line: c.lines + 1}, 0)
		}
	}
}

// noErrors are the values by which a page says that it has none.
var noErrors = []string{"null", "false", "0", `""`, "[]", "{}"}

func (c *converter) lacksRows(line int64) error {
	if c.pos == c.filled && !c.isWhole {
		return errShort
	}
	return fault.New(fault.Input, "this page has no array %s, as the first has", human.Quote(c.Document.Array)).At(line).
		Try("If its request failed, fetch it again or remove it. If these objects are no pages, read each as a row.").
		Offer(fault.Set("Read each object as a row", "sheet", EachObject))
}
