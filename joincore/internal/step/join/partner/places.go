package partner

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/globe"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// places has a k-d tree of the right places for each value of the equal parts. A site's ID is the offset of its
// group's first row.
type places struct {
	forest globe.Forest
	roots  map[string]uint32
	limit  float64
}

func (t *Table) loadPlaces() {
	sites := map[string]*[]globe.Site{}
	t.eachKey(func(equal, tail keys.Span) {
		own := sites[string(t.bytes(equal))]
		if own == nil {
			own = new([]globe.Site)
			sites[string(t.bytes(equal))] = own
		}
		*own = append(*own, globe.Site{Point: globe.PlaceIn(t.bytes(tail)).Point(), ID: equal.Start - shuffle.HeaderSize})
	})
	t.places = places{roots: make(map[string]uint32, len(sites)), limit: t.Rule.Chord()}
	for equal, own := range sites {
		t.places.roots[equal] = t.places.forest.Plant(*own)
	}
}

func (t *Table) findPlaces(buf []byte, records []shuffle.Record, results *Results) {
	p := &t.places
	for i := range records {
		results.near = results.near[:0]
		if key := records[i].KeyIn(buf); len(key) > 0 {
			if root, ok := p.roots[string(key[:len(key)-globe.KeySize])]; ok {
				results.near = p.forest.Nearest(results.near, root, globe.PlaceIn(key).Point(), p.limit)
			}
		}
		list := results.Lists[i][:0]
		for _, site := range results.near {
			list = append(list, site.ID)
		}
		if len(list) > 1 && t.Rule.Match != spec.MatchAll {
			t.putPreferredFirst(list)
		}
		if t.Rule.Chooses() {
			list = list[:min(len(list), 1)]
		}
		results.take(i, list)
	}
	t.prefetch(results, len(records))
}

// putPreferredFirst moves to the front the group that has the row which MatchFirst or MatchLast takes. Groups are
// given by their first rows.
func (t *Table) putPreferredFirst(firstRows []uint32) {
	for i, at := range firstRows {
		if t.Rule.Prefers(t.AppendRows(nil, at)[0], t.AppendRows(nil, firstRows[0])[0]) {
			firstRows[0], firstRows[i] = at, firstRows[0]
		}
	}
}

// take stores the groups of one record's partners: a single group in At, and several in Lists.
func (r *Results) take(record int, firstRows []uint32) {
	r.At[record] = 0
	r.Lists[record] = firstRows
	if len(firstRows) == 1 {
		r.At[record] = firstRows[0]
		r.Lists[record] = firstRows[:0]
	}
}
