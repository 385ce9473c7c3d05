package spec

import "mrjoin/joincore/human"

// IsOnWholeRows reports whether Unique compares all columns.
func (o *Options) IsOnWholeRows() bool { return len(o.Unique) == 1 && o.Unique[0] == "*" }

func uniqueNamed(o *Options, _ Side) []string {
	if o.IsOnWholeRows() {
		return nil
	}
	return o.Unique
}

func uniqueInWords(o *Options) string {
	if o.IsOnWholeRows() {
		return "Keep the first of equal rows"
	}
	return "Keep the first row for each " + human.List(o.Unique)
}
