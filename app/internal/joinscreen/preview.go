//go:build js

package joinscreen

import (
	"slices"
	"strings"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// How much of a table its preview shows.
const (
	previewRows    = 5
	previewColumns = 60
)

// source is a table, or one of its files, and what its head looks like.
type source struct {
	*engine.Preview
	table *workspace.Table
	place int
	side  spec.Side
	// member is "" for the whole table.
	member string
}

func (s *Screen) reread(src source, edit func(*spec.Reading)) { s.Reread(src.place, src.member, edit) }

func (s *Screen) preview(place int) ui.Node {
	_, side := workspace.Locate(place)
	src := source{table: s.Plan.Places[place], place: place, side: side, member: s.shownMember(place)}
	look := s.LookAt(place, src.member)
	src.Preview = look.Preview
	note := src.table.SubfolderNote()
	return ui.TestID(ui.El("div", "stack tight preview",
		ui.If(note != "", func() ui.Node {
			return ui.TestID(ui.Say("p", "notice warn compact", note), side.String()+"-subfolders")
		}),
		ui.If(len(src.table.Files) > 1, func() ui.Node { return s.members(src) }),
		ui.If(src.Preview == nil, func() ui.Node { return ui.Say("p", "fine reading-wait", "Reading…").Attr("role", "status") }),
		ui.If(src.Preview != nil, func() ui.Node {
			return ui.El("div", "stack tight",
				ui.If(len(src.Notes) > 0, func() ui.Node {
					return ui.TestID(ui.Say("p", "notice warn compact", strings.Join(src.Notes, " ")), side.String()+"-files-left-out")
				}),
				ui.If(len(src.SkippedText) > 0, func() ui.Node { return s.skippedLines(src) }),
				ui.If(len(src.Columns) > 0, func() ui.Node { return s.firstRows(src) }),
				s.headerQuestion(src),
				s.reportNotices(src),
				ui.If(src.Fault != nil && !look.Stale, func() ui.Node { return s.trouble(src) }),
				s.reading(src))
		}),
	), side.String()+"-preview")
}

// trouble is a table's own message. It gives way to the same one from a run.
func (s *Screen) trouble(src source) ui.Node {
	isCurrent := func() bool {
		return s.Plan.Places[src.place] == src.table && (s.Failure == nil || s.Failure.Message() != src.Fault.Message())
	}
	return ui.While(isCurrent, func() ui.Node {
		return failureNotice(src.Fault, "There is trouble in this file", func(remedy fault.Remedy) { s.Mend(src.place, src.member, remedy) })
	})
}

func (s *Screen) firstRows(src source) ui.Node {
	columns := src.Columns[:min(len(src.Columns), previewColumns)]
	buttons, keys := s.keyButtons(src.side, columns, "head"), s.keyColumns(src.side)
	class := func(column int) string {
		if slices.Contains(keys, column) {
			return "key"
		}
		return ""
	}
	head := ui.El("tr", "", ui.Each(buttons, func(i int, button ui.Node) ui.Node { return ui.El("th", class(i), button).Attr("scope", "col") })...)
	rows := ui.Each(src.Rows[:min(len(src.Rows), previewRows)], func(_ int, cells []string) ui.Node {
		return ui.El("tr", "", ui.Each(columns, func(i int, _ engine.Column) ui.Node {
			return ui.Say("td", class(i), human.Clip(src.Show(i, cells[i]), 80))
		})...)
	})
	return ui.El("div", "sheet", ui.El("table", "", ui.El("thead", "", head), ui.El("tbody", "", rows...))).
		Attr("tabindex", 0).Attr("role", "group").Attr("aria-label", "First rows of the "+src.side.String()+" table")
}

// keyButtons make a column the key. The keyboard has the lists below for that, and is spared a stop at each.
func (s *Screen) keyButtons(side spec.Side, columns []engine.Column, class string) []ui.Node {
	number, keys := s.Editing, s.keyColumns(side)
	return ui.Each(columns[:min(len(columns), previewColumns)], func(i int, column engine.Column) ui.Node {
		button := ui.Button(class, columnName(column), func() { s.PickKeyColumn(number, side, column.Ref) })
		return button.Attr("aria-pressed", slices.Contains(keys, i)).Attr("tabindex", -1).Attr("title", "Match on this column")
	})
}

func (s *Screen) keyColumns(side spec.Side) (columns []int) {
	for _, pair := range s.edited().Pairs {
		for _, ref := range pair.Of(side) {
			columns = append(columns, s.edited().Tables[side].Index(ref))
		}
	}
	return columns
}

// columnsOf lists the columns of a side of the join that is edited. While a table is read again, they are the last known.
func (s *Screen) columnsOf(side spec.Side) []engine.Column {
	if heading := s.edited().Tables[side]; heading != nil {
		return heading.Columns
	}
	if place := workspace.PlaceOf(s.Editing, side); place >= 0 {
		if p := s.LookAt(place, "").Preview; p != nil && len(p.Columns) > 0 {
			return p.Columns
		}
	}
	return nil
}

func columnName(column engine.Column) string {
	if strings.TrimSpace(column.Name) == "" {
		return "(no name)"
	}
	return human.Clip(column.Name, 80)
}
