package jsonfile

// skip checks the value at pos and moves past it. text then has it without its spaces.
func (p *parser) skip() error {
	p.text = p.text[:0]
	return p.compact(0)
}

// elements calls take at each value of the array at pos.
func (p *parser) elements(take func() error) error {
	if p.skipSpace() != '[' {
		return p.broken("an array")
	}
	return p.list(']', take)
}

// members calls take at each value of the object at pos, with its name and where that is spelled. The name lasts until the next string.
func (p *parser) members(take func(name []byte, at int) error) error {
	if p.skipSpace() != '{' {
		return p.broken("an object")
	}
	return p.list('}', func() error {
		at := p.pos
		name, err := p.memberName()
		if err != nil {
			return err
		}
		return take(name, at)
	})
}

// memberName moves past a name and its colon.
func (p *parser) memberName() ([]byte, error) {
	if p.skipSpace() != '"' {
		return nil, p.broken("a name in double quotes")
	}
	name, _, err := p.string()
	if err != nil {
		return nil, err
	}
	if p.skipSpace() != ':' {
		return nil, p.broken("a colon")
	}
	p.pos++
	p.skipSpace()
	return name, nil
}

func (p *parser) list(closer byte, take func() error) error {
	p.pos++
	if p.skipSpace() == closer {
		p.pos++
		return nil
	}
	for {
		if err := take(); err != nil {
			return err
		}
		switch p.skipSpace() {
		case ',':
			p.pos++
			p.skipSpace()
		case closer:
			p.pos++
			return nil
		default:
			return p.broken("a comma or " + string(rune(closer)))
		}
	}
}
