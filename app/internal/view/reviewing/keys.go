//go:build js

package reviewing

import (
	"strings"
	"syscall/js"

	"mrjoin/app/internal/review"
	"mrjoin/app/internal/runner"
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
	var act func()
	isOfDuplicates := v.review() != nil && v.review().Duplicates != nil
	switch {
	case event.Get("isComposing").Truthy():
	case isIn(partnerSearch):
		if search := v.searchKey(key); search != nil {
			act = func() { v.withList(search) }
		}
	case files.IsTextBox(target) || isIn("select") || isIn("input") && len(key) > 1:
	case (key == "s" || key == "/") && !isOfDuplicates:
		// At once, or the first letters would be taken for verdicts.
		ui.Focus(partnerSearch)
		return true
	case len(key) > 1:
		act = v.movingKey(key)
	case event.Get("repeat").Truthy():
	case key == "u":
		act = v.takeBack
	case isOfDuplicates:
		act = v.duplicatesKey(key)
	default:
		act = v.verdictKey(key)
	}
	if act != nil {
		v.bench.Host.Post(act)
	}
	return act != nil
}

func (v *View) verdictKey(key string) func() {
	word := map[string]func(*review.List) spec.Pairs{"y": (*review.List).Accept, "n": (*review.List).Reject,
		"1": choosing(0), "2": choosing(1), "3": choosing(2)}[key]
	if word == nil {
		return nil
	}
	return func() { v.judge(word) }
}

func (v *View) duplicatesKey(key string) func() {
	word := map[string]func(*review.Duplicates) spec.Pairs{"y": (*review.Duplicates).Accept, "n": (*review.Duplicates).Reject,
		"m": (*review.Duplicates).Mark}[key]
	if key >= "1" && key <= "9" {
		word = toggling(int(key[0] - '1'))
	}
	if word == nil {
		return nil
	}
	return func() { v.regroup(word) }
}

func (v *View) movingKey(key string) func() {
	steps := map[string]int{"arrowdown": 1, "arrowup": -1, "pagedown": review.PageSize, "pageup": -review.PageSize}[key]
	turns := map[string]review.Group{"arrowright": 1, "arrowleft": review.Groups - 1}[key]
	if steps == 0 && turns == 0 {
		return nil
	}
	return func() {
		v.withReview(func(r *runner.Review) {
			if c := r.Cursor(); steps != 0 {
				c.Go(c.At + steps)
			} else {
				c.Open((c.Group + turns) % review.Groups)
			}
		})
	}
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
