// Package scene lays out one frame of a replay. Every frame has the same
// shapes in the same order, and only their places and visibility differ, so
// the browser can animate from any frame to any other.
package scene

import (
	"slices"
	"strings"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

const (
	headingHeight = 28
	titleHeight   = 25
	chipHeight    = 20
	rowHeight     = 23
	padding       = 6
	panelGap      = 10
	groupGap      = 7

	// A chip's text starts after its key's mark.
	textStart, textEnd = 20, 5

	// A narrow screen shows two columns at a time and pans with the rows.
	narrowColumn, narrowGap = 186, 22
)

// View is what to show of a script.
type View struct {
	Frame int
	// Followed lists the rows whose way stands out.
	Followed []int
	// Narrow is for a phone, and Halved for a picture that has another beside it.
	Narrow, Halved bool
}

// Scene is a frame, laid out.
type Scene struct {
	script *replay.Script
	view   View
	frame  replay.Frame

	columns []picture.Box
	height  int
	// pan is the leftmost column on a narrow screen.
	pan     int
	panels  []panel
	chips   []chip
	wires   []wire
	bars    []bar
	ribbons []ribbon
	labels  []picture.Shape
}

// panel is a file, a split, a task or a part of the output.
type panel struct {
	picture.Box
	title string
	// notes has ever shorter ones, of which the first is drawn that leaves the title whole.
	notes        []string
	hidden, busy bool
}

func (p *panel) count(count int64, noun string) {
	p.notes = []string{human.Count(count, noun), human.Number(count), ""}
}

// chip is a row at one station of its way.
type chip struct {
	picture.Box
	cells     []string
	separator string
	// telling lists the cells to show if there are too many for all.
	telling []int
	// badge names the reducer that it is addressed to.
	badge string
	// rows are the input rows that it stands for.
	rows []int
	// key is its key's number, and round says that it is a row of the right table.
	key                int
	round              bool
	hidden, lit, spent bool
}

// wire is the way between two chips.
type wire struct {
	from, to    picture.Box
	rows        []int
	key         int
	hidden, lit bool
}

// New lays out a view of a script.
func New(script *replay.Script, view View) *Scene {
	s := &Scene{script: script, view: view, frame: script.Frames[view.Frame]}
	if script.Shuffles {
		s.layReduceSide()
	} else {
		s.layMapSide()
	}
	for _, p := range s.panels {
		s.height = max(s.height, p.Bottom())
	}
	return s
}

// setColumns takes the columns' widths with the gaps between them.
func (s *Scene) setColumns(headings []string, widths ...int) {
	x := 0
	for i, width := range widths {
		if s.view.Narrow {
			width = [2]int{narrowColumn, narrowGap}[i%2]
		}
		if i%2 == 0 {
			s.columns = append(s.columns, picture.Box{X: x, W: width})
			s.labels = append(s.labels, picture.Heading.Write(x+2, 15, picture.Ink, headings[i/2]))
		}
		x += width
	}
}

// fitting widens a column, within bounds, for the longest of its rows.
func fitting(width int, rows ...[]string) int {
	const widest = 240
	for _, cells := range rows {
		width = max(width, min(picture.Data.Width(strings.Join(cells, ","))+textStart+textEnd+2*padding, widest))
	}
	return width
}

func (s *Scene) reached(frame int) bool { return s.view.Frame >= frame }

func (s *Scene) past(phase replay.Phase) bool { return s.reached(s.script.End(phase)) }

// during reports whether the frame belongs to one of the phases.
func (s *Scene) during(phases ...replay.Phase) bool { return slices.Contains(phases, s.frame.Phase) }

// rowChip is an input row with some of its cells.
func (s *Scene) rowChip(i int, cells []string, place picture.Box) chip {
	row := s.script.Rows[i]
	c := chip{Box: place, cells: cells, separator: ",", telling: []int{0, 1}, rows: []int{i}, key: row.KeyNumber, round: row.Side == spec.Right}
	if key := s.script.Trace.KeyColumns[row.Side]; len(cells) == len(row.Cells) && slices.ContainsFunc(key, func(column int) bool { return column > 1 }) {
		c.telling = append([]int{0}, key...)
	}
	return c
}

func panelHeight(rows int) int {
	return titleHeight + rows*rowHeight + padding - (rowHeight - chipHeight)
}

func stackHeight(heights []int) int {
	total := (len(heights) - 1) * panelGap
	for _, height := range heights {
		total += height
	}
	return total
}

// stack puts boxes down a column, further apart if that helps to fill the room.
func (s *Scene) stack(column int, heights []int, room int) []picture.Box {
	const widestGap = 40
	gap := min(panelGap+max(room-stackHeight(heights), 0)/max(len(heights)-1, 1), widestGap)
	boxes, y := make([]picture.Box, len(heights)), headingHeight
	for i, height := range heights {
		boxes[i] = picture.Box{X: s.columns[column].X, Y: y, W: s.columns[column].W, H: height}
		y += height + gap
	}
	return boxes
}

// slot is the place of a panel's nth chip.
func slot(in picture.Box, n int) picture.Box {
	return picture.Box{X: in.X + padding, Y: in.Y + titleHeight + n*rowHeight, W: in.W - 2*padding, H: chipHeight}
}

// travel adds a chip that waits unseen at its source until a frame, and the wire that it leaves behind.
func (s *Scene) travel(c chip, from picture.Box, frame int) {
	c.hidden = !s.reached(frame)
	s.wires = append(s.wires, wire{from: from, to: c.Box, rows: c.rows, key: c.key, hidden: c.hidden, lit: s.view.Frame == frame})
	if c.hidden {
		c.X, c.Y = from.X, from.Y
	}
	s.chips = append(s.chips, c)
}
