//go:build js

package joinscreen

import (
	"slices"
	"strings"
	"syscall/js"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
	"mrjoin/web/pool"
)

// filePicker is a file input that looks like a button, and keeps the input's own keyboard use.
func (s *Screen) filePicker(label, class string, configure func(ui.Element), take func([]pool.Picked)) ui.Element {
	input := ui.El("input", "spoken").Attr("type", "file")
	configure(input)
	ui.On(input, "change", func(e app.Event) {
		target := unwrap(e.Get("target"))
		if picked := pool.FromList(target.Get("files")); len(picked) > 0 {
			take(picked)
		}
		target.Set("value", "") // So that the same file can be chosen again.
	})
	return ui.El("label", "button picker "+class, input, ui.Text(label))
}

// unwrap gets at the syscall/js value, which go-app hides, by way of JavaScript.
func unwrap(value app.Value) js.Value {
	app.Window().Get("mrjoin").Set("handover", value)
	return js.Global().Get("mrjoin").Get("handover")
}

// Drop takes the files of a drop anywhere on the page.
func (s *Screen) Drop(event js.Value) {
	side, _ := s.FreeSide()
	if zone := event.Get("target").Call("closest", "[data-side]"); zone.Truthy() {
		side = spec.Left
		if zone.Get("dataset").Get("side").String() == spec.Right.String() {
			side = spec.Right
		}
	}
	read := pool.FromDrop(event.Get("dataTransfer"))
	s.host.Background(func() func() {
		picked, err := read()
		return func() {
			s.hovered = [2]bool{}
			if err != nil {
				s.Fail(fault.New(fault.Input, "the folder cannot be read (%v)", err).Try("Choose it with the button instead."))
			} else if len(picked) > 0 {
				s.take(side, picked)
			}
		}
	})
}

// take makes two files the two tables, unless they are parts of one, and any other number one table.
func (s *Screen) take(side spec.Side, picked []pool.Picked) {
	isPart := func(p pool.Picked) bool { return strings.HasPrefix(p.Name, "part-") || !engine.IsPartOfTable(p.Name) }
	switch {
	case len(picked) == 1 && !picked[0].Folder && strings.HasSuffix(strings.ToLower(picked[0].Name), ".json"):
		s.openRecipe(picked)
	case len(picked) == 2 && slices.ContainsFunc(picked, func(p pool.Picked) bool { return !isPart(p) }):
		s.put(spec.Left, picked[:1])
		s.put(spec.Right, picked[1:])
	default:
		s.put(side, picked)
	}
}

func (s *Screen) put(side spec.Side, picked []pool.Picked) {
	table, size := s.store.Table(picked, s.host.NewName)
	s.pasting[side] = false
	s.Put(side, table, size)
}

func (s *Screen) openRecipe(picked []pool.Picked) {
	s.host.Background(func() func() {
		text, err := pool.Text(picked[0].Files[0], spec.MaxRecipeSize+1)
		return func() {
			if err != nil {
				s.Fail(fault.InputChanged(picked[0].Name))
			} else {
				s.OpenRecipe(picked[0].Name, []byte(text))
			}
		}
	})
}

// Paste takes cells or files pasted outside a text box, into the first free side.
func (s *Screen) Paste(event js.Value) {
	side, free := s.FreeSide()
	if event.Get("target").Call("matches", "input[type=text], input[type=number], textarea").Bool() || !free {
		return
	}
	clipboard := event.Get("clipboardData")
	text, html := clipboard.Call("getData", "text/plain").String(), clipboard.Call("getData", "text/html").String()
	picked := pool.FromList(clipboard.Get("files"))
	s.host.Post(func() {
		// Spreadsheets also put a picture of the cells there, so text that looks like cells comes first.
		if len(picked) > 0 && !strings.ContainsAny(text, "\t\n") {
			s.take(side, picked)
		} else if strings.TrimSpace(text) != "" {
			s.putPasted(side, text, strings.Contains(html, "<table"))
		}
	})
}

// putPasted reads a spreadsheet's cells by tabs alone, so that the commas of a single column stay text.
func (s *Screen) putPasted(side spec.Side, text string, fromSheet bool) {
	s.pasting[side] = false
	s.PutText(side, "pasted-"+side.String()+".tsv", text)
	s.Reread(side, func(r *spec.Reading) {
		r.Encoding, r.Separator = "", ""
		if fromSheet {
			r.Separator = "tab"
		}
	})
}
