package scene

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/internal/few"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func (s *Scene) layReduceSide() {
	s.setColumns([]string{s.inputHeading(), "Mappers", "Reducers", "Output"}, s.reduceSideWidths()...)
	switch s.frame.Phase {
	case replay.Combine, replay.Partition, replay.Shuffle, replay.Group:
		s.pan = 1
	case replay.Reduce, replay.Output:
		s.pan = 2
	}
	if !s.view.Narrow {
		s.labels = append(s.labels, picture.Note.Write((s.columns[1].Right()+s.columns[2].X)/2, 15, picture.Soft, "shuffle →").Centred())
	}
	pieces, splits := s.pieces()
	var mappers, reducers []int
	for _, mapper := range s.script.Mappers {
		mappers = append(mappers, panelHeight(len(mapper.Pairs)+len(mapper.Unread("record"))))
		if slices.ContainsFunc(mapper.Pairs, s.isCombined) {
			mappers[len(mappers)-1] += captionHeight
		}
	}
	// A table that goes whole to all mappers has none of its own, and takes the room that the splits leave.
	if !s.script.Cached {
		level(mappers, splits)
	}
	for number, reducer := range s.script.Reducers {
		reducers = append(reducers, panelHeight(len(reducer.Pairs)+len(s.script.RestOfReducer(number)))+max(len(reducer.Groups)-1, 0)*groupGap)
	}
	level(reducers, s.partHeights())
	room := max(stackHeight(splits), stackHeight(mappers), stackHeight(reducers))

	inFile := s.layFiles(pieces, s.stack(0, splits, room))
	inMapper := s.layMappers(s.stack(1, mappers, room), inFile)
	first := len(s.panels)
	inReducer := s.layReducers(s.stack(2, reducers, room), inMapper)
	s.layOutput(s.stack(3, reducers, room), func(task, pair int) picture.Box { return inReducer[task][pair] })
	s.concealLoads(first, room)
	s.layShuffledVolume(s.stack(1, mappers, room), s.stack(2, reducers, room))
}

func (s *Scene) reduceSideWidths() []int {
	if s.view.Halved {
		return []int{172, 22, 180, 70, 180, 22, 172}
	}
	var read, emitted, written [][]string
	for _, row := range s.script.Rows {
		read = append(read, row.Cells)
	}
	for _, pair := range s.script.Pairs {
		emitted = append(emitted, []string{pair.Key, pair.Value})
	}
	for _, row := range s.script.Written {
		written = append(written, row.Cells)
	}
	least := 190
	if s.script.Cached {
		least = 156 // Such a picture is high, and on a projector its type can be no larger than its width allows.
	}
	tagged := fitting(least, emitted...)
	return []int{fitting(least, read...), 34, tagged + 16, 106, tagged + 4, 34, fitting(least+6, written...)}
}

// concealLoads swaps the panels from first on for equal ones until the shuffle
// starts, as their heights would give away what the learner is to predict.
func (s *Scene) concealLoads(first, room int) {
	reducers, started := len(s.script.Reducers), s.reached(s.script.Reducers[0].Filled)
	heights := slices.Repeat([]int{(room+panelGap)/reducers - panelGap}, reducers)
	for i, box := range slices.Concat(s.stack(2, heights, room), s.stack(3, heights, room)) {
		loaded := &s.panels[first+i]
		loaded.hidden = loaded.hidden || !started
		s.panels = append(s.panels, panel{Box: box, title: loaded.title, hidden: started})
	}
}

func (s *Scene) pairChip(i int, place picture.Box) chip {
	pair := s.script.Pairs[i]
	return chip{Box: place, cells: []string{cmp.Or(pair.Key, "∅"), pair.Value}, separator: " ", rows: pair.Rows, key: pair.KeyNumber,
		round: s.script.Rows[pair.Rows[0]].Side == spec.Right}
}

// isCombined reports whether a combiner made a pair.
func (s *Scene) isCombined(pair int) bool { return s.script.Pairs[pair].From != nil }

func (s *Scene) layMappers(boxes, inFile []picture.Box) []picture.Box {
	places := make([]picture.Box, len(s.script.Pairs))
	for number, mapper := range s.script.Mappers {
		s.placePairs(mapper.Pairs, boxes[number], places)
		busy := s.during(replay.Map, replay.Combine) && slices.ContainsFunc(s.frame.Rows, func(row int) bool { return slices.Contains(mapper.Rows, row) })
		for _, i := range mapper.Pairs {
			busy = s.layEmitted(i, places, inFile) || busy
		}
		p := panel{Box: boxes[number], title: mapper.Name, busy: busy}
		if mapper.Worker != replay.Unknown {
			p.notes = []string{fmt.Sprint("on worker ", mapper.Worker+1), ""}
		}
		s.panels = append(s.panels, p)
		s.layBars(mapper.Unread("record"), p.Box, s.past(replay.Map))
	}
	return places
}

// placePairs puts a combiner's pairs below the others. Once they are partitioned, those that leave stand by reducer.
func (s *Scene) placePairs(pairs []int, box picture.Box, places []picture.Box) {
	order := slices.Clone(pairs)
	if s.past(replay.Partition) {
		partition := func(i int) int {
			if s.script.Pairs[i].Combined > 0 {
				return math.MinInt32
			}
			return s.script.Pairs[i].Reducer
		}
		few.Sort(order, func(a, b int) int { return partition(a) - partition(b) })
	}
	first := slices.IndexFunc(order, s.isCombined)
	for n, i := range order {
		if n == first {
			caption := picture.Note.Write(box.Right()-padding-2, slot(box, n).Y+13, picture.Soft, "after combine").Ending()
			s.labels = append(s.labels, picture.Group(caption).ShownIf(s.reached(s.script.Pairs[pairs[first]].Emitted)))
			box.Y += captionHeight
		}
		places[i] = slot(box, n)
	}
}

// layEmitted reports whether the pair is lit.
func (s *Scene) layEmitted(i int, places, inFile []picture.Box) bool {
	pair := s.script.Pairs[i]
	c := s.pairChip(i, places[i])
	c.badge = fmt.Sprint(pair.Reducer)
	if pair.Reducer == report.AllReducers {
		c.badge = "all"
	}
	if pair.Combined > 0 || !s.reached(pair.Addressed) {
		c.badge = ""
	}
	c.lit = s.during(replay.Map, replay.Combine, replay.Partition) && slices.Contains(s.frame.Pairs, i)
	c.spent = s.reached(cmp.Or(pair.Combined, s.script.LastReducerOf(i).Filled))
	if !s.isCombined(i) {
		s.travel(c, inFile[pair.Rows[0]], pair.Emitted)
		return c.lit
	}
	// Within a mapper there is no room for a wire.
	c.hidden = !s.reached(pair.Emitted)
	if c.hidden {
		c.Y = places[pair.From[0]].Y
	}
	s.chips = append(s.chips, c)
	return c.lit
}

func (s *Scene) layReducers(boxes, inMapper []picture.Box) []map[int]picture.Box {
	var all []map[int]picture.Box
	for number, reducer := range s.script.Reducers {
		groups := [][]int{reducer.Pairs}
		if s.past(replay.Group) {
			groups = reducer.Groups
		}
		places := map[int]picture.Box{}
		for g, group := range groups {
			for _, i := range group {
				place := slot(boxes[number], len(places))
				place.Y += g * groupGap
				places[i] = place
			}
		}
		busy := s.frame.Task == number && s.during(replay.Shuffle, replay.Reduce)
		for _, i := range reducer.Pairs {
			c := s.pairChip(i, places[i])
			c.lit = busy && slices.Contains(s.frame.Pairs, i)
			s.travel(c, inMapper[i], reducer.Filled)
		}
		p := panel{Box: boxes[number], title: reducer.Name, busy: busy}
		if s.reached(reducer.Filled) {
			p.count(reducer.Load, "record")
		}
		s.layBars(s.script.RestOfReducer(number), p.Box, s.reached(reducer.Filled))
		s.panels, all = append(s.panels, p), append(all, places)
	}
	return all
}
