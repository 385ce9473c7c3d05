package scene

import (
	"fmt"
	"slices"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// piece is a split, or a table that stays whole. count is of all its rows, drawn or not.
type piece struct {
	side  spec.Side
	note  string
	rows  []int
	count int64
}

func (p piece) height() int { return panelHeight(len(p.rows) + len(p.rest())) }

func (p piece) rest() []replay.Volume { return replay.Rest(p.count, len(p.rows), "row") }

func (s *Scene) wholeTable(side spec.Side) piece {
	return piece{side, side.String(), s.script.Select(side, replay.WholeTable), s.script.Table(side).Rows}
}

func (s *Scene) pieces() (pieces []piece, heights []int) {
	for _, split := range s.script.Splits {
		note := fmt.Sprint("split ", split.First)
		if split.First == replay.Others {
			note = human.Count(split.Count, "other split")
		}
		pieces = append(pieces, piece{split.Side, note, s.script.Select(split.Side, split.First), split.Rows})
	}
	if s.script.Cached {
		pieces = append(pieces, s.wholeTable(spec.Right))
	}
	for _, p := range pieces {
		heights = append(heights, p.height())
	}
	return pieces, heights
}

// inputHeading does not say "Files" above rows that no file holds just so.
func (s *Scene) inputHeading() string {
	switch {
	case s.script.Left.FilteredRows+s.script.Right.FilteredRows > 0:
		return "Rows kept"
	case !s.script.ReadsFile(spec.Left):
		return "Tables"
	}
	return "Files"
}

// layFiles draws the tables, whole and then in pieces, and returns each row's place.
func (s *Scene) layFiles(pieces []piece, boxes []picture.Box) []picture.Box {
	places, cut := make([]picture.Box, len(s.script.Rows)), s.past(replay.Split)
	lay := func(p piece, box picture.Box, shown bool) {
		s.panels = append(s.panels, panel{Box: box, title: s.script.Name(p.side), notes: []string{p.note}, hidden: !shown})
		s.layBars(p.rest(), box, shown)
		for n, i := range p.rows {
			if shown {
				places[i] = slot(box, n)
			}
		}
	}
	for _, side := range spec.Sides {
		whole := s.wholeTable(side)
		first := slices.IndexFunc(pieces, func(p piece) bool { return p.side == side })
		if first < 0 {
			continue // A program may have one table.
		}
		box := boxes[first]
		box.H = whole.height()
		lay(whole, box, !cut)
	}
	for i, p := range pieces {
		lay(p, boxes[i], cut)
	}
	for i, row := range s.script.Rows {
		c := s.rowChip(i, row.Cells, places[i])
		c.spent = row.Mapped > 0 && s.reached(row.Mapped)
		c.lit = s.script.Calls != nil && s.script.Shuffles && s.during(replay.Broadcast, replay.Map) && slices.Contains(s.frame.Rows, i)
		s.chips = append(s.chips, c)
	}
	return places
}

func (s *Scene) partHeights() (heights []int) {
	for _, part := range s.script.Parts() {
		heights = append(heights, panelHeight(part.Drawn+len(part.Rest())))
	}
	return heights
}

// layOutput draws the parts and their rows. source finds what a row came from inside the task that wrote it.
func (s *Scene) layOutput(parts []picture.Box, source func(task, index int) picture.Box) {
	merged := s.script.Shuffles && !s.script.InParts() && s.past(replay.Output)
	whole := parts[0]
	all := s.script.AllParts()
	whole.H = panelHeight(all.Drawn + len(all.Rest()))
	order := s.script.InFileOrder()
	placed, shown := make([]int, len(parts)), make([]int64, len(parts))
	for i, written := range s.script.Written {
		place := slot(parts[written.Part], placed[written.Part])
		if merged {
			place = slot(whole, slices.Index(order, i))
		}
		placed[written.Part]++
		if s.reached(written.Frame) {
			shown[written.Part]++
		}
		last := len(written.Cells) - 1 // A partner's cells stand at the end.
		s.travel(chip{Box: place, cells: written.Cells, separator: ",", telling: []int{0, last - 1, last}, rows: written.From, key: s.keyOf(written), lit: s.view.Frame == written.Frame},
			source(written.Task, written.Source), written.Frame)
	}
	name, wholeName := s.outputNames()
	for i, part := range s.script.Parts() {
		title := fmt.Sprintf(name, part.Number)
		if part.Number == replay.Others {
			title = "The others"
		}
		if s.hasWrittenAll() {
			shown[i] = part.Rows
		}
		p := panel{Box: parts[i], title: title, hidden: merged}
		// Until then, a sample does not tell how many other rows the task has written.
		if !s.script.IsSample || s.hasWrittenAll() {
			p.count(shown[i], "row")
		}
		s.panels = append(s.panels, p)
		s.layBars(part.Rest(), parts[i], s.hasWrittenAll() && !merged)
	}
	result := panel{Box: whole, title: wholeName, hidden: !merged}
	result.count(all.Rows, "row")
	s.panels = append(s.panels, result)
	s.layBars(all.Rest(), whole, merged)
}

func (s *Scene) hasWrittenAll() bool { return s.past(replay.Reduce) || s.past(replay.Probe) }

func (s *Scene) keyOf(written replay.Written) int {
	if s.script.Shuffles {
		return s.script.Pairs[written.Source].KeyNumber
	}
	return s.script.Rows[written.Source].KeyNumber
}

// outputNames gives the format of a part's title, and the title of all parts merged.
// Rows that go on to another step may never be stored, so they are not called parts.
func (s *Scene) outputNames() (part, whole string) {
	switch {
	case s.script.Calls != nil && !s.script.Shuffles:
		return "part-m-%05d", ""
	case s.script.Calls != nil:
		return "part-r-%05d", ""
	case !s.script.MakesResult() && s.script.MapSide():
		return "Joined from split %d", ""
	case !s.script.MakesResult():
		return "From reducer %d", "Joined rows"
	case s.script.InParts():
		return "part-r-%05d", "Result"
	}
	return "Part %d", "Result"
}

// level makes two columns' boxes equally high, so that each faces its own.
func level(a, b []int) {
	for i := range a {
		a[i] = max(a[i], b[i])
		b[i] = a[i]
	}
}
