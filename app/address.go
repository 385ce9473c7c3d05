//go:build js

package app

import (
	"cmp"
	"net/url"
	"strings"
	"syscall/js"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/classroom"
	"mrjoin/app/internal/view/help"
	"mrjoin/app/internal/workbench"
)

// Each view has a fragment of the address, so that Back and Forward go from one to another.
var viewFragments = map[workbench.View]string{workbench.TablesView: "", workbench.ResultView: "result",
	workbench.HowView: "how-it-ran", workbench.AgainView: "do-this-again", workbench.ReviewView: "review"}

const lessonsFragment = "lessons"

func currentFragment() string {
	return strings.TrimPrefix(js.Global().Get("location").Get("hash").String(), "#")
}

// currentWork is what setAddress left in the history's entry. An address that came from elsewhere has none.
func currentWork() string {
	if state := js.Global().Get("history").Get("state"); state.Type() == js.TypeObject && state.Get("work").Truthy() {
		return state.Get("work").String()
	}
	return ""
}

// damagedFragment is one that setDamagedAside took out of the address, until followAddress has seen it.
var damagedFragment string

// setDamagedAside runs before go-app looks at the address, as that crashes on one that Go cannot parse.
func setDamagedAside() {
	if _, err := url.PathUnescape(currentFragment()); err != nil {
		damagedFragment = currentFragment()
		js.Global().Get("history").Call("replaceState", nil, "", addressWith(""))
	}
}

func addressWith(fragment string) string {
	location := js.Global().Get("location")
	return location.Get("pathname").String() + location.Get("search").String() + strings.TrimSuffix("#"+fragment, "#")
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
	p.work = currentWork()
	p.join.Panel.Close()
	fragment := cmp.Or(damagedFragment, p.fragment)
	damagedFragment = ""
	values, _ := url.ParseQuery(fragment)
	wanted, isHelp := help.TopicOf(fragment)
	switch {
	case isHelp:
		p.help.OpenAt(wanted)
	case classroom.IsLink(fragment):
		p.learn(classroom.Address{Fragment: fragment, Work: p.work})
	case fragment == lessonsFragment:
		p.learn(classroom.Address{})
	case values.Has("recipe") || strings.HasPrefix(fragment, "recipe="):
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
	work := ""
	// If the address has just changed, followAddress is about to run.
	if currentFragment() != p.fragment {
		return
	}
	if p.learning {
		address := p.classroom.Address()
		wanted = address.Fragment
		p.lessonStep = address.Step
		work = address.Work
	}
	view, isView := viewAt(p.fragment)
	switch {
	case p.learning && isLessons && before == p.lessonStep:
		if work != p.work {
			p.setAddress("replaceState", p.fragment, work)
		}
		p.replaceSoon(wanted)
	case wanted == p.fragment && work == p.work:
	case isLessons || isView && p.join.Bench.CanShow(view):
		p.replaceWaiting()
		p.setAddress("pushState", wanted, work)
	default:
		p.setAddress("replaceState", wanted, work)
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
		p.setAddress("replaceState", p.waiting, p.work)
	}
	p.waiting = ""
}

func (p *page) setAddress(method, fragment, work string) {
	js.Global().Get("history").Call(method, map[string]any{"work": work}, "", addressWith(fragment))
	p.fragment = fragment
	p.work = work
}
