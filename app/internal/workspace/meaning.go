package workspace

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// point is a stage of a join at which choices name columns.
type point int

const (
	atLeftTable point = iota
	atUnnamed
	atJoined
	atFinal
	points
)

// meanings has, at each point, the column that each name in the choices stands for. Names
// shift: after a swap, "city" is the other table's, and a choice must stay with its column.
type meanings [points]map[string]source

// editRefs passes on each name that the choices use at a point.
func (j *join) editRefs(at point, edit func(ref *string)) {
	inTest := func(test *spec.Test) { edit(&test.Column) }
	switch at {
	case atLeftTable:
		inPair := func(pair *spec.KeyPair) { edit(&pair.Left) }
		j.On, j.Similar = changed(j.On, inPair), changed(j.Similar, inPair)
		renamed := changed(j.Verdicts, func(given *verdicts) { given.Columns = changed(given.Columns, inPair) })
		if !slices.EqualFunc(renamed, j.Verdicts, func(a, b verdicts) bool { return slices.Equal(a.Columns, b.Columns) }) {
			j.Verdicts = renamed
		}
		j.Rules, j.Ignore = changed(j.Rules, func(given *spec.PairRules) { edit(&given.Column) }), changed(j.Ignore, edit)
		for _, ref := range []*string{&j.Nearest.Left, &j.Between.Value, &j.Contains.Left, &j.Changed} {
			edit(ref)
		}
		j.LeftWhere = changed(j.LeftWhere, inTest)
		j.LeftCombine = changed(j.LeftCombine, func(c *spec.Combination) { c.Columns = changed(c.Columns, edit) })
		j.Select = changed(j.Select, func(selector *string) {
			if ref, isLeft := strings.CutPrefix(*selector, "left."); isLeft {
				edit(&ref)
				*selector = "left." + ref
			}
		})
	case atUnnamed:
		j.Rename = changed(j.Rename, func(r *spec.Renaming) { edit(&r.From) })
	case atJoined:
		j.Where = changed(j.Where, inTest)
		j.Untotalled = arrangement{changed(j.Untotalled.Keep, edit), changed(j.Untotalled.Seen, edit)}
		j.GroupBy = changed(j.GroupBy, edit)
		j.Totals = changed(j.Totals, func(total *spec.Total) { edit(&total.Column) })
	case atFinal:
		j.Sort = changed(j.Sort, func(key *spec.SortKey) { edit(&key.Column) })
		j.Keep = changed(j.Keep, edit)
		j.Seen = changed(j.Seen, edit)
	}
}

// follow has the choices at a point name their columns as a heading does. Where a column
// has gone and another has its name, the choice gets a name that none has, which pauses it.
func (j *join) follow(at point, heading *engine.Heading, sources []source) {
	indexes := sync.OnceValue(func() map[source]int { return indexesOf(sources) })
	before, now := j.meant[at], map[string]source{}
	j.editRefs(at, func(ref *string) {
		meant, isKnown := before[*ref]
		named := heading.Index(*ref)
		if !isKnown && named < 0 {
			return
		}
		if !isKnown || named >= 0 && sources[named] == meant {
			meant = sources[named]
		} else if index, isThere := indexes()[meant]; isThere {
			*ref = heading.Columns[index].Ref
		} else if named >= 0 && !sources[named].isRespelling(meant) {
			*ref = meant.label()
		}
		now[*ref] = meant
	})
	j.meant[at] = now
}

// shareMeanings lets j take on another join's choices. A name that the two use for different columns is changed in the other.
func (j *join) shareMeanings(other *join) {
	for at := atUnnamed; at < points; at++ {
		shared := map[string]source{}
		maps.Copy(shared, j.meant[at])
		other.editRefs(at, func(ref *string) {
			meant, isKnown := other.meant[at][*ref]
			if !isKnown {
				return
			}
			if own, isTaken := shared[*ref]; isTaken && own != meant {
				*ref = meant.label()
			}
			shared[*ref] = meant
		})
		j.meant[at] = shared
	}
}

// moveSources keeps the meanings true when tables change their places.
func (s *state) moveSources(move func(source) source) {
	for number := range s.Joins {
		for at, before := range s.Joins[number].meant {
			moved := map[string]source{}
			for ref, meant := range before {
				moved[ref] = move(meant)
			}
			s.Joins[number].meant[at] = moved
		}
	}
}

func (s *state) forgetMeanings() {
	for number := range s.Joins {
		s.Joins[number].meant = meanings{}
	}
}
