//go:build js

package reviewing

import (
	"strings"
	"syscall/js"

	"mrjoin/app/internal/review"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/files"
	"mrjoin/joincore/spec"
)

// TakeKey takes the review's keys, and reports whether the event was one.
func (v *View) TakeKey(event js.Value) bool {
	key, target := strings.ToLower(event.Get("key").String()), event.Get("target")
	isIn := func(selector string) bool {
		return target.Get("matches").Truthy() && target.Call("matches", selector).Bool()
	}
	var act func(*review.List)
	switch {
	case event.Get("isComposing").Truthy():
	case isIn(partnerSearch):
		act = v.searchKey(key)
	case files.IsTextBox(target) || isIn("input") && len(key) > 1:
	case key == "s" || key == "/":
		// At once, or the first letters would be taken for verdicts.
		ui.Focus(partnerSearch)
		return true
	case !event.Get("repeat").Truthy() || len(key) > 1:
		act = v.listKey(key)
	}
	if act != nil {
		v.bench.Host.Post(func() { v.withList(act) })
	}
	return act != nil
}

func (v *View) listKey(key string) func(*review.List) {
	words := map[string]func(*review.List) spec.Pairs{"y": (*review.List).Accept, "n": (*review.List).Reject, "1": choosing(0), "2": choosing(1), "3": choosing(2)}
	steps := map[string]int{"arrowdown": 1, "arrowup": -1, "pagedown": review.PageSize, "pageup": -review.PageSize}
	turns := map[string]review.Group{"arrowright": 1, "arrowleft": review.Groups - 1}
	switch {
	case words[key] != nil:
		return func(*review.List) { v.judge(words[key]) }
	case steps[key] != 0:
		return func(l *review.List) { l.Go(l.At + steps[key]) }
	case turns[key] != 0:
		return func(l *review.List) { l.Open((l.Group + turns[key]) % review.Groups) }
	case key == "u":
		return func(*review.List) { v.takeBack() }
	}
	return nil
}

func (v *View) searchKey(key string) func(*review.List) {
	switch key {
	case "arrowdown":
		return func(l *review.List) { l.Search.Point(1) }
	case "arrowup":
		return func(l *review.List) { l.Search.Point(-1) }
	case "escape":
		ui.Focus(".key-list")
		return func(l *review.List) { l.Seek("") }
	case "enter":
		if ui.Document().Call("querySelector", `[data-pointed="true"]`).Truthy() {
			ui.Focus(".key-list")
			return func(*review.List) { v.judge((*review.List).TakeHit) }
		}
	}
	return nil
}
