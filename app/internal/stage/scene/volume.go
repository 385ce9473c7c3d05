package scene

import (
	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
)

// bar stands for the rows of a panel that are not drawn.
type bar struct {
	picture.Box
	replay.Volume
	hidden bool
}

// ribbon is the way of so many records that are not drawn.
type ribbon struct {
	from, to picture.Point
	count    int64
	key      int
	hidden   bool
}

// layBars puts volumes at the foot of a panel.
func (s *Scene) layBars(volumes []replay.Volume, in picture.Box, shown bool) {
	for n, volume := range volumes {
		s.bars = append(s.bars, bar{footSlot(in, len(volumes)-1-n), volume, !shown})
	}
}

// footSlot is slot, counted from the foot.
func footSlot(in picture.Box, n int) picture.Box {
	place := slot(in, 0)
	place.Y = in.Bottom() - padding - chipHeight - n*rowHeight
	return place
}

// layShuffledVolume leads all ribbons through one point, as a sample tells what each task sent or got, but not to whom.
func (s *Scene) layShuffledVolume(mappers, reducers []picture.Box) {
	last := reducers[len(reducers)-1]
	hub := picture.Point{X: (s.columns[1].Right() + s.columns[2].X) / 2, Y: (headingHeight + last.Bottom()) / 2}
	for number, mapper := range s.script.Mappers {
		for _, volume := range mapper.Unread("record") {
			from := footSlot(mappers[number], 0)
			s.ribbons = append(s.ribbons, ribbon{picture.Point{X: from.Right(), Y: from.Y + chipHeight/2}, hub, volume.Count, replay.NoKey,
				!s.reached(s.script.Reducers[0].Filled)})
		}
	}
	for number, reducer := range s.script.Reducers {
		rest := s.script.RestOfReducer(number)
		for n, volume := range rest {
			to := footSlot(reducers[number], len(rest)-1-n)
			s.ribbons = append(s.ribbons, ribbon{hub, picture.Point{X: to.X, Y: to.Y + chipHeight/2}, volume.Count, volume.KeyNumber, !s.reached(reducer.Filled)})
		}
	}
}

// share scales a count to a length, on which all the rows that the join took or made would just fit.
func (s *Scene) share(count int64, length int) int {
	j := s.script.Join
	all := max(j.Left.Rows+j.Right.Rows, j.Counters.ReduceInputRecords, j.JoinedRows, 1)
	return int(count * int64(length) / all)
}

func (s *Scene) drawRibbon(r ribbon) picture.Shape {
	width := 2 + s.share(r.count, chipHeight-2)
	return picture.Curve(r.from, r.to, picture.KeyPaint(r.key), float64(width)).With("stroke-opacity", 0.2).ShownIf(!r.hidden)
}

func (s *Scene) drawBar(b bar) picture.Shape {
	paint, filled, start := picture.KeyPaint(b.KeyNumber), b.Box, b.X+padding
	filled.W = max(s.share(b.Count, b.W), 2)
	shapes := []picture.Shape{picture.Rect(filled, 3, paint).With("fill-opacity", 0.28), picture.Rect(b.Box, 3, picture.None).Stroked(paint, 0.75).Dashed()}
	if b.KeyNumber != replay.NoKey {
		shapes = append(shapes, picture.KeyMark(b.KeyNumber, picture.Point{X: b.X + 11, Y: b.Y + chipHeight/2}))
		start = b.X + textStart
	}
	shapes = append(shapes, picture.Note.Write(start, b.Y+14, picture.Ink, b.Label))
	shape := picture.Group(shapes...)
	shape.Class = "volume"
	return shape.ShownIf(!b.hidden)
}
