//go:build !wasm

package browser

import (
	"context"
	"fmt"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// nameOf is a JavaScript function that gives the words by which a user knows a control.
const nameOf = `(e => (e.ariaLabel ?? e.labels?.[0]?.textContent ?? e.textContent).trim())`

// hasFocus is a JavaScript expression that is true if the focus is on something usable.
const hasFocus = `(e => e !== document.body && !e.disabled && e.checkVisibility())(document.activeElement)`

// Keys types on the keyboard; see chromedp's package kb for special keys.
func (p *Page) Keys(keys string) { p.T.Helper(); p.Do(chromedp.KeyEvent(keys)); p.Redraw() }

// WaitFocus waits for the focus to be on a control whose name starts so.
func (p *Page) WaitFocus(name string) {
	p.T.Helper()
	p.Until(hasFocus + " && " + nameOf + "(document.activeElement).startsWith(" + Quote(name) + ")")
}

// TabTo presses Tab or Shift+Tab until the focus is on the first control whose name starts so,
// other than the current page's own or one behind a dialog. It fails if the step before has left the focus nowhere.
func (p *Page) TabTo(name string) {
	p.T.Helper()
	target := `[...(document.querySelector("dialog:modal") ?? document).querySelectorAll("button, summary, input, select, textarea, [tabindex='0']")]
		.find(e => !e.disabled && !e.ariaCurrent && e.checkVisibility() && ` + nameOf + `(e).startsWith(` + Quote(name) + "))"
	p.Until(target)
	p.Redraw()
	if p.tabbed && !Eval[bool](p, hasFocus) {
		p.must(fmt.Errorf("the focus was lost before %q", name))
	}
	p.tabbed = true
	for range 200 {
		const same, before = 0, 2
		switch position := Eval[int](p, "document.activeElement.compareDocumentPosition("+target+")"); {
		case position == same:
			return
		case position&before != 0:
			p.Do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(kb.ModifierShift)))
		default:
			p.Do(chromedp.KeyEvent(kb.Tab))
		}
	}
	p.must(fmt.Errorf("the Tab key never reaches %q", name))
}

// Use tabs to a control and types keys there.
func (p *Page) Use(name, keys string) { p.T.Helper(); p.TabTo(name); p.Keys(keys) }

// UseFileDialog opens a file input's dialog with the keyboard, and answers it.
func (p *Page) UseFileDialog(name string, paths ...string) {
	p.T.Helper()
	ctx, stop := context.WithTimeout(p.Ctx, p.Patience)
	defer stop()
	_, err := chromedp.Call(ctx, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	p.must(err)
	dialogs := chromedp.Events(ctx, page.FileChooserOpened)
	p.Use(name, kb.Enter)
	for dialog, err := range dialogs {
		p.must(err)
		_, err = chromedp.Call(ctx, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: paths, BackendNodeID: dialog.BackendNodeID})
		p.must(err)
		p.Redraw()
		return
	}
	p.must(fmt.Errorf("%q opens no dialog", name))
}
