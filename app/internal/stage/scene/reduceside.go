package scene

import (
	"cmp"
	"fmt"
	"slices"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
)

func (s *Scene) layReduceSide() {
	var read, written [][]string
	for _, row := range s.script.Rows {
		read = append(read, row.Cells)
	}
	for _, row := range s.script.Written {
		written = append(written, row.Cells)
	}
	plain := fitting(190, read...)
	s.setColumns([]string{s.inputHeading(), "Mappers", "Reducers", "Output"}, plain, 34, plain+16, 106, plain+4, 34, fitting(196, written...))
	switch s.frame.Phase {
	case replay.Partition, replay.Shuffle, replay.Group:
		s.pan = 1
	case replay.Reduce, replay.Output:
		s.pan = 2
	}
	if !s.view.Narrow {
		s.labels = append(s.labels, picture.Note.Write((s.columns[1].Right()+s.columns[2].X)/2, 15, picture.Soft, "shuffle →").Centred())
	}
	pieces, splits := s.pieces()
	var reducers []int
	for _, reducer := range s.script.Reducers {
		reducers = append(reducers, panelHeight(len(reducer.Rows))+max(len(reducer.Groups)-1, 0)*groupGap)
	}
	level(reducers, s.partHeights(len(reducers)))
	room := max(stackHeight(splits), stackHeight(reducers))

	inFile := s.layFiles(pieces, s.stack(0, splits, room))
	inMapper := s.layMappers(s.stack(1, splits, room), inFile)
	first := len(s.panels)
	inReducer := s.layReducers(s.stack(2, reducers, room), inMapper)
	s.layOutput(s.stack(3, reducers, room), func(task, row int) picture.Box { return inReducer[task][row] })
	s.concealLoads(first, room)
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

func (s *Scene) tagged(i int, place picture.Box) chip {
	row := s.script.Rows[i]
	return chip{Box: place, cells: []string{cmp.Or(row.Key, "∅"), replay.Value(s.script.Trace, row.Record)}, separator: " ", rows: []int{i}}
}

func (s *Scene) layMappers(boxes, inFile []picture.Box) []picture.Box {
	places := make([]picture.Box, len(s.script.Rows))
	for number, mapper := range s.script.Mappers {
		order := slices.Clone(mapper.Rows)
		if s.past(replay.Partition) {
			slices.SortStableFunc(order, func(a, b int) int { return s.script.Rows[a].Reducer - s.script.Rows[b].Reducer })
		}
		busy := false
		for _, i := range mapper.Rows {
			row := s.script.Rows[i]
			places[i] = slot(boxes[number], slices.Index(order, i))
			c, last := s.tagged(i, places[i]), row.Reducer
			c.badge = fmt.Sprint(row.Reducer)
			if row.Reducer == report.AllReducers {
				c.badge, last = "all", len(s.script.Reducers)-1
			}
			if !s.reached(row.Addressed) {
				c.badge = ""
			}
			c.lit, c.spent = s.about(i, replay.Map, replay.Partition), s.reached(s.script.Reducers[last].Filled)
			busy = busy || c.lit
			s.travel(c, inFile[i], row.Mapped)
		}
		s.panels = append(s.panels, panel{Box: boxes[number], title: fmt.Sprint("Mapper ", number), note: fmt.Sprint("on worker ", mapper.Worker+1), busy: busy})
	}
	return places
}

func (s *Scene) layReducers(boxes, inMapper []picture.Box) []map[int]picture.Box {
	var all []map[int]picture.Box
	for number, reducer := range s.script.Reducers {
		groups := [][]int{reducer.Rows}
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
		busy := s.frame.Task == number && (s.frame.Phase == replay.Shuffle || s.frame.Phase == replay.Reduce)
		for _, i := range reducer.Rows {
			c := s.tagged(i, places[i])
			c.lit = busy && s.about(i, replay.Reduce)
			s.travel(c, inMapper[i], reducer.Filled)
		}
		p := panel{Box: boxes[number], title: fmt.Sprint("Reducer ", number), busy: busy}
		if s.reached(reducer.Filled) {
			p.note = human.Count(len(reducer.Rows), "record")
		}
		s.panels, all = append(s.panels, p), append(all, places)
	}
	return all
}
