//go:build js

package app

import (
	"net/url"
	"strings"
	"syscall/js"

	"mrjoin/app/internal/classroom"
	"mrjoin/app/internal/workspace"
)

// Each view has a fragment of the address, so that Back and Forward go from one to another.
var viewFragments = map[workspace.View]string{workspace.TablesView: "", workspace.ResultView: "result",
	workspace.HowView: "how-it-ran", workspace.AgainView: "do-this-again", workspace.ReviewView: "review"}

const lessonsFragment = "lessons"

func currentFragment() string {
	return strings.TrimPrefix(js.Global().Get("location").Get("hash").String(), "#")
}

func viewAt(fragment string) (view workspace.View, ok bool) {
	for view, named := range viewFragments {
		if named == fragment {
			return view, true
		}
	}
	return workspace.TablesView, false
}

// followAddress shows what the address names.
func (p *page) followAddress() {
	p.fragment = currentFragment()
	p.join.ClosePanel()
	values, _ := url.ParseQuery(p.fragment)
	switch {
	case classroom.IsLink(p.fragment):
		p.learn(p.fragment)
	case p.fragment == lessonsFragment:
		p.learn("")
	case values.Has("recipe"):
		p.showJoin()
		p.join.OpenRecipeLink(values.Get("recipe"))
	default:
		p.showJoin()
		view, _ := viewAt(p.fragment)
		p.join.Show(view)
	}
}

// writeAddress makes the address name what is shown. An entry that Back could not show again is
// replaced, and so is a recipe's link, which would undo the user's changes at a reload.
func (p *page) writeAddress() {
	wanted, isLessons := viewFragments[p.join.View], p.fragment == lessonsFragment || classroom.IsLink(p.fragment)
	if p.learning {
		wanted = lessonsFragment
	}
	// If the address has just changed, followAddress is about to run.
	if wanted == p.fragment || p.learning && isLessons || currentFragment() != p.fragment {
		return
	}
	method := "replaceState"
	if view, ok := viewAt(p.fragment); isLessons || ok && p.join.CanShow(view) {
		method = "pushState"
	}
	location := js.Global().Get("location")
	address := location.Get("pathname").String() + location.Get("search").String() + strings.TrimSuffix("#"+wanted, "#")
	js.Global().Get("history").Call(method, nil, "", address)
	p.fragment = wanted
}
