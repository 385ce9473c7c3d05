package match

import (
	"strings"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// History is what happened to a traced row in one task. A meeting's Partner is still an ID, or 0.
type History struct {
	ID         uint64
	Matched    bool
	Met, Wrote int64
	Meetings   []report.Meeting
}

// log notes what the joiner does with traced rows, as it does it.
type log struct {
	histories []*History
	byID      map[uint64]*History
}

func (l *log) history(id uint64) *History {
	if l.byID[id] == nil {
		if l.byID == nil {
			l.byID = map[uint64]*History{}
		}
		l.byID[id] = &History{ID: id}
		l.histories = append(l.histories, l.byID[id])
	}
	return l.byID[id]
}

func (l *log) logPair(left, right Row, output []byte) {
	for side, row := range [2]Row{left, right} {
		if row.ID == 0 {
			continue
		}
		history := l.history(row.ID)
		history.Matched = true
		history.Met++
		if meeting := note(history, output); meeting != nil {
			partner := [2]Row{right, left}[side]
			meeting.Partner = int64(partner.ID)
			meeting.PartnerCells = shownCells(partner.ValueIn(partner.Buf))
			if side == 0 {
				meeting.PartnerCells = meeting.PartnerCells[1:] // A right value starts with a comma.
			}
		}
	}
}

func (l *log) logAlone(row Row, output []byte) {
	if meeting := note(l.history(row.ID), output); meeting != nil {
		meeting.Alone = true
	}
}

// note counts a meeting, and returns it if there is room to keep it.
func note(history *History, output []byte) *report.Meeting {
	if output != nil {
		history.Wrote++
	}
	if len(history.Meetings) == report.MaxMeetings {
		return nil
	}
	var meeting report.Meeting
	if output != nil {
		meeting.Output = shownCells(output)
	}
	history.Meetings = append(history.Meetings, meeting)
	return &history.Meetings[len(history.Meetings)-1]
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
