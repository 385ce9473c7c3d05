package parquetfile

import (
	"slices"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/text/scan"
)

// appendJSON puts the next value of a node together from its leaves. The first leaf's levels tell its shape.
func (r *rows) appendJSON(dst []byte, n *node) (_ []byte, err error) {
	lead := r.cursors[n.first]
	if err := lead.ready(); err != nil {
		return nil, err
	}
	switch def := lead.defs[lead.at]; {
	case len(dst) > scan.MaxRowSize:
		return nil, rowTooLong()
	case def < n.def:
		return append(dst, "null"...), r.passOver(n)
	case !n.isNested():
		cell := lead.cells[lead.at]
		lead.at++
		return append(dst, lead.text[cell.start:cell.end]...), nil
	case n.Kind == structKind:
		return r.appendStruct(dst, n)
	case def < n.items.def:
		return append(dst, bracketsOf(n.Kind)...), r.passOver(n)
	}
	dst = append(dst, bracketsOf(n.Kind)[0])
	for {
		dst, err = r.appendItem(dst, n)
		if err != nil {
			return nil, err
		}
		if !lead.hasMore() {
			break
		}
		if err := lead.ready(); err != nil {
			return nil, err
		}
		if lead.reps[lead.at] < n.items.rep {
			break
		}
		dst = append(dst, ',')
	}
	return append(dst, bracketsOf(n.Kind)[1]), nil
}

func bracketsOf(k typeKind) string {
	if k == listKind {
		return "[]"
	}
	return "{}"
}

func (r *rows) appendItem(dst []byte, n *node) (_ []byte, err error) {
	start := len(dst)
	dst, err = r.appendJSON(dst, n.parts[0])
	if err != nil || n.Kind == listKind {
		return dst, err
	}
	// JSON has only strings for keys.
	if dst[start] != '"' {
		dst = codec.AppendString(dst[:start], slices.Clone(dst[start:]))
	}
	return r.appendJSON(append(dst, ':'), n.parts[1])
}

func (r *rows) appendStruct(dst []byte, n *node) (_ []byte, err error) {
	before := byte('{')
	for i, part := range n.parts {
		dst = append(codec.AppendString(append(dst, before), []byte(n.Fields[i].Name)), ':')
		dst, err = r.appendJSON(dst, part)
		if err != nil {
			return nil, err
		}
		before = ','
	}
	return append(dst, '}'), nil
}

// passOver takes the one entry that each leaf has for a null or an empty value.
func (r *rows) passOver(n *node) error {
	for _, c := range r.cursors[n.first:n.end] {
		if err := c.ready(); err != nil {
			return err
		}
		c.at++
	}
	return nil
}

func (c *cursor) ready() error {
	if c.at < c.count {
		return nil
	}
	return c.fill()
}
