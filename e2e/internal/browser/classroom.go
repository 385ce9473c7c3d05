//go:build !wasm

package browser

import "path/filepath"

// Fill replaces all in the box with a test id, as pasting does.
func (p *Page) Fill(id, text string) {
	p.T.Helper()
	p.Click(ID(id))
	p.Exec(element(ID(id)) + `.select(); document.execCommand("insertText", false, ` + Quote(text) + `)`)
	p.Redraw()
}

// DraftAssignment fills in a teacher's new draft, with the files of one table or two.
func (p *Page) DraftAssignment(title, task, solution string, tables ...string) {
	p.T.Helper()
	p.Click(ID("lesson"))
	p.Click(ID("lesson-assignments"))
	p.Click(ID("assignment-new"))
	p.Fill("assignment-title", title)
	p.Fill("assignment-task", task)
	for i, side := range []string{"left", "right"}[:len(tables)] {
		p.Choose(ID("exercise-"+side+"-file"), tables[i])
		p.WaitText(".own-tables", filepath.Base(tables[i]))
	}
	p.Fill("code", solution)
}
