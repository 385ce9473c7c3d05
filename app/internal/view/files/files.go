//go:build js

// Package files is the browser's side of the intake: file dialogs, drops and pastes.
package files

import (
	"syscall/js"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/intake"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/spec"
	"mrjoin/web/pool"
)

// The test ids of the file inputs. The files of the last two go to Files.taking.
const (
	leftInput   = "left-file"
	rightInput  = "right-file"
	recipeInput = "recipe-file"
	filesInput  = "more-files"
	folderInput = "folder"
)

// Files hands what is picked, dropped or pasted to the intake.
type Files struct {
	// Hovered is the place that files are being dragged over, and Pasting the one whose box for cells is open. Each may be 0.
	Hovered, Pasting document.ID

	bench  *workbench.Workbench
	intake *intake.Intake
	store  *pool.Store
	// taking gets the files of the dialog that is open.
	taking func([]pool.Picked)
}

// New has no dialog open.
func New(bench *workbench.Workbench, in *intake.Intake, store *pool.Store) *Files {
	return &Files{bench: bench, intake: in, store: store}
}

// Render draws the inputs. They stand outside the views, so that a redraw cannot take one away while its dialog is open.
func (f *Files) Render() ui.Node {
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
		if f.taking != nil {
			f.taking(picked)
		}
	}
	return ui.El("div", "spoken",
		input(leftInput, func(picked []pool.Picked) { f.take(f.bench.Edited().Branch.ID, picked) }).Attr("multiple", true),
		input(rightInput, func(picked []pool.Picked) { f.take(f.bench.Edited().Right.ID, picked) }).Attr("multiple", true),
		input(recipeInput, f.takeRecipe).Attr("multiple", true),
		input(filesInput, handOver).Attr("multiple", true),
		input(folderInput, handOver).Attr("webkitdirectory", "true"),
	).Attr("aria-hidden", "true")
}

// unwrap gets at the syscall/js value, which go-app hides, by way of JavaScript.
func unwrap(value app.Value) js.Value {
	app.Window().Get("mrjoin").Set("handover", value)
	return js.Global().Get("mrjoin").Get("handover")
}

func openDialog(input string) {
	ui.Document().Call("querySelector", `[data-testid="`+input+`"]`).Call("click")
}

// PickFor opens the dialog for one side of the join in view.
func (f *Files) PickFor(side spec.Side) { openDialog([2]string{leftInput, rightInput}[side]) }

// PickRecipe opens that for a recipe, which may be picked with its tables.
func (f *Files) PickRecipe() { openDialog(recipeInput) }

// PickAny opens one for files that find their own places.
func (f *Files) PickAny() {
	f.taking = func(picked []pool.Picked) { f.take(0, picked) }
	openDialog(filesInput)
}

// PickFiles opens one for files that make one table.
func (f *Files) PickFiles(use func(*document.Table)) { f.pickTable(filesInput, use) }

// PickFolder opens one for a folder.
func (f *Files) PickFolder(use func(*document.Table)) { f.pickTable(folderInput, use) }

// PairsButton loads a file of verdicts into a join.
func (f *Files) PairsButton(join document.ID) ui.Element {
	return ui.Button("quiet small", "Load pairs…", func() { f.PickFiles(func(file *document.Table) { f.intake.LoadPairs(join, file) }) })
}

func (f *Files) pickTable(input string, use func(*document.Table)) {
	asking := f.bench.Document()
	f.taking = func(picked []pool.Picked) {
		if f.bench.Document().HasFilesOf(asking) {
			use(f.tableOf(picked...))
		}
	}
	openDialog(input)
}

func (f *Files) tableOf(picked ...pool.Picked) *document.Table {
	return document.NewTable(f.store.Table(picked, f.bench.Host.NewName))
}

func (f *Files) tablesOf(picked []pool.Picked) []*document.Table {
	return lists.Map(picked, func(one pool.Picked) *document.Table { return f.tableOf(one) })
}
