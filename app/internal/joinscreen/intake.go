//go:build js

package joinscreen

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"syscall/js"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
	"mrjoin/web/pool"
)

// The test ids of the file inputs. The files of the last two go to Screen.taking.
const (
	leftInput   = "left-file"
	rightInput  = "right-file"
	recipeInput = "recipe-file"
	filesInput  = "more-files"
	folderInput = "folder"
)

// fileInputs stand outside the views, so that a redraw cannot take one away while its dialog is open.
func (s *Screen) fileInputs() ui.Node {
	input := func(id string, take func([]pool.Picked)) ui.Element {
		element := ui.El("input", "").Attr("type", "file").Attr("tabindex", -1)
		return ui.TestID(ui.On(element, "change", func(e app.Event) {
			target := unwrap(e.Get("target"))
			if picked := pool.FromList(target.Get("files")); len(picked) > 0 {
				take(picked)
			}
			target.Set("value", "") // So that the same file can be chosen again.
		}), id)
	}
	handOver := func(picked []pool.Picked) {
		if s.taking != nil {
			s.taking(picked)
		}
	}
	return ui.El("div", "spoken",
		input(leftInput, func(picked []pool.Picked) { s.take(0, picked) }).Attr("multiple", true),
		input(rightInput, func(picked []pool.Picked) { s.take(s.Editing+1, picked) }).Attr("multiple", true),
		input(recipeInput, s.openRecipe).Attr("accept", ".json"),
		input(filesInput, handOver).Attr("multiple", true),
		input(folderInput, handOver).Attr("webkitdirectory", "true"),
	).Attr("aria-hidden", "true")
}

func openDialog(input string) {
	ui.Document().Call("querySelector", `[data-testid="`+input+`"]`).Call("click")
}

// pick opens the dialog for files or for a folder, and makes one table of what is picked.
func (s *Screen) pick(input string, use func(*workspace.Table)) {
	plan := s.Plan
	s.taking = func(picked []pool.Picked) {
		if s.Plan.HasFilesOf(&plan) {
			use(s.tableOf(picked))
		}
	}
	openDialog(input)
}

func (s *Screen) pickAwaited() {
	s.taking = func(picked []pool.Picked) { s.take(workspace.Nowhere, picked) }
	openDialog(filesInput)
}

// unwrap gets at the syscall/js value, which go-app hides, by way of JavaScript.
func unwrap(value app.Value) js.Value {
	app.Window().Get("mrjoin").Set("handover", value)
	return js.Global().Get("mrjoin").Get("handover")
}

func (s *Screen) tableOf(picked []pool.Picked) *workspace.Table {
	return s.NewTable(s.store.Table(picked, s.host.NewName))
}

// Drop takes the files of a drop anywhere on the page.
func (s *Screen) Drop(event js.Value) {
	aim := workspace.Nowhere
	if zone := event.Get("target").Call("closest", "[data-place]"); zone.Truthy() {
		aim, _ = strconv.Atoi(zone.Get("dataset").Get("place").String())
	}
	read := pool.FromDrop(event.Get("dataTransfer"))
	s.host.Background(func() func() {
		picked, err := read()
		return func() {
			s.hovered = workspace.Nowhere
			if aim >= len(s.Plan.Places) {
				aim = workspace.Nowhere
			}
			if err != nil {
				s.Fail(fault.New(fault.Input, "the folder cannot be read (%v)", err).Try("Choose it with the button instead."))
			} else if len(picked) > 0 {
				s.take(aim, picked)
			}
		}
	})
}

// take opens a recipe that is among some files, and makes tables of the others.
func (s *Screen) take(aim int, picked []pool.Picked) {
	s.pasting = workspace.Nowhere
	if !slices.ContainsFunc(picked, mayBeRecipe) {
		s.takeTables(aim, picked, 2)
		return
	}
	s.host.Background(func() func() {
		tables, recipes := slices.Clone(picked), map[string]string{}
		tables = slices.DeleteFunc(tables, func(p pool.Picked) bool {
			text := recipeIn(p)
			if text != "" {
				recipes[p.Name] = text
			}
			return text != ""
		})
		return func() { s.takeSorted(aim, tables, recipes) }
	})
}

func mayBeRecipe(p pool.Picked) bool {
	return !p.Folder && spec.MayNameRecipe(p.Name) && p.Files[0].Get("size").Int() <= spec.MaxRecipeSize
}

// recipeIn is "" for a table. One that cannot be read says so in its preview.
func recipeIn(p pool.Picked) string {
	if mayBeRecipe(p) {
		if text, _ := pool.Text(p.Files[0], spec.MaxRecipeSize); spec.IsRecipe([]byte(text)) {
			return text
		}
	}
	return ""
}

func (s *Screen) takeSorted(aim int, tables []pool.Picked, recipes map[string]string) {
	if len(recipes) > 1 {
		s.Fail(fault.New(fault.Usage, "these are all recipes: %s", human.List(slices.Sorted(maps.Keys(recipes)))).Try("Drop one recipe at a time."))
		return
	}
	places, failure := 2, (*fault.Error)(nil)
	for name, text := range recipes {
		s.OpenRecipe(name, []byte(text))
		places, failure = len(s.Plan.Places), s.Failure
	}
	if aim >= len(s.Plan.Places) {
		aim = workspace.Nowhere
	}
	if len(tables) > 0 {
		s.takeTables(aim, tables, places)
	}
	s.Failure = cmp.Or(failure, s.Failure)
}

// takeTables makes the tables that a reload has asked for, or else a table of each of two files, or of as
// many as there are places for, unless they are parts of one. Any other number of files is one table.
func (s *Screen) takeTables(aim int, picked []pool.Picked, places int) {
	isTable := func(p pool.Picked) bool { return !strings.HasPrefix(p.Name, "part-") && engine.IsPartOfTable(p.Name) }
	switch awaited := s.awaitedTables(picked); {
	case awaited != nil:
		s.Offer(aim, awaited...)
	case (len(picked) == 2 || len(picked) == places) && slices.ContainsFunc(picked, isTable):
		var tables []*workspace.Table
		for one := range slices.Chunk(picked, 1) {
			tables = append(tables, s.tableOf(one))
		}
		s.Offer(aim, tables...)
	default:
		s.Offer(aim, s.tableOf(picked))
	}
}

func (s *Screen) awaitedTables(picked []pool.Picked) (tables []*workspace.Table) {
	var names []string
	for _, p := range picked {
		names = append(names, p.Name)
	}
	for _, group := range s.GroupAwaited(names) {
		var parts []pool.Picked
		for _, i := range group {
			parts = append(parts, picked[i])
		}
		tables = append(tables, s.tableOf(parts))
	}
	return tables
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

// Paste takes cells or files pasted outside a text box.
func (s *Screen) Paste(event js.Value) {
	if isTextBox(event.Get("target")) || s.panel != nil {
		return
	}
	clipboard := event.Get("clipboardData")
	text, html := clipboard.Call("getData", "text/plain").String(), clipboard.Call("getData", "text/html").String()
	picked := pool.FromList(clipboard.Get("files"))
	s.host.Post(func() {
		// Spreadsheets also put a picture of the cells there, so text that looks like cells comes first.
		if len(picked) > 0 && !strings.ContainsAny(text, "\t\n") {
			s.take(workspace.Nowhere, picked)
		} else if strings.TrimSpace(text) != "" {
			s.takePasted(workspace.Nowhere, text, strings.Contains(html, "<table"))
		}
	})
}

// takePasted reads a spreadsheet's cells by tabs alone, so that the commas of a single column stay text.
func (s *Screen) takePasted(aim int, text string, fromSheet bool) {
	var reading spec.Reading
	if fromSheet {
		reading.Separator = "tab"
	}
	s.pasting = workspace.Nowhere
	if table := s.TextTable(s.pastedName(aim), text, reading); table != nil {
		s.Offer(aim, table)
	}
}

// pastedName is after the table's place, so that the command can tell two pasted tables apart.
func (s *Screen) pastedName(place int) string {
	if place == workspace.Nowhere {
		place = slices.IndexFunc(s.Plan.Places, func(table *workspace.Table) bool { return !table.Filled() })
	}
	switch place {
	case workspace.Nowhere:
		return "pasted-cells.tsv"
	case 0, 1:
		return "pasted-" + spec.Side(place).String() + ".tsv"
	}
	return "pasted-" + strconv.Itoa(place+1) + ".tsv"
}
