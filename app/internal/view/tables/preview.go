//go:build js

package tables

import (
	"slices"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/workbench"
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
	bench *workbench.Workbench
	table *document.Table
	place document.ID
	side  spec.Side
	// member is "" for the whole table.
	member string
}

func (src source) reread(edit func(*spec.Reading)) {
	src.bench.Change(func(d *document.Document) { d.Reread(src.place, src.member, edit) })
}

func (v *View) preview(rows plan.Rows, side spec.Side) ui.Node {
	b := rows.Branch
	src := source{bench: v.bench, table: b.Table, place: b.ID, side: side, member: v.shownMember(b.Table)}
	look := v.bench.Questions.Look(v.bench.Document(), b.ID, src.member)
	src.Preview = look.Preview
	note := src.table.SubfolderNote()
	// The grid has the rows of a table that is alone, and steps may have made others of them.
	showsRows := src.member != "" || !v.bench.OpensUnasked() && (rows.IsAsRead() || rows.Heading() == nil)
	return ui.TestID(ui.El("div", "stack tight preview",
		ui.If(note != "", func() ui.Node {
			return ui.TestID(ui.Say("p", "notice warn compact", note), side.String()+"-subfolders")
		}),
		ui.If(len(src.table.Files) > 1, func() ui.Node { return v.members(src) }),
		ui.If(src.Preview == nil, func() ui.Node { return ui.Say("p", "fine reading-wait", "Reading…").Attr("role", "status") }),
		ui.If(src.Preview != nil, func() ui.Node {
			return ui.El("div", "stack tight",
				ui.If(len(src.Notes) > 0, func() ui.Node {
					return ui.TestID(ui.Say("p", "notice warn compact", strings.Join(src.Notes, " ")), side.String()+"-files-left-out")
				}),
				ui.If(len(src.SkippedText) > 0, src.skippedLines),
				ui.If(len(src.Columns) > 0 && showsRows, func() ui.Node { return v.firstRows(src) }),
				ui.If(!showsRows && !v.bench.IsAlone(), func() ui.Node { return v.madeColumns(side) }),
				src.headerQuestion(),
				src.reportNotices(),
				ui.If(src.Fault != nil && !look.Stale, src.trouble),
				src.reading())
		}),
	), side.String()+"-preview")
}

// trouble is a table's own message. It gives way to the same one from a run.
func (src source) trouble() ui.Node {
	bench := src.bench
	isCurrent := func() bool {
		return bench.Document().Branch(src.place).Table == src.table && (bench.Failure == nil || bench.Failure.Message() != src.Fault.Message())
	}
	return ui.While(isCurrent, func() ui.Node {
		return kit.FailureNotice(src.Fault, "There is trouble in this file", func(remedy fault.Remedy) { bench.Mend(src.place, src.member, remedy) })
	})
}

func (v *View) firstRows(src source) ui.Node {
	columns := src.Columns[:min(len(src.Columns), previewColumns)]
	class := func(column engine.Column) string {
		if v.isKey(src.side, column) {
			return "key"
		}
		return ""
	}
	head := ui.El("tr", "", ui.Each(columns, func(_ int, column engine.Column) ui.Node {
		return ui.El("th", class(column), v.keyButton("head", src.side, column)).Attr("scope", "col")
	})...)
	classes := lists.Map(columns, class)
	rows := ui.Each(src.Rows[:min(len(src.Rows), previewRows)], func(_ int, cells []string) ui.Node {
		return ui.El("tr", "", ui.Each(classes, func(i int, class string) ui.Node {
			return ui.Say("td", class, human.Clip(src.Show(i, cells[i]), 80))
		})...)
	})
	return ui.El("div", "sheet", ui.El("table", "", ui.El("thead", "", head), ui.El("tbody", "", rows...))).
		Attr("tabindex", 0).Attr("role", "group").Attr("aria-label", "First rows of the "+src.side.String()+" table")
}

// madeColumns stands for rows that steps make, and that no file has.
func (v *View) madeColumns(side spec.Side) ui.Node {
	rows, columns := v.bench.Edited().Input(side), v.bench.Edited().Columns(side)
	buttons := ui.Each(columns[:min(len(columns), previewColumns)], func(_ int, column engine.Column) ui.Node { return v.keyButton("small", side, column) })
	return ui.El("div", "stack tight",
		ui.Say("p", "fine", "These are its columns after "+human.Count(len(rows.Steps()), "step")+". Click one to make it the key."),
		ui.El("div", "row chips", buttons...))
}

// keyButton makes a column the key. The keyboard has the lists below for that, and is spared a stop at each.
func (v *View) keyButton(class string, side spec.Side, column engine.Column) ui.Node {
	button := ui.Button(class, kit.ColumnName(column), func() { v.bench.Change(v.bench.Edited().PickColumn(side, column.Ref)) })
	return button.Attr("aria-pressed", v.isKey(side, column)).Attr("tabindex", -1).Attr("title", "Match on this column")
}

func (v *View) isKey(side spec.Side, column engine.Column) bool {
	join := v.bench.Edited()
	isColumn := func(ref string) bool { return join.In[side] != nil && key.SameColumn(join.In[side], ref, column.Ref) }
	return slices.ContainsFunc(join.Key.Pairs(), func(pair key.Pair) bool { return slices.ContainsFunc(pair.Of(side), isColumn) })
}
