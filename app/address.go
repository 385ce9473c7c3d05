//go:build js

package app

import (
	"net/url"
	"strings"
	"syscall/js"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/classroom"
	"mrjoin/app/internal/workbench"
)

// Each view has a fragment of the address, so that Back and Forward go from one to another.
var viewFragments = map[workbench.View]string{workbench.TablesView: "", workbench.ResultView: "result",
	workbench.HowView: "how-it-ran", workbench.AgainView: "do-this-again", workbench.ReviewView: "review"}

const lessonsFragment = "lessons"

func currentFragment() string {
	return strings.TrimPrefix(js.Global().Get("location").Get("hash").String(), "#")
}

func viewAt(fragment string) (view workbench.View, ok bool) {
	for view, named := range viewFragments {
		if named == fragment {
			return view, true
		}
	}
	return workbench.TablesView, false
}

// followAddress shows what the address names.
func (p *page) followAddress() {
	p.fragment, p.waiting = currentFragment(), ""
	p.join.Panel.Close()
	values, _ := url.ParseQuery(p.fragment)
	switch {
	case classroom.IsLink(p.fragment):
		p.learn(p.fragment)
	case p.fragment == lessonsFragment:
		p.learn("")
	case values.Has("recipe"):
		p.showJoin()
		p.join.Intake.OpenRecipeLink(values.Get("recipe"))
	default:
		p.showJoin()
		view, _ := viewAt(p.fragment)
		p.join.Bench.Show(view)
	}
}

// writeAddress makes the address name what is shown. Each view and each step of a lesson has an entry in the history.
// One that Back could not show again is replaced, and so is a recipe's link, which would undo the user's changes at a reload.
func (p *page) writeAddress() {
	wanted, isLessons := viewFragments[p.join.Bench.View], p.fragment == lessonsFragment || classroom.IsLink(p.fragment)
	before := p.lessonStep
	// If the address has just changed, followAddress is about to run.
	if currentFragment() != p.fragment {
		return
	}
	if p.learning {
		wanted, p.lessonStep = p.classroom.Address()
	}
	view, isView := viewAt(p.fragment)
	switch {
	case p.learning && isLessons && before == p.lessonStep:
		p.replaceSoon(wanted)
	case wanted == p.fragment:
	case isLessons || isView && p.join.Bench.CanShow(view):
		p.replaceWaiting()
		p.setAddress("pushState", wanted)
	default:
		p.setAddress("replaceState", wanted)
	}
}

// replaceSoon keeps a pause between changes, as browsers refuse one at every key.
func (p *page) replaceSoon(fragment string) {
	const pause = 400 * time.Millisecond
	p.waiting = fragment
	if p.replacing != nil || fragment == p.fragment {
		return
	}
	p.replaceWaiting()
	p.replacing = time.AfterFunc(pause, func() { p.ctx.Dispatch(func(app.Context) { p.replacing = nil }) })
}

func (p *page) replaceWaiting() {
	if p.waiting != "" && p.waiting != p.fragment && currentFragment() == p.fragment {
		p.setAddress("replaceState", p.waiting)
	}
	p.waiting = ""
}

func (p *page) setAddress(method, fragment string) {
	location := js.Global().Get("location")
	address := location.Get("pathname").String() + location.Get("search").String() + strings.TrimSuffix("#"+fragment, "#")
	js.Global().Get("history").Call(method, nil, "", address)
	p.fragment = fragment
}
