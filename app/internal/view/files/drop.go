//go:build js

package files

import (
	"slices"
	"strconv"
	"syscall/js"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
	"mrjoin/web/pool"
)

// Zone makes an element take the files that are dropped on it for a place.
func (f *Files) Zone(element ui.Element, place document.ID) ui.Element {
	ui.On(element, "dragenter", func(app.Event) { f.Hovered = place })
	return ui.On(element, "dragleave", func(e app.Event) {
		if to := e.Get("relatedTarget"); !to.Truthy() || !to.Call("closest", "[data-place]").Truthy() {
			f.Hovered = 0
		}
	}).Attr("data-place", f.numberOf(place))
}

func (f *Files) numberOf(place document.ID) string {
	return strconv.Itoa(slices.IndexFunc(f.bench.Document().Places(), func(b *document.Branch) bool { return b.ID == place }))
}

// Drop takes the files of a drop anywhere on the page.
func (f *Files) Drop(event js.Value) {
	var aim document.ID
	if zone := event.Get("target").Call("closest", "[data-place]"); zone.Truthy() {
		number, _ := strconv.Atoi(zone.Get("dataset").Get("place").String())
		if places := f.bench.Document().Places(); number < len(places) {
			aim = places[number].ID
		}
	}
	read := pool.FromDrop(event.Get("dataTransfer"))
	f.bench.Host.Background(func() func() {
		picked, err := read()
		return func() {
			f.Hovered = 0
			if err != nil {
				f.bench.Fail(fault.New(fault.Input, "the folder cannot be read (%v)", err).Try("Choose it with the button instead."))
			} else if len(picked) > 0 {
				f.take(aim, picked)
			}
		}
	})
}

// take opens a recipe that is among some files, and makes tables of the others.
func (f *Files) take(aim document.ID, picked []pool.Picked) {
	f.Pasting = 0
	if !slices.ContainsFunc(picked, mayBeRecipe) {
		f.intake.Take(aim, f.tablesOf(picked)...)
		return
	}
	f.bench.Host.Background(func() func() {
		var others []pool.Picked
		var names, recipes []string
		for _, one := range picked {
			if text := recipeIn(one); text != "" {
				names = append(names, one.Name)
				recipes = append(recipes, text)
			} else {
				others = append(others, one)
			}
		}
		return func() {
			switch len(recipes) {
			case 0:
				f.intake.Take(aim, f.tablesOf(others)...)
			case 1:
				f.intake.OpenRecipe(names[0], []byte(recipes[0]), f.tablesOf(others)...)
			default:
				f.bench.Fail(fault.New(fault.Usage, "these are all recipes: %s", human.List(names)).Try("Drop one recipe at a time."))
			}
		}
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

// takeRecipe holds a lone file to be a recipe, so that a damaged one is told what is wrong with it.
func (f *Files) takeRecipe(picked []pool.Picked) {
	if len(picked) > 1 {
		f.take(0, picked)
		return
	}
	f.bench.Host.Background(func() func() {
		text, err := pool.Text(picked[0].Files[0], spec.MaxRecipeSize+1)
		return func() {
			if err != nil {
				f.bench.Fail(fault.InputChanged(picked[0].Name))
			} else {
				f.intake.OpenRecipe(picked[0].Name, []byte(text))
			}
		}
	})
}
