package scene

import (
	"slices"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/spec"
)

// captionHeight is the room for the words above a mapper's own rows.
const captionHeight = 20

func (s *Scene) layMapSide() {
	widths := []int{240, 56, 240, 116, 308}
	if s.view.Halved {
		widths = []int{210, 40, 210, 116, 242}
	}
	s.setColumns([]string{s.inputHeading(), "Mappers", "Output"}, widths...)
	if s.during(replay.Probe, replay.Map, replay.Output) {
		s.pan = 1
	}
	pieces, splits := s.pieces()
	var table []int
	if s.script.Cached {
		table = s.script.Select(spec.Right, replay.WholeTable)
	}
	held := len(table) + len(s.restOfTable())
	var mappers []int
	for _, mapper := range s.script.Mappers {
		mappers = append(mappers, panelHeight(held+len(mapper.Rows)+len(mapper.Unread("row")))+captionHeight)
	}
	// The output starts level with the first mapper's own rows, which keeps the wires straight and the space above them free.
	drop := max(held, 2)*rowHeight + captionHeight
	parts := s.partHeights()
	bands := slices.Clone(parts)
	if len(parts) == len(mappers) {
		for i := range bands {
			bands[i] += drop
		}
		level(mappers, bands)
	}
	room := max(stackHeight(splits), stackHeight(mappers), stackHeight(bands))
	outputs := s.stack(2, bands, room)
	for i := range outputs {
		outputs[i].Y, outputs[i].H = outputs[i].Y+drop, parts[i]
	}

	inFile := s.layFiles(pieces, s.stack(0, splits, room))
	inMapper := make([]picture.Box, len(inFile))
	for number, box := range s.stack(1, mappers, room) {
		s.layProbe(number, box, table, inFile, inMapper)
	}
	s.layOutput(outputs, func(_, row int) picture.Box { return inMapper[row] })
	s.layAbsence()
}

func (s *Scene) layProbe(number int, box picture.Box, table []int, inFile, inMapper []picture.Box) {
	mapper := s.script.Mappers[number]
	busy := s.frame.Task == number && s.during(replay.Broadcast, replay.Probe, replay.Map)
	p := panel{Box: box, title: mapper.Name, busy: busy}
	switch {
	case s.script.Calls == nil && s.script.Plan.Condition == nil:
		p.notes = []string{"hash table", ""}
	case s.script.Calls == nil:
		p.notes = []string{"in memory", ""}
	case s.script.Cached:
		p.notes = []string{"given to setup"}
	}
	s.panels = append(s.panels, p)
	send := func(i int, place picture.Box, frame int) {
		c := s.rowChip(i, replay.Sent(s.script.Trace, s.script.Rows[i].Record), place)
		c.lit = busy && s.during(replay.Probe, replay.Map) && slices.Contains(s.frame.Rows, i)
		s.travel(c, inFile[i], frame)
	}
	for n, i := range table {
		send(i, slot(box, n), mapper.Filled)
	}
	held, top := len(table)+len(s.restOfTable()), box
	top.H = panelHeight(held)
	s.layBars(s.restOfTable(), top, s.reached(mapper.Filled))
	s.layBars(mapper.Unread("row"), box, s.hasWrittenAll())
	s.labels = append(s.labels, picture.Note.Write(box.Right()-padding-2, slot(box, held).Y+13, picture.Soft, "rows it reads").Ending())
	box.Y += captionHeight
	for n, i := range mapper.Rows {
		inMapper[i] = slot(box, held+n)
		send(i, inMapper[i], s.script.Rows[i].Mapped)
	}
}

// restOfTable is what is not drawn of a mapper's copy of the right table.
func (s *Scene) restOfTable() []replay.Volume {
	return replay.Rest(s.script.Undrawn(spec.Right), 0, "right row")
}

// layAbsence marks the place where a shuffle and reducers would be.
func (s *Scene) layAbsence() {
	box := picture.Box{X: s.columns[1].Right() + 12, Y: headingHeight, W: s.columns[2].X - s.columns[1].Right() - 24, H: 60}
	if s.view.Narrow {
		box.X, box.W = s.columns[2].X, s.columns[2].W
	}
	shapes := []picture.Shape{picture.Rect(box, 8, picture.None).Stroked(picture.Edge, 1).Dashed()}
	lines := []string{"no shuffle", "no sort", "no reducers"}
	if !s.script.MakesResult() {
		lines = []string{"this join", "needs no", "shuffle"}
	}
	for i, words := range lines {
		shapes = append(shapes, picture.Title.Write(box.X+box.W/2, box.Y+18+i*16, picture.Soft, words).Centred())
	}
	s.labels = append(s.labels, picture.Group(shapes...).ShownIf(s.during(replay.Probe, replay.Map, replay.Output)))
}
