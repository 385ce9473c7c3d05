package match

import (
	"strings"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
)

// log notes what the joiner does with traced rows, as it does it.
type log struct {
	ways []*task.Way
	byID map[uint64]*task.Way
}

func (l *log) way(id uint64) *task.Way {
	if l.byID[id] == nil {
		if l.byID == nil {
			l.byID = map[uint64]*task.Way{}
		}
		l.byID[id] = &task.Way{ID: id}
		l.ways = append(l.ways, l.byID[id])
	}
	return l.byID[id]
}

func (l *log) logPair(left, right Row, output []byte) {
	for side, row := range [2]Row{left, right} {
		if row.ID == 0 {
			continue
		}
		way := l.way(row.ID)
		way.Matched = true
		way.Met++
		if meeting := note(way, output); meeting != nil {
			partner := [2]Row{right, left}[side]
			meeting.Partner, meeting.PartnerCells = int64(partner.ID), shownCells(partner.ValueIn(partner.Buf))
			if side == 0 {
				meeting.PartnerCells = meeting.PartnerCells[1:] // A right value starts with a comma.
			}
		}
	}
}

func (l *log) logAlone(row Row, output []byte) {
	if meeting := note(l.way(row.ID), output); meeting != nil {
		meeting.Alone = true
	}
}

// note counts a meeting, and returns it if there is room to keep it.
func note(way *task.Way, output []byte) *report.Meeting {
	if output != nil {
		way.Wrote++
	}
	if len(way.Meetings) == report.MaxMeetings {
		return nil
	}
	var meeting report.Meeting
	if output != nil {
		meeting.Output = shownCells(output)
	}
	way.Meetings = append(way.Meetings, meeting)
	return &way.Meetings[len(way.Meetings)-1]
}

// shownCells cuts long cells short, as the trace may hold one right row many times over.
func shownCells(row []byte) []string {
	const longest = 4 << 10
	cells := scan.Strings(row)
	for i, cell := range cells {
		if len(cell) > longest {
			cells[i] = strings.ToValidUTF8(cell[:longest], "") + "…"
		}
	}
	return cells
}
