package jsonfile

import (
	"slices"
	"strings"

	"mrjoin/internal/few"
)

// candidate is a value in an object that could hold the rows: mostly an array.
type candidate struct {
	*node
	parent *node
	path   []string
}

func (c candidate) label() string { return strings.Join(c.path, ".") }

func (c candidate) isEmpty() bool {
	return c.opener == 'n' || c.first == ']' || c.opener == '{' && c.members == nil
}

func (c candidate) isAside() bool { return slices.ContainsFunc(c.path, asideWord) }

func (c candidate) isInData() bool { return strings.EqualFold(c.path[0], "data") }

func (c candidate) isNamedAsRows() bool { return c.isInData() || rowsWord(c.name) }

// columnList returns the array beside the candidate that names its columns, or nil.
func (c candidate) columnList() *node {
	for _, m := range c.parent.members {
		if m != c.node && m.opener == '[' && m.first != ']' && namesWord(m.name) {
			return m
		}
	}
	return nil
}

// candidates lists those of an object, the outermost first.
func candidates(root *node) (found []candidate) {
	for level := []candidate{{node: root}}; len(level) > 0; {
		var below []candidate
		for _, object := range level {
			for _, m := range object.members {
				c := candidate{m, object.node, append(slices.Clip(object.path), m.name)}
				if m.members != nil {
					below = append(below, c)
				}
				if len(found) < maxArrays && c.mayHoldRows() {
					found = append(found, c)
				}
			}
		}
		level = below
	}
	return found
}

// objectAt follows a path with dots. It returns nil unless that leads to an object with members.
func objectAt(root *node, path string) *candidate {
	c := &candidate{node: root, path: strings.Split(path, ".")}
	for _, name := range c.path {
		c.parent = c.node
		if c.node = c.member(name); c.node == nil || c.members == nil {
			return nil
		}
	}
	return c
}

func (c candidate) mayHoldRows() bool {
	if c.opener != '[' {
		return len(c.path) == 1 && c.isInData() && (c.opener == '{' || c.opener == 'n')
	}
	return c.first == '{' || c.first == ']' || c.first == '[' && rowsWord(c.name)
}

func isFilled(c candidate) bool { return !c.isEmpty() }

func isArray(c candidate) bool { return c.opener == '[' }

// likeliest returns the candidate that holds the rows if any does, and whether another may as well. It is nil if there is none.
func likeliest(all []candidate) (best *candidate, hasRival bool) {
	filled := few.Only(all, func(c candidate) bool { return isArray(c) && isFilled(c) })
	if at := slices.IndexFunc(all, func(c candidate) bool { return isArray(c) && rowsWord(c.name) && c.first != '{' }); at >= 0 {
		list := all[at].columnList()
		filled = few.Only(filled, func(c candidate) bool { return c.node != list })
	}
	if best = likeliestInData(all); best == nil {
		best = likeliestOutside(all, filled)
	}
	if best == nil {
		return nil, false
	}
	return best, slices.ContainsFunc(filled, best.isRivalledBy)
}

// likeliestInData looks only at the member "data", which is where an answer has its rows, even if it has none.
func likeliestInData(all []candidate) *candidate {
	inData := few.Only(all, func(c candidate) bool { return c.isInData() && !c.isAside() })
	if len(inData) == 0 {
		return nil
	}
	data := inData[0]
	arrays := few.Only(inData, isArray)
	filled := few.Only(arrays, isFilled)
	switch {
	case data.member("attributes") != nil || data.member("relationships") != nil: // One resource of JSON:API.
		return &data
	case len(filled) > 0:
		return &filled[0]
	case len(arrays) > 0 && !traitsAround(data.node, arrays[0].path[1:]).hasOwn:
		return &arrays[0]
	}
	return &data
}

func likeliestOutside(all, filled []candidate) *candidate {
	isOwn := func(c candidate) bool { return !c.isAside() }
	emptyRows := few.Only(all, func(c candidate) bool { return isOwn(c) && c.isEmpty() && c.isNamedAsRows() })
	for _, group := range [][]candidate{few.Only(filled, isOwn), emptyRows, filled, few.Only(all, isOwn)} {
		if len(group) == 0 {
			continue
		}
		if len(emptyRows) > 0 && len(emptyRows[0].path) <= len(group[0].path) && !group[0].isNamedAsRows() {
			return &emptyRows[0]
		}
		return &group[0]
	}
	return nil
}

func (c candidate) isRivalledBy(other candidate) bool {
	switch {
	case other.node == c.node:
		return false
	case c.isEmpty():
		// No rows beside errors may well be a request that failed.
		return !other.isAside() || strings.HasPrefix(strings.ToLower(other.path[0]), "error")
	case c.isNamedAsRows() && other.isAside():
		return false
	case !isArray(c):
		return !other.isInData()
	}
	// The outermost array holds the rows, unless one further in is the bulk of the file.
	isBulk := !other.isAside() && !c.isNamedAsRows() && other.end-other.start > 2*(c.end-c.start)
	return len(other.path) <= len(c.path) || isBulk
}
