package codec

import (
	"bytes"

	"mrjoin/joincore/spec"
)

// Changes says where the rows of a comparison hold their two versions, and which of those differ.
type Changes struct {
	// List is the column that names the changed ones.
	List int
	// Compared is in the order in which List names them.
	Compared []Versions
}

// Versions is one compared column. Old and New are where its two cells stand, or -1 for one that was left out.
type Versions struct {
	Name     string
	Old, New int
}

// In returns the compared columns that changed in a row.
func (c *Changes) In(cells [][]byte) (changed []Versions) {
	rest := cells[c.List]
	for _, v := range c.Compared {
		after, isNext := bytes.CutPrefix(rest, []byte(v.Name))
		after, hasGap := bytes.CutPrefix(after, []byte(spec.ChangedColumnsGap))
		// Two columns may share a name, and only the cells tell which is meant.
		areEqual := v.Old >= 0 && v.New >= 0 && bytes.Equal(cells[v.Old], cells[v.New])
		if len(rest) > 0 && isNext && (hasGap || len(after) == 0) && !areEqual {
			changed, rest = append(changed, v), after
		}
	}
	return changed
}
