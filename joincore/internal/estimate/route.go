package estimate

import (
	"errors"
	"slices"

	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/join/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// route moves the keys and tests of all joins to the files that their columns come from.
type route struct {
	// sources has the first table, and then each join's right one.
	sources []*source
	// earlier has the key of each join but the last, and asked that one's keys. One of those is nil if its rate cannot be told.
	earlier, asked []*link
	seeds          uint64
}

// link says where a key's left half is: in which source, and which of its carried keys it is.
type link struct{ source, key int }

// side is one table of a join, as that join takes it.
type side struct {
	input.Plan
	columns, named *table.Columns
}

func newRoute(first *table.Table, joins []Join, keys [][]spec.KeyPair) (*route, error) {
	r := &route{sources: []*source{newSource(first, &joins[0])}}
	for i := range joins {
		if err := r.add(&joins[i], keys); err != nil {
			return nil, joins[i].blame(err)
		}
	}
	if !slices.ContainsFunc(r.asked, func(l *link) bool { return l != nil }) {
		return nil, errUnknown
	}
	return r, nil
}

// add takes in the next join. keys are those to try if it is the last.
func (r *route) add(j *Join, keys [][]spec.KeyPair) error {
	var sides [2]side
	for i, columns := range [2]*table.Columns{j.Left, j.Right.Columns} {
		plan, named, err := input.NewPlan(j.Options, spec.Side(i), columns)
		if err != nil {
			return err
		}
		sides[i] = side{plan, columns, named}
	}
	if err := r.addTests(j, sides[spec.Left].Where, j.Left); err != nil {
		return err
	}
	if err := sides[spec.Right].Where.Settle(j.Context, j.Right.Columns); err != nil {
		return err
	}
	right := newSource(j.Right, j)
	right.Plan.Where = sides[spec.Right].Where
	r.sources = append(r.sources, right)
	if j.Planned != nil {
		return r.addEarlier(j, sides)
	}
	for _, key := range keys {
		found, err := r.addKey(j, key, sides)
		if err != nil && !errors.Is(err, errUnknown) {
			return err
		}
		r.asked = append(r.asked, found)
	}
	return nil
}

func (r *route) addEarlier(j *Join, sides [2]side) error {
	// A sample tells nothing of the right rows that stay alone or are taken, nor of how many groups there are, and a hash nothing of a condition.
	if o := j.Options; o.How.KeepsUnmatched(spec.Right) || o.Match == spec.MatchOnce || o.HasTotals() || o.Condition().Kind != "" || o.ReplacesKeys() {
		return errUnknown
	}
	found, err := r.addKey(j, j.Options.On, sides)
	if err != nil {
		return err
	}
	r.earlier = append(r.earlier, found)
	return r.addTests(j, j.Planned.Where, j.Planned.Columns())
}

// addTests takes in tests on the rows that the sources so far have made.
func (r *route) addTests(j *Join, tests filter.Filter, columns *table.Columns) error {
	if err := tests.Settle(j.Context, columns); err != nil {
		return err
	}
	moved := 0
	for i, s := range r.sources {
		own := tests.At(s.Table, columns)
		moved += len(own)
		if i == 0 {
			s.Plan.Where = append(s.Plan.Where, own...) // So the sample is all rows that count.
		} else {
			s.Later = append(s.Later, own...)
		}
	}
	if moved < len(tests) {
		return errUnknown
	}
	return nil
}

// addKey has a key's left half carried by its source, and its right half sought in the latest source.
func (r *route) addKey(j *Join, pairs []spec.KeyPair, sides [2]side) (*link, error) {
	own, err := input.FindOwnRules(j.Options, sides[spec.Left].named)
	if err != nil {
		return nil, err
	}
	halves, err := input.PlanKey(j.Options, pairs, own, [2]*table.Columns{sides[spec.Left].named, sides[spec.Right].named})
	if err != nil {
		return nil, err
	}
	from := slices.IndexFunc(r.sources, func(s *source) bool { return sides[spec.Left].isAllFrom(s.Table, halves[spec.Left].Columns) })
	if from < 0 || from > 0 && r.sources[from].fillsWithKeysOf(j) {
		return nil, errUnknown
	}
	left, right := r.sources[from], r.sources[len(r.sources)-1]
	r.seeds++
	carried := left.newKey(&sides[spec.Left], halves[spec.Left], r.seeds)
	sought := right.newKey(&sides[spec.Right], halves[spec.Right], r.seeds)
	if err := settle(j.Options, [2]*source{left, right}, [2]key{carried, sought}); err != nil {
		return nil, err
	}
	left.Carried, right.Sought = append(left.Carried, carried), append(right.Sought, sought)
	return &link{from, len(left.Carried) - 1}, nil
}

// fillsWithKeysOf reports whether the cells that a join gives a missing partner could find a partner in a later one.
func (j *Join) fillsWithKeysOf(later *Join) bool {
	return j.Options.How == spec.LeftJoin && (*j.Options.Null != "" || later.Options.MatchBlank)
}

// parts lists the columns that a hidden column is made of, or else the column itself.
func (s *side) parts(column int) []int {
	if column < s.columns.Count {
		return []int{column}
	}
	return s.Combine[column-s.columns.Count]
}

// isAllFrom reports whether some columns hold only cells of one table.
func (s *side) isAllFrom(t *table.Table, columns []int) bool {
	for _, column := range columns {
		for _, part := range s.parts(column) {
			if origins := s.columns.Origins[part]; len(origins) != 1 || origins[0].Table != t {
				return false
			}
		}
	}
	return true
}
