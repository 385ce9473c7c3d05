package spec

import "mrjoin/joincore/human"

// IsOnWholeRows reports whether Unique compares all columns.
func (o *Options) IsOnWholeRows() bool { return len(o.Unique) == 1 && o.Unique[0] == "*" }

func uniqueColumns(o *Options, visit columnVisitor) {
	if !o.IsOnWholeRows() {
		o.Unique = edited(o.Unique, visit.left)
	}
}

func uniqueInWords(o *Options) string {
	if o.IsOnWholeRows() {
		return "Keep the first of equal rows"
	}
	return "Keep the first row for each " + human.List(o.Unique)
}
