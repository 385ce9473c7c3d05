package marks

import (
	"slices"
	"strings"

	"mrjoin/joincore/human"
)

// Summary counts the rows by their results.
func (c *Class) Summary() string {
	if c.Assignment == nil {
		return "Choose the assignment to mark these against."
	}
	counts := map[string]int{}
	for _, row := range c.Rows {
		counts[row.Result()]++
	}
	var parts []string
	for _, result := range []string{passed, failed, unread, unmarked} {
		if counts[result] > 0 {
			parts = append(parts, human.Number(counts[result])+" "+strings.ToLower(result))
		}
	}
	summary := strings.Join(parts, ", ") + "."
	if c.Repeats > 0 {
		summary += " " + human.Count(c.Repeats, "hand-in") + " came again, with the same name and code."
	}
	return summary
}

// Remark says what a teacher should know of a row beside its mark.
func (c *Class) Remark(row *Row) string {
	if row.HandIn == nil {
		return ""
	}
	var remarks []string
	switch a := c.Assignment; {
	case a == nil || row.HandIn.Assignment == a.ID():
	case row.HandIn.Title == a.Title:
		remarks = append(remarks, "Written for another version of this assignment.")
	default:
		remarks = append(remarks, "Written for another assignment: “"+row.HandIn.Title+"”.")
	}
	if slices.ContainsFunc(c.Rows, func(other *Row) bool { return other != row && strings.EqualFold(other.Name(), row.Name()) }) {
		remarks = append(remarks, "Another hand-in has this name. This one is from "+row.Source+".")
	}
	return strings.Join(remarks, " ")
}
