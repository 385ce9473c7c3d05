package jsonfile

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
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
func (p *parser) seekMember(isWanted func(name []byte) bool) (bool, error) {
	for {
		switch p.skipSpace() {
		case '}':
			p.pos++
			return false, nil
		case ',':
			p.pos++
		}
		name, err := p.memberName()
		if err != nil || isWanted(name) {
			return true, err
		}
		if err := p.skip(); err != nil {
			return false, err
		}
	}
}

func (c *converter) lacksRows(line int64) error {
	if c.pos == c.filled && !c.isWhole {
		return errShort
	}
	return fault.New(fault.Input, "this page has no array %s, as the first has", human.Quote(c.Document.Array)).At(line).
		Try("If its request failed, fetch it again or remove it. If these objects are no pages, read each as a row.").
		Offer(fault.Set("Read each object as a row", "sheet", EachObject))
}
