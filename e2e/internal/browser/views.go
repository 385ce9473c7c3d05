//go:build !wasm

package browser

// View is one of the workbench's views, by the label of its tab.
type View string

// The views.
const (
	Tables      View = "Tables"
	Result      View = "Result"
	HowItRan    View = "How it ran"
	DoThisAgain View = "Do this again"
)

// Show goes to a view, unless it has the room already.
func (p *Page) Show(view View) {
	p.T.Helper()
	tab := `[...document.querySelectorAll(".bar .tab:enabled")].find(e => e.textContent === ` + Quote(string(view)) + ")"
	p.Until(tab)
	if !Eval[bool](p, "!!"+tab+"?.ariaCurrent") {
		p.click(tab)
		p.Until(tab + ".ariaCurrent")
	}
}

// TextIn is what an element of another view shows. It comes back to the present view.
func (p *Page) TextIn(view View, selector string) string {
	p.T.Helper()
	present := View(p.Text(".bar .tab[aria-current]"))
	p.Show(view)
	p.Wait(selector)
	text := p.Text(selector)
	p.Show(present)
	return text
}
