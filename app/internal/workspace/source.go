package workspace

import (
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// source is where a column's cells come from, whatever it is called on the way.
type source struct {
	// place is that of its table, or Nowhere, and ref is its name there.
	place int
	ref   string
	// made is "" for a table's own column, and else says how it is worked out, as "sum_" does.
	made string
}

// isRespelling reports whether next month's file has the same column in another case or spacing.
func (s source) isRespelling(other source) bool {
	return s.place == other.place && s.made == other.made && strings.EqualFold(strings.TrimSpace(s.ref), strings.TrimSpace(other.ref))
}

func (s source) label() string {
	if s.place == Nowhere {
		return s.made + s.ref + " (removed)"
	}
	return s.made + s.ref + " (table " + strconv.Itoa(s.place+1) + ")"
}

func indexesOf(sources []source) map[source]int {
	indexes := make(map[source]int, len(sources))
	for index, column := range slices.Backward(sources) {
		indexes[column] = index
	}
	return indexes
}

func tableSources(heading *engine.Heading, place int) []source {
	sources := make([]source, len(heading.Columns))
	for i, column := range heading.Columns {
		sources[i] = source{place: place, ref: column.Ref}
	}
	return sources
}

// joinedSources takes the sources of a join's left table, and the place of its right one.
func (j *PlannedJoin) joinedSources(left []source, place int) []source {
	tables := [2][]source{left, tableSources(j.Tables[spec.Right], place)}
	sources := make([]source, len(j.unnamed.Columns))
	for i, column := range j.unnamed.Columns {
		switch table := tables[column.Side]; {
		case column.Index < 0 && column.Role == engine.StatusRole:
			sources[i] = source{place: place, made: "status"}
		case column.Index < 0 && column.Role == engine.ScoreRole:
			sources[i] = source{place: place, made: spec.ScoreColumn}
		case column.Index < 0:
			sources[i] = source{place: place, made: column.Name}
		case column.Index >= len(table):
			sources[i] = source{place: place, made: "combined_" + column.Name}
		default:
			sources[i] = table[column.Index]
		}
	}
	return sources
}

func (j *PlannedJoin) finalSources(joined []source) []source {
	var sources []source
	for _, ref := range j.Options.GroupBy {
		sources = append(sources, joined[j.Joined.Index(ref)])
	}
	for _, total := range j.Options.Totals {
		figure := source{place: Nowhere, made: string(total.Op)}
		if index := j.Joined.Index(total.Column); index >= 0 {
			figure = joined[index]
			figure.made = string(total.Op) + "_" + figure.made
		}
		sources = append(sources, figure)
	}
	if sources == nil {
		return joined
	}
	return sources
}
