package join

import (
	"slices"
	"strings"
	"unicode"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// adviseOnRightKeys tells of right-only rows whose keys stand under left names that mean something else.
func (s *Step) adviseOnRightKeys(log *remark.Log, told *report.Step) {
	left, right := s.named[spec.Left], s.named[spec.Right]
	if told.Right.Unmatched == 0 || s.comparison != nil || len(s.options.Select) > 0 || !left.HasHeader() || !right.HasHeader() {
		return
	}
	selected := []string{"left.*", "right.*"}
	var moved []string
	for _, column := range s.Listed {
		part := s.filledFrom(column)
		if part < 0 || left.IsTwin(column.Index) {
			continue
		}
		key := s.inputs[spec.Right].Key.Columns[part]
		isListed := slices.ContainsFunc(s.Listed, func(other table.Column) bool { return other.Side == spec.Right && other.Index == key })
		selector := "right." + right.Ref(key)
		if !isListed && !slices.Contains(selected, selector) && !areNamedAlike(left.Name(column.Index), right.Name(key)) {
			selected = append(selected, selector)
			moved = append(moved, human.Quote(right.Name(key))+" under "+human.Quote(left.Name(column.Index)))
		}
	}
	if moved != nil {
		log.Advise(spec.RemedyFor("Keep the right key columns too", &spec.Options{Select: selected}, "select"),
			"In %s from %s alone, the key stands in the left columns: %s. To have it under its own names too, keep the right key columns.",
			human.Count(told.Right.Unmatched, "row"), told.Right.Name, strings.Join(moved, ", "))
	}
}

// areNamedAlike is true of the likes of id and customer_id, or Order No and order_no.
func areNamedAlike(a, b string) bool {
	bare := func(name string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, name)
	}
	a = bare(a)
	b = bare(b)
	return strings.HasSuffix(a, b) || strings.HasSuffix(b, a)
}
