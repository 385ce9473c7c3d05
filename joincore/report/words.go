package report

import (
	"fmt"
	"strconv"

	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Sentence says what the near miss is and how sure the figure is.
func (m *NearMiss) Sentence() string {
	text := fmt.Sprintf("%s would match if %s were ignored", human.Count(m.Keys, "unmatched left key"), m.Ignoring)
	if m.DateOrder != "" {
		text += ", with " + map[spec.DateOrder]string{spec.DayFirst: "the day", spec.MonthFirst: "the month"}[m.DateOrder] + " first where that is unclear"
	}
	if m.Sampled {
		return "About " + text + " (estimated from a sample)."
	}
	return text + "."
}

// Sentence says how the join ran and why.
func (p *Plan) Sentence() string {
	if p.Strategy == spec.MapSide {
		return fmt.Sprintf("Map-side join with %s: %s.", human.Count(p.Mappers, "mapper"), p.Why)
	}
	return fmt.Sprintf("Reduce-side join with %s and %s: %s.", human.Count(p.Mappers, "mapper"), human.Count(p.Reducers, "reducer"), p.Why)
}

// Summary is the report as rows of three cells, for a spreadsheet.
func (r *Report) Summary() [][]string {
	number := func(n int64) string { return strconv.FormatInt(n, 10) }
	both := func(label string, left, right int64) []string { return []string{label, number(left), number(right)} }
	rows := [][]string{{"File", r.Left.Name, r.Right.Name}}
	for _, pair := range r.Plan.On {
		rows = append(rows, []string{"Key", pair.Left, pair.Right})
	}
	rows = append(rows,
		both("Rows", r.Left.Rows, r.Right.Rows),
		both("Matched rows", r.Left.Matched, r.Right.Matched),
		both("Unmatched rows", r.Left.Unmatched, r.Right.Unmatched),
		both("Rows with a blank key", r.Left.BlankKeys, r.Right.BlankKeys),
		both("Repeated keys", r.Left.RepeatedKeys, r.Right.RepeatedKeys),
		both("Skipped bad rows", r.Left.SkippedRows, r.Right.SkippedRows),
		[]string{"Kind of join", string(r.Plan.How)},
		[]string{"Result rows", number(r.ResultRows)},
	)
	for _, warning := range r.Warnings {
		rows = append(rows, []string{"Warning", warning})
	}
	for _, miss := range r.NearMisses {
		rows = append(rows, []string{"Near miss", miss.Sentence()})
	}
	return rows
}

// Obvious reports whether the first of the ranked candidates is beyond doubt and has no close rival.
func Obvious(candidates []Candidate) bool {
	if len(candidates) == 0 || candidates[0].Doubt != "" || !candidates[0].SameName && candidates[0].Overlap < 0.3 {
		return false
	}
	return len(candidates) == 1 || candidates[1].Score < 0.85*candidates[0].Score
}
