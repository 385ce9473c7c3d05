package report

import (
	"fmt"
	"strconv"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Sentence says what the near miss is and how sure the figure is.
func (m *NearMiss) Sentence() string {
	if m.Preparation != "" {
		return m.Preparation + " Then " + human.Count(m.Rows, "left row") + " would match."
	}
	if m.Similar != nil {
		return "A similar right key is the likely partner of about " + human.Count(m.Keys, "unmatched left key") + "."
	}
	text := fmt.Sprintf("%s would match if %s were ignored", human.Count(m.Keys, "unmatched left key"), m.Ignoring)
	if m.Condition != nil {
		text = fmt.Sprintf("%s would match on the condition that %s", human.Count(m.Keys, "unmatched left key"), m.Condition.Words())
		if m.Ignoring != "" {
			text += ", ignoring " + m.Ignoring
		}
	}
	if m.Decimal != "" {
		text += ", with a decimal " + string(m.Decimal) + " where that is unclear"
	}
	if m.DateOrder != "" {
		text += ", with " + map[spec.DateOrder]string{spec.DayFirst: "the day", spec.MonthFirst: "the month"}[m.DateOrder] + " first where that is unclear"
	}
	if m.IsPass {
		text += ", in a further pass that leaves the matched rows as they are"
	}
	switch {
	case m.AtMost && m.Sampled:
		return "Up to about " + text + " (estimated from a sample)."
	case m.AtMost:
		return "Up to " + text + "."
	case m.Sampled:
		return "About " + text + " (estimated from a sample)."
	}
	return text + "."
}

// Sentence says how the join ran and why.
func (p *Plan) Sentence() string {
	mappers := human.Count(p.MappersRun, "mapper")
	if p.Strategy == spec.MapSide {
		return fmt.Sprintf("Map-side join with %s: %s.", mappers, p.Why)
	}
	if p.MappersRun > p.Mappers {
		mappers += fmt.Sprintf(" (up to %d at a time)", p.Mappers)
	}
	return fmt.Sprintf("Reduce-side join with %s and %s: %s.", mappers, human.Count(p.Reducers, "reducer"), p.Why)
}

// KeyInWords says how rows match: "mail" = "email", and "name" is like "name".
func (p *Plan) KeyInWords() string {
	var clauses []string
	for _, pair := range p.On {
		clauses = append(clauses, human.Quote(pair.Left)+" = "+human.Quote(pair.Right))
	}
	for _, pair := range p.Similar {
		clauses = append(clauses, human.Quote(pair.Left)+" is like "+human.Quote(pair.Right))
	}
	if p.Condition != nil {
		clauses = append(clauses, p.Condition.Words())
	}
	return strings.Join(clauses, ", and ")
}

// Sentence tells of the pass with a number, counted from 0.
func (p *Pass) Sentence(number int) string {
	return fmt.Sprintf("Pass %d matched %s of %s, with %s, where %s.", number+1, human.Number(p.Left.Matched),
		human.Count(p.Left.Rows, "left row"), human.Count(p.Right.Matched, "right row"), p.Plan.KeyInWords())
}

// Label names the column, and its currency if that is told.
func (s *AmountSums) Label() string {
	if s.Currency == "" {
		return human.Quote(s.Column)
	}
	return human.Quote(s.Column) + " in " + s.Currency
}

// Sentence gives both sums.
func (s *AmountSums) Sentence() string {
	return fmt.Sprintf("%s: %s matched, %s outstanding.", s.Label(), s.Matched, s.Unmatched)
}

// Summary is the report as rows of three cells, for a spreadsheet.
func (r *Report) Summary() [][]string {
	steps := r.Steps
	var rows, hints [][]string
	for i, step := range steps {
		label := "Near miss"
		if len(steps) > 1 {
			rows = append(rows, []string{"Step", strconv.Itoa(i + 1)})
			label += " in step " + strconv.Itoa(i+1)
		}
		rows = append(rows, step.summary()...)
		for _, miss := range step.NearMisses {
			hints = append(hints, []string{label, miss.Sentence()})
		}
	}
	rows = append(rows, []string{"Result rows", strconv.FormatInt(r.ResultRows, 10)})
	for _, warning := range r.Warnings {
		rows = append(rows, []string{"Warning", warning})
	}
	return append(rows, hints...)
}

func (s *Step) summary() [][]string {
	rows := [][]string{{"File", s.Left.Name}, {"Rows", strconv.FormatInt(s.Left.Rows, 10)}}
	if s.HasJoin() {
		rows = s.summaryOfJoin()
	} else if s.Left.SkippedRows > 0 {
		rows = append(rows, []string{"Skipped bad rows", strconv.FormatInt(s.Left.SkippedRows, 10)})
	}
	for _, sentence := range s.Sentences() {
		rows = append(rows, []string{"Then", sentence})
	}
	return rows
}

func (s *Step) summaryOfJoin() [][]string {
	both := func(label string, left, right int64) []string {
		return []string{label, strconv.FormatInt(left, 10), strconv.FormatInt(right, 10)}
	}
	rows := [][]string{{"File", s.Left.Name, s.Right.Name}}
	if s.Passes == nil {
		rows = append(rows, s.Plan.summaryOfKey()...)
	}
	for number, pass := range s.Passes {
		rows = append(rows, []string{"Pass " + strconv.Itoa(number+1), pass.Plan.KeyInWords()},
			both("Matched in pass "+strconv.Itoa(number+1), pass.Left.Matched, pass.Right.Matched))
	}
	if s.Left.FilteredRows+s.Right.FilteredRows > 0 {
		rows = append(rows, both("Rows filtered out first", s.Left.FilteredRows, s.Right.FilteredRows))
	}
	rows = append(rows,
		both("Rows", s.Left.Rows, s.Right.Rows),
		both("Matched rows", s.Left.Matched, s.Right.Matched),
		both("Unmatched rows", s.Left.Unmatched, s.Right.Unmatched),
	)
	for _, side := range spec.Sides {
		for _, sums := range s.Table(side).Amounts {
			matched := []string{"Matched " + sums.Label(), "", ""}
			outstanding := []string{"Outstanding " + sums.Label(), "", ""}
			matched[1+side] = sums.Matched
			outstanding[1+side] = sums.Unmatched
			rows = append(rows, matched, outstanding)
		}
	}
	if s.Passes == nil {
		rows = append(rows, both("Rows with a blank key", s.Left.BlankKeys, s.Right.BlankKeys),
			both("Repeated keys", s.Left.RepeatedKeys, s.Right.RepeatedKeys))
	}
	rows = append(rows,
		both("Skipped bad rows", s.Left.SkippedRows, s.Right.SkippedRows),
		[]string{"Kind of join", string(s.Plan.How)},
	)
	for _, sentence := range s.Similar.Sentences() {
		rows = append(rows, []string{"Not equal", sentence})
	}
	for _, sentence := range s.Compare.Sentences() {
		rows = append(rows, []string{"Compared", sentence})
	}
	return rows
}

func (p *Plan) summaryOfKey() (rows [][]string) {
	for _, pair := range p.On {
		rows = append(rows, []string{"Key", pair.Left, pair.Right})
	}
	for _, pair := range p.Similar {
		rows = append(rows, []string{"Similar key", pair.Left, pair.Right})
	}
	if p.Condition != nil {
		rows = append(rows, []string{"Condition", p.Condition.Words()})
	}
	return rows
}

// Sentences say what was done beside the join, where there is anything to tell.
func (s *Step) Sentences() []string {
	var sentences []string
	for _, action := range s.Actions {
		if action.Sentence != "" {
			sentences = append(sentences, action.Sentence)
		}
	}
	return sentences
}

// Sentence tells of a filter that took so many rows. noun says what they were.
func (f *Filter) Sentence(rows int64, noun string) string {
	return fmt.Sprintf("Kept %s of %s, where %s.", human.Number(f.KeptRows), human.Count(rows, noun), spec.TestsInWords(f.Tests))
}

// Sentence tells of the totals.
func (t *Totals) Sentence() string {
	sentence := "Totalled " + human.Count(t.CombineInputRecords, "row")
	if len(t.GroupBy) > 0 {
		sentence += fmt.Sprintf(" in %s by %s", human.Count(t.Groups, "group"), human.List(t.GroupBy))
	}
	return fmt.Sprintf("%s; the mappers combined them into %s.", sentence, human.Count(t.CombineOutputRecords, "record"))
}

// Sentence tells of the sort.
func (s *Sorting) Sentence() string {
	var columns []string
	for _, key := range s.By {
		words := human.Quote(key.Column) + " as " + string(key.As)
		if key.Descending {
			words += ", descending"
		}
		columns = append(columns, words)
	}
	return "Sorted by " + strings.Join(columns, ", then by ") + "."
}

// Obvious reports whether the first of the ranked candidates is beyond doubt and has no close rival.
func Obvious(candidates []Candidate) bool {
	if len(candidates) == 0 || candidates[0].Doubt != "" || !candidates[0].SameName && candidates[0].Overlap < 0.3 {
		return false
	}
	return len(candidates) == 1 || candidates[1].Score < 0.85*candidates[0].Score
}
