//go:build js

package joinscreen

import (
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
	"mrjoin/web/pool"
)

// How much of a table its preview shows.
const (
	previewRows    = 5
	previewColumns = 60
)

func (s *Screen) tables() ui.Node {
	empty := !s.Slots[spec.Left].Filled() && !s.Slots[spec.Right].Filled()
	swap := ui.Disabled(ui.Button("swap", "⇄", s.Swap), empty).Attr("aria-label", "Swap the tables").Attr("title", "Swap the tables")
	return ui.El("div", "tables", s.zone(spec.Left), ui.TestID(swap, "swap"), s.zone(spec.Right))
}

func (s *Screen) zone(side spec.Side) ui.Node {
	slot := &s.Slots[side]
	class, label, look := "zone "+side.String(), "Choose a file", "whole-zone"
	if slot.Filled() {
		class, label, look = class+" filled", "Replace", "small"
	}
	if s.hovered[side] {
		class += " hovered"
	}
	picker := s.filePicker(label, look, func(input ui.Element) {
		ui.TestID(input.Attr("multiple", true).Attr("aria-label", label+": "+side.String()+" table"), side.String()+"-file")
	}, func(picked []pool.Picked) { s.take(side, picked) })

	zone := ui.El("section", class,
		ui.El("div", "zone-head",
			ui.Say("h2", "side-tag", sideName(side)+" table"),
			ui.If(slot.Filled(), func() ui.Node {
				return ui.El("p", "file-name", ui.Say("strong", "", slot.Table.Name), ui.Say("span", "fine", fileFacts(slot)))
			}),
			ui.If(!slot.Filled(), func() ui.Node {
				return ui.El("div", "invitation",
					ui.Say("p", "", [2]string{"Drop your main table here", "Drop the table to look up in"}[side]),
					ui.Say("p", "fine", "CSV, TSV, Excel or gzip"))
			})),
		ui.El("div", "row zone-actions", picker, s.otherWaysIn(side)),
		ui.If(s.pasting[side], func() ui.Node { return s.pasteBox(side) }),
		ui.If(slot.Filled(), func() ui.Node { return s.preview(side) }),
	).Attr("data-side", side.String())
	ui.On(zone, "dragenter", func(app.Event) { s.hovered[side], s.hovered[side.Other()] = true, false })
	ui.On(zone, "dragleave", func(e app.Event) {
		if to := e.Get("relatedTarget"); !to.Truthy() || !to.Call("closest", "[data-side]").Truthy() {
			s.hovered[side] = false
		}
	})
	return ui.TestID(zone, side.String()+"-zone")
}

func fileFacts(slot *workspace.Slot) string {
	var facts []string
	if n := len(slot.Table.Files); n > 1 {
		facts = append(facts, human.Count(n, "file"))
	}
	if slot.Size > 0 {
		facts = append(facts, human.Size(slot.Size))
	}
	if slot.Readable() {
		facts = append(facts, human.Count(len(slot.Preview.Columns), "column"))
	}
	return strings.Join(facts, " · ")
}

func (s *Screen) otherWaysIn(side spec.Side) ui.Node {
	if s.Slots[side].Filled() {
		add := s.filePicker("Add files", "quiet small", func(input ui.Element) { input.Attr("multiple", true) }, func(picked []pool.Picked) {
			table, size := s.store.Table(picked, s.host.NewName)
			s.Append(side, table.Files, size)
		})
		return ui.El("div", "row", add.Attr("title", "More files with the same columns"), ui.Button("quiet small", "Remove", func() { s.Clear(side) }))
	}
	folder := s.filePicker("A folder", "quiet small", func(input ui.Element) { input.Attr("webkitdirectory", "true") },
		func(picked []pool.Picked) { s.put(side, picked) })
	return ui.El("span", "row", folder, ui.Button("quiet small", "Paste cells", func() {
		s.pasting[side], s.reveal = !s.pasting[side], "[data-side="+side.String()+"] textarea"
	}))
}

func (s *Screen) pasteBox(side spec.Side) ui.Node {
	box := ui.El("textarea", "").Attr("rows", 3).Attr("placeholder", "Copy cells in your spreadsheet, then paste them here")
	ui.On(box, "paste", func(e app.Event) {
		e.PreventDefault()
		data := func(kind string) string { return e.Get("clipboardData").Call("getData", kind).String() }
		s.putPasted(side, data("text/plain"), strings.Contains(data("text/html"), "<table"))
	})
	ui.OnChange(box, func(text string) { s.putPasted(side, text, false) })
	return ui.El("div", "paste-box", ui.Field("Cells, with their header row", box))
}

func (s *Screen) preview(side spec.Side) ui.Node {
	slot := &s.Slots[side]
	p := slot.Preview
	if p == nil {
		return ui.Say("p", "fine reading-wait", "Reading…").Attr("role", "status")
	}
	columns := p.Columns[:min(len(p.Columns), previewColumns)]
	class := func(column int) string {
		if slices.ContainsFunc(s.Options.On, func(pair spec.KeyPair) bool { return slot.Column(pair.Of(side)) == column }) {
			return "key"
		}
		return ""
	}
	table := func() ui.Node {
		head := ui.El("tr", "", ui.Each(columns, func(i int, c engine.Column) ui.Node { return headerCell(class(i), c.Name) })...)
		rows := ui.Each(p.Rows[:min(len(p.Rows), previewRows)], func(_ int, cells []string) ui.Node {
			return ui.El("tr", "", ui.Each(columns, func(i int, _ engine.Column) ui.Node { return ui.Say("td", class(i), human.Clip(cells[i], 80)) })...)
		})
		return ui.El("div", "sheet", ui.El("table", "", ui.El("thead", "", head), ui.El("tbody", "", rows...))).
			Attr("tabindex", 0).Attr("role", "group").Attr("aria-label", "First rows of the "+side.String()+" table")
	}
	return ui.TestID(ui.El("div", "stack tight preview",
		subfolders(side, slot.Table),
		ui.If(len(p.SkippedText) > 0, func() ui.Node { return s.skippedLines(side, p) }),
		ui.If(len(columns) > 0, table),
		ui.If(len(columns) == 0, func() ui.Node {
			return ui.Say("p", "unreadable", "This file cannot be read as it is. The message below says why.")
		}),
		s.headerQuestion(side, p),
		ui.If(!slot.IsResult(), func() ui.Node { return s.reading(side) }),
		ui.If(slot.IsResult(), func() ui.Node { return ui.Say("p", "fine", "The result of the last join, cell for cell.") }),
	), side.String()+"-preview")
}

func subfolders(side spec.Side, table engine.Table) ui.Node {
	note := table.SubfolderNote()
	return ui.If(note != "", func() ui.Node {
		return ui.TestID(ui.Say("p", "notice warn compact", note), side.String()+"-subfolders")
	})
}

func headerCell(class, name string) ui.Element {
	if strings.TrimSpace(name) == "" {
		class, name = class+" soft", "(no name)"
	}
	return ui.Say("th", class, human.Clip(name, 80)).Attr("scope", "col")
}
