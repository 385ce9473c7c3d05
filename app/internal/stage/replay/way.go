package replay

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"mrjoin/app/internal/stage/ran"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Stop is one station on a row's way.
type Stop struct {
	Name, Sentence string
	// Rows shows the data at that station.
	Rows []string
}

// Way tells all that happened to a traced row.
func Way(j ran.Join, record *report.Record) []Stop {
	t, place := j.Trace, "Line "+human.Number(record.Line)+" of"
	if !j.ReadsFile(record.Side) {
		place = "From" // Its lines are those of stored parts, which nobody sees.
	}
	read := Stop{"Read", fmt.Sprintf("%s %s, in split %d.", place, j.Name(record.Side), record.Split), []string{show(record.Cells)}}
	met, wrote := Stop{Name: "Meet", Sentence: Met(j, record)}, Stop{Name: "Write", Sentence: Wrote(j, record)}
	if record.Wrote > 0 && !j.MakesResult() {
		wrote.Sentence += " Next: " + j.Onward() + "."
	}
	const shown = 3
	for _, meeting := range record.Meetings[:min(len(record.Meetings), shown)] {
		if !meeting.Alone {
			met.Rows = append(met.Rows, showPartner(t, record, meeting))
		}
		if meeting.Output != nil {
			wrote.Rows = append(wrote.Rows, show(meeting.Output))
		}
	}
	if record.Met > shown {
		met.Rows = append(met.Rows, "and "+human.Number(record.Met-shown)+" more")
	}
	if record.Wrote > shown {
		wrote.Rows = append(wrote.Rows, "and "+human.Number(record.Wrote-shown)+" more")
	}
	if j.MapSide() {
		moves := [2]string{"It stays with the mapper that read it, which looks the key up in memory.", "It is copied to every mapper and filed there under that key."}
		return []Stop{read, {Name: "No shuffle", Sentence: "Its key is " + Key(record) + ". " + moves[record.Side]}, met, wrote}
	}
	tagged := Stop{"Map", fmt.Sprintf("It gets the key %s and the %s table's tag, %s.", Key(record), record.Side, tag(record.Side)),
		[]string{human.Clip(record.Key+" → "+Value(t, record), longestValue)}}
	routed := Stop{Name: "Partition", Sentence: Route(&j.Plan, record)}
	if record.Spread && record.Reducer >= 0 {
		routed.Sentence += fmt.Sprintf(" This one went to reducer %d.", record.Reducer)
	}
	return []Stop{read, tagged, routed, met, wrote}
}

// showPartner prefers the whole row. A right one that was not traced has only the cells that were sent, which then get their names.
func showPartner(t *report.Trace, record *report.Record, meeting report.Meeting) string {
	for _, other := range t.Records {
		if other.Side != record.Side && other.Row == meeting.Partner {
			return show(other.Cells)
		}
	}
	if record.Side == spec.Right {
		return show(meeting.PartnerCells)
	}
	var named []string
	for i, cell := range meeting.PartnerCells[:min(len(meeting.PartnerCells), len(t.Carried), shownCells)] {
		named = append(named, human.Clip(t.Columns[spec.Right][t.Carried[i]], longestCell)+": "+human.Clip(cell, longestCell))
	}
	if len(t.Carried) > len(named) {
		named = append(named, "…")
	}
	return cmp.Or(strings.Join(named, "\n"), "None of its cells is needed.")
}

// tag is the letter by which the classic join tells a side's values.
func tag(side spec.Side) string { return [2]string{"a", "b"}[side] }

// Sent is the cells of a row that leave the task that read it.
func Sent(t *report.Trace, record *report.Record) []string {
	var cells []string
	for column, cell := range record.Cells {
		if isSent(t, record, column) {
			cells = append(cells, cell)
		}
	}
	return cells
}

func isSent(t *report.Trace, record *report.Record, column int) bool {
	_, unsent := slices.BinarySearch(t.Unsent, column)
	return record.Side == spec.Left || !unsent
}

// Value is what is sent of a row besides its key, behind its tag.
func Value(t *report.Trace, record *report.Record) string {
	var rest []string
	for column, cell := range record.Cells {
		if isSent(t, record, column) && !slices.Contains(t.KeyColumns[record.Side], column) {
			rest = append(rest, cell)
		}
	}
	return tag(record.Side) + ":" + strings.Join(rest, ",")
}

// Route says how a row's reducer was chosen.
func Route(plan *report.Plan, record *report.Record) string {
	reducers, hashed := plan.Reducers, Key(record)
	switch {
	case record.Reducer == report.AllReducers:
		return fmt.Sprintf("The key %s is hot, so its right rows are copied to all %d reducers.", Key(record), reducers)
	case record.Spread && record.Blank:
		return "Rows with a blank key match nothing, so they are dealt to the reducers in turn."
	case record.Spread:
		return fmt.Sprintf("The key %s is hot, so its left rows ignore the hash and are dealt to the reducers in turn.", Key(record))
	case plan.Condition != nil && len(plan.On) == 0:
		return fmt.Sprintf("No part of the key has to be equal, so any two rows may be partners, and all go to reducer %d.", record.Reducer)
	case plan.Condition != nil:
		hashed = Quote([]string{record.EqualKey}) + ", the part of the key that must be equal,"
	}
	return byHash(hashed, record.Hash, reducers, record.Reducer)
}

func byHash(hashed string, hash int32, reducers, reducer int) string {
	return fmt.Sprintf("The hash of %s is %s, and %d mod %d = %d, so it goes to reducer %[5]d.", hashed, Hash(hash), hash&math.MaxInt32, reducers, reducer)
}

// Hash spells a hash, and what Hadoop makes of a negative one.
func Hash(hash int32) string {
	if hash < 0 {
		return fmt.Sprintf("%d (%d without its sign bit)", hash, hash&math.MaxInt32)
	}
	return fmt.Sprint(hash)
}

// Wrote says what came of a row, or why nothing did.
func Wrote(j ran.Join, record *report.Record) string {
	how := j.Plan.How
	switch {
	case how == spec.Compare:
		return compared(record)
	case how.Filters() && record.Side == spec.Right:
		return fmt.Sprintf("The %s join writes no right cells: they only decide which left rows stay.", how)
	case record.Wrote > 0 && how.Filters():
		return fmt.Sprintf("So the %s join keeps it as it is.", how)
	case record.Wrote > 0 && record.Met == 0:
		return fmt.Sprintf("The %s join keeps it, and fills in for the missing partner.", how)
	case record.Wrote > 0 && !j.MakesResult():
		return "That makes " + human.Count(record.Wrote, "joined row") + "."
	case record.Wrote > 0:
		return "That makes " + human.Count(record.Wrote, "result row") + "."
	case record.Met > 0:
		return "Nothing is written: the anti join keeps only rows without a partner."
	case record.Matched:
		return "Nothing is written, as it was passed over."
	}
	return fmt.Sprintf("Nothing is written: the %s join drops a %s row without a partner.", how, record.Side)
}

// Key quotes a row's key.
func Key(record *report.Record) string { return Quote([]string{record.Key}) }

// Quote makes a row fit a sentence.
func Quote(cells []string) string {
	return "“" + human.Visible(human.Clip(strings.Join(cells, ","), 48)) + "”"
}

// How much of a row is shown on its way.
const shownCells, longestCell, longestValue = 24, 60, 200

// show spells a row as CSV. Of a wide one it leaves out the middle, as a partner's cells stand at the end.
func show(cells []string) string {
	if len(cells) > shownCells {
		cells = slices.Concat(cells[:shownCells/2], []string{"…"}, cells[len(cells)-shownCells/2:])
	}
	spelled := make([]string, len(cells))
	for i, cell := range cells {
		spelled[i] = human.Clip(cell, longestCell)
		if strings.ContainsAny(cell, ",\"\n") {
			spelled[i] = `"` + strings.ReplaceAll(spelled[i], `"`, `""`) + `"`
		}
	}
	return strings.Join(spelled, ",")
}
