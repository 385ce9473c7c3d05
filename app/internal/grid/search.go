package grid

import (
	"context"
	"strings"

	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
)

type search struct {
	// typed is what stands in the box, and text what is looked for.
	typed, text string
	errand      host.Errand
	// found is nil until all hits have been counted.
	found *engine.Found
}

// Typed is what the user has written in the search box.
func (g *Grid) Typed() string { return g.search.typed }

// Sought is the text that the grid's rows hold, or "".
func (g *Grid) Sought() string { return g.search.text }

// Searching reports whether the hits are still being counted.
func (g *Grid) Searching() bool { return g.search.text != "" && g.search.found == nil }

// Search leaves the grid with the rows in which a shown cell holds the text, in any letter case.
func (g *Grid) Search(typed string) {
	g.search.typed = typed
	if text := strings.TrimSpace(typed); text != g.search.text {
		g.search.text = text
		g.startSearch()
	}
}

func (g *Grid) endSearch() {
	g.search.errand.Stop()
	g.copying.Stop()
	if g.search.found != nil {
		g.search.found.Close()
		g.search.found = nil
	}
}

func (g *Grid) startSearch() {
	g.endSearch()
	g.fetching.Stop()
	g.take(nil, 0)
	g.Selection = Selection{Cursor: Cell{Column: g.Cursor.Column}, anchor: Cell{Column: g.Cursor.Column}}
	g.Go(0)
	text, shown := g.search.text, g.Kept
	if text == "" {
		return
	}
	g.search.errand.Start(g.host, func(ctx context.Context) (keep, drop func()) {
		found, err := g.result.Search(ctx, text, shown, func(early []engine.Row) {
			g.host.Post(func() {
				if ctx.Err() == nil {
					g.take(early, 0)
				}
			})
		})
		if err != nil {
			return func() { g.Search(""); g.fail(err) }, nil
		}
		return func() {
			g.search.found = found
			g.fetch()
		}, found.Close
	})
}
