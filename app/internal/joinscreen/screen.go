//go:build js

package joinscreen

import (
	"syscall/js"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/ui"
	"mrjoin/web/pool"
)

type Screen struct{}

func New(*host.Host, *pool.Store) *Screen { return &Screen{} }
func (*Screen) Drop(js.Value)             {}
func (*Screen) Paste(js.Value)            {}
func (*Screen) OpenRecipeLink(string)     {}
func (*Screen) Settle()                   {}
func (*Screen) Busy() bool                { return false }
func (*Screen) Render() []ui.Node         { return nil }
