package jsonfile

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

// An outline has so many levels of objects. Below the first, it has some members of each, and further ones while it is small.
const (
	searchDepth = 8
	someMembers = 8
	maxNodes    = 50_000
	maxArrays   = 1000
)

// node is a value, as far as a glance at its brackets and names shows it.
type node struct {
	name string
	// opener is its first byte, and first that of an array's first element, or ']'.
	opener, first byte
	// lines counts those before start. A value that the text cuts off ends with the file, and isOpen.
	start, end, lines int64
	isOpen            bool
	members           []*node
}

func (n *node) member(name string) *node {
	if at := slices.IndexFunc(n.members, func(m *node) bool { return m.name == name }); at >= 0 {
		return n.members[at]
	}
	return nil
}

func (n *node) names() (names []string) {
	for _, m := range n.members {
		names = append(names, m.name)
	}
	return names
}

// cursor glances through a file. It checks little, as the rows are parsed later.
type cursor struct {
	blob storage.Blob
	// chunk has the bytes that follow offset, and nothing is read from end on.
	chunk, buf         []byte
	offset, end, lines int64
	nodes, arrays      int
	// isBroken says that an object has something else where a name belongs.
	isBroken bool
	text     []byte
	err      error
}

// load reports whether there are more bytes.
func (c *cursor) load() bool {
	if len(c.chunk) > 0 {
		return true
	}
	if c.offset >= c.end || c.err != nil {
		return false
	}
	size := int(min(max(4*int64(len(c.buf)), 4<<10), 1<<20, c.end-c.offset))
	c.buf = slices.Grow(c.buf[:0], size)[:size]
	if c.err = scan.ReadFull(c.blob, c.buf, c.offset); c.err != nil {
		return false
	}
	c.chunk = c.buf
	return true
}

func (c *cursor) advance(count int) {
	c.chunk = c.chunk[count:]
	c.offset += int64(count)
}

// peek returns the next byte that is no space, or 0 at the end.
func (c *cursor) peek() byte {
	for ; c.load(); c.advance(1) {
		switch next := c.chunk[0]; {
		case next > ' ':
			return next
		case next == '\n':
			c.lines++
		}
	}
	return 0
}

// next is peek, past any commas.
func (c *cursor) next() byte {
	for c.peek() == ',' {
		c.advance(1)
	}
	return c.peek()
}

// word passes over a string or a scalar, and returns its start as it is spelled.
func (c *cursor) word() []byte {
	c.text = append(c.text[:0], c.chunk[0])
	isString := c.chunk[0] == '"'
	isEscaped := false
	for c.advance(1); c.load(); {
		if isString && !isEscaped && len(c.text) > maxNameSize {
			// The rest of a long string matters only where it may end.
			plain, _, _ := bytes.Cut(c.chunk[:min(len(c.chunk), 256)], []byte(`"`))
			plain, _, _ = bytes.Cut(plain, []byte(`\`))
			c.advance(min(len(plain), len(c.chunk)-1))
		}
		next := c.chunk[0]
		if !isString && (next <= ' ' || next == ',' || next == ']' || next == '}') {
			break
		}
		if len(c.text) <= maxNameSize {
			c.text = append(c.text, next)
		}
		c.advance(1)
		if isString && next == '"' && !isEscaped {
			break
		}
		isEscaped = next == '\\' && !isEscaped
	}
	return c.text
}

// leave passes over the rest of an array or an object, and reports whether it closes.
func (c *cursor) leave() bool {
	depth := 1
	var inString, isEscaped bool
	for ; c.load(); c.advance(len(c.chunk)) {
		for i, next := range c.chunk {
			switch {
			case inString:
				inString = next != '"' || isEscaped
				isEscaped = next == '\\' && !isEscaped
			case next == '"':
				inString = true
			case next == '\n':
				c.lines++
			case next == '{', next == '[':
				depth++
			case next == '}', next == ']':
				if depth--; depth == 0 {
					c.advance(i + 1)
					return true
				}
			}
		}
	}
	return false
}

// outline passes over the next value, which lies in depth objects.
func (c *cursor) outline(depth int) node {
	n := node{opener: c.peek()}
	n.start = c.offset
	n.lines = c.lines
	switch {
	case n.opener == 0:
		n.isOpen = true
	case n.opener == '{' && depth < searchDepth:
		c.advance(1)
		n.isOpen = !c.members(&n, depth+1)
	case n.opener == '{', n.opener == '[':
		c.advance(1)
		n.first = c.peek()
		n.isOpen = !c.leave()
	default:
		c.word()
	}
	n.end = c.offset
	if n.isOpen {
		n.end = c.blob.Size()
	}
	return n
}

// members reports whether the object closes.
func (c *cursor) members(object *node, depth int) bool {
	var spelled []byte
	for c.next() == '"' && !c.isBroken {
		spelled = append(spelled[:0], c.word()...)
		if c.peek() != ':' {
			break
		}
		c.advance(1)
		if value := c.outline(depth); value.opener != 0 && c.keeps(object, &value, depth) {
			member := value
			member.name = unquote(spelled)
			object.members = append(object.members, &member)
		}
	}
	if c.peek() != '}' || c.isBroken {
		c.isBroken = c.isBroken || c.peek() != 0
		return false
	}
	c.advance(1)
	return true
}

func (c *cursor) keeps(object, member *node, depth int) bool {
	c.nodes++
	if member.opener == '[' && member.first == '{' {
		c.arrays++
	}
	leadsToRows := (member.first == '{' || member.members != nil) && c.arrays <= maxArrays && len(object.members) < maxArrays
	isAmongFirst := depth == 1 && len(object.members) <= scan.MaxColumns || depth == 2 && len(object.members) < someMembers
	return c.nodes < maxNodes || isAmongFirst || leadsToRows && c.arrays > 0
}

// counts reports whether the next value is the array 0, 1, 2 and so on.
func (c *cursor) counts() bool {
	if c.peek() != '[' {
		return false
	}
	c.advance(1)
	for i := 0; c.next() != ']'; i++ {
		if c.peek() == 0 || string(c.word()) != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

func unquote(spelled []byte) string {
	p := parserOf(spelled)
	if text, _, err := p.string(); err == nil {
		return string(text)
	}
	return strings.ToValidUTF8(strings.Trim(string(spelled), `"`), "\ufffd")
}
