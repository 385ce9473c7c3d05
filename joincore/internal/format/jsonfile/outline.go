package jsonfile

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

// Arrays are looked for in so many levels of objects, and so many are listed.
const (
	searchDepth = 4
	maxArrays   = 1000
)

// outer is the first object of a file, as far as a glance at its brackets and names shows it.
type outer struct {
	// isAlone says that nothing follows it.
	isAlone, isRecipe bool
	arrays            []array

	// names has the latest name in each of the open objects that lie in no array.
	names []string
	// depth counts the open brackets within inArray, which is the last of arrays if it is kept.
	depth               int
	inArray, isFirst    bool
	inString, isEscaped bool
	text                []byte
	lines               int64
}

// array is one that starts with an object, or is empty.
type array struct {
	name              string
	start, end, lines int64
	depth             int
	isEmpty           bool
}

// outline reads the object that starts at offset. If limit is not 0, the file counts as ending there.
func outline(blob storage.Blob, offset, limit int64) (*outer, error) {
	o, end, isClosed := &outer{}, blob.Size(), false
	if limit > 0 {
		end = min(end, limit)
	}
	var chunk []byte
	for size := int64(4 << 10); offset < end; offset, size = offset+int64(len(chunk)), min(size*4, 1<<20) {
		chunk = slices.Grow(chunk[:0], int(size))[:min(size, end-offset)]
		if err := scan.ReadFull(blob, chunk, offset); err != nil {
			return nil, err
		}
		rest := chunk
		if !isClosed {
			rest, isClosed = o.see(chunk, offset)
		}
		if len(bytes.TrimLeft(rest, space)) > 0 {
			return o, nil
		}
	}
	// In a file that ends within the array, its rows tell best where that is.
	if last := len(o.arrays) - 1; last >= 0 && o.arrays[last].end == 0 {
		o.arrays[last].end, isClosed = blob.Size(), true
	}
	o.isAlone = isClosed || end < blob.Size()
	return o, nil
}

// see takes the next bytes, and returns those after the object's end.
func (o *outer) see(chunk []byte, offset int64) (rest []byte, isClosed bool) {
	for i := 0; i < len(chunk); i++ {
		c := chunk[i]
		switch {
		case o.inString:
			o.inString, o.isEscaped = c != '"' || o.isEscaped, c == '\\' && !o.isEscaped
			if !o.inArray && len(o.text) < 256 {
				o.text = append(o.text, c)
			}
		case c == '\n':
			o.lines++
		case c <= ' ':
		case o.inArray:
			o.seeInArray(c, offset+int64(i))
		case c == '"':
			o.inString, o.text = true, append(o.text[:0], c)
		case c == ':':
			name, err := strconv.Unquote(string(o.text))
			if err != nil {
				name = strings.ToValidUTF8(strings.Trim(string(o.text), `"`), "\ufffd")
			}
			o.names[len(o.names)-1], o.isRecipe = name, o.isRecipe || name == "mrjoin_recipe" && len(o.names) == 1
		case c == '{' && len(o.names) < searchDepth:
			o.names = append(o.names, "")
		case c == '{', c == '[':
			o.inArray, o.depth, o.isFirst = true, 1, c == '[' && len(o.arrays) < maxArrays
			if o.isFirst {
				o.arrays = append(o.arrays, array{name: strings.Join(o.names, "."), start: offset + int64(i), lines: o.lines, depth: len(o.names)})
			}
		case c == '}':
			o.names = o.names[:len(o.names)-1]
			if len(o.names) == 0 {
				return chunk[i+1:], true
			}
		}
	}
	return nil, false
}

func (o *outer) seeInArray(c byte, offset int64) {
	last := len(o.arrays) - 1
	if o.isFirst {
		o.isFirst, o.arrays[last].isEmpty = false, c == ']'
		if c != '{' && c != ']' {
			o.arrays, last = o.arrays[:last], last-1
		}
	}
	switch c {
	case '"':
		o.inString = true
	case '{', '[':
		o.depth++
	case '}', ']':
		o.depth--
		o.inArray = o.depth > 0
		if !o.inArray && last >= 0 && o.arrays[last].end == 0 {
			o.arrays[last].end = offset + 1
		}
	}
}

// candidates lists the arrays that could hold the rows, the outermost first. An empty one counts only if no other does.
func (o *outer) candidates() []array {
	found := slices.DeleteFunc(slices.Clone(o.arrays), func(a array) bool { return a.isEmpty })
	if len(found) == 0 && len(o.arrays) == 1 && o.arrays[0].depth == 1 {
		return o.arrays
	}
	slices.SortStableFunc(found, func(a, b array) int { return a.depth - b.depth })
	return found
}
