package scene

import (
	"fmt"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/spec"
)

// captionHeight is the room for the words above a mapper's own rows.
const captionHeight = 20

func (s *Scene) layMapSide() {
	s.setColumns([]string{"Files", "Mappers", "Output"}, 240, 56, 240, 114, 310)
	if s.frame.Phase == replay.Probe || s.frame.Phase == replay.Output {
		s.pan = 1
	}
	pieces, splits := s.pieces()
	table := s.script.Select(spec.Right, replay.WholeTable)
	var mappers []int
	for _, mapper := range s.script.Mappers {
		mappers = append(mappers, panelHeight(len(table)+len(mapper.Rows))+captionHeight)
	}
	parts := s.partHeights(len(pieces) - 1)
	facing := len(parts) == len(mappers)
	if facing {
		level(mappers, parts)
	}
	room := max(stackHeight(splits), stackHeight(mappers), stackHeight(parts))

	inFile := s.layFiles(pieces, s.stack(0, splits, room))
	inMapper := make([]picture.Box, len(inFile))
	for number, box := range s.stack(1, mappers, room) {
		s.layProbe(number, box, table, inFile, inMapper)
	}
	s.layOutput(s.stack(2, parts, room), func(_, row int) picture.Box { return inMapper[row] })
	s.layAbsence()
}

func (s *Scene) layProbe(number int, box picture.Box, table []int, inFile, inMapper []picture.Box) {
	mapper := s.script.Mappers[number]
	busy := s.frame.Task == number && (s.frame.Phase == replay.Broadcast || s.frame.Phase == replay.Probe)
	s.panels = append(s.panels, panel{Box: box, title: fmt.Sprint("Mapper ", number), note: "hash table", busy: busy})
	send := func(i int, place picture.Box, frame int) {
		s.travel(chip{Box: place, cells: s.script.Rows[i].Cells, separator: ",", rows: []int{i}, lit: busy && s.about(i, replay.Probe)}, inFile[i], frame)
	}
	for n, i := range table {
		send(i, slot(box, n), mapper.Filled)
	}
	s.labels = append(s.labels, picture.Note.Write(box.Right()-padding-2, slot(box, len(table)).Y+13, picture.Soft, "rows it reads").Ending())
	box.Y += captionHeight
	for n, i := range mapper.Rows {
		inMapper[i] = slot(box, len(table)+n)
		send(i, inMapper[i], s.script.Rows[i].Mapped)
	}
}

// layAbsence marks the place where a shuffle and reducers would be.
func (s *Scene) layAbsence() {
	middle := (s.columns[1].Right() + s.columns[2].X) / 2
	if s.view.Narrow {
		s.labels = append(s.labels, picture.Note.Write(s.columns[2].X-narrowGap, 15, picture.Soft, "no shuffle →").Ending())
		return
	}
	box := picture.Box{X: middle - 45, Y: headingHeight, W: 90, H: 72}
	s.labels = append(s.labels, picture.Rect(box, 8, picture.None).Stroked(picture.Edge, 1).Dashed(),
		picture.Heading.Write(middle, 15, picture.Soft, "Shuffle").Centred().With("text-decoration", "line-through"))
	for i, words := range []string{"no shuffle", "no sort", "no reducers"} {
		s.labels = append(s.labels, picture.Note.Write(middle, box.Y+22+i*18, picture.Soft, words).Centred())
	}
}
