//go:build js

package joinform

import (
	"slices"
	"strconv"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/spec"
)

// passForm draws the key of one of the join's passes.
type passForm struct {
	*Form
	index int
}

// pass is taken anew by each handler, as the join is.
func (f passForm) pass() *plan.Pass { return f.join().Key.Passes[f.index] }

func (f passForm) setKey(pairs []key.Pair) { f.bench.Change(f.pass().SetKey(pairs)) }

func (f passForm) editPair(index int, edit func(*key.Pair)) {
	f.bench.Change(f.pass().EditPair(index, edit))
}

// own binds the options that the pass has of its own.
func (f passForm) own() kit.Options {
	change := func(edit func(*spec.Options)) {
		f.bench.Failure = nil
		f.bench.Change(f.pass().Choose(edit))
	}
	return kit.Options{Chosen: &f.pass().Options, Change: change, Fail: f.bench.Fail}
}

// eachPass draws something for each. Its handlers hold only while the join has as many.
func (f *Form) eachPass(draw func(passForm) ui.Node) []ui.Node {
	count := len(f.join().Key.Passes)
	return ui.Each(f.join().Key.Passes, func(index int, _ *plan.Pass) ui.Node {
		return ui.While(func() bool { return len(f.join().Key.Passes) == count }, func() ui.Node { return draw(passForm{f, index}) })
	})
}

func passID(index int) string { return "pass-" + strconv.Itoa(index+1) }

func focusInPass(index int, selector string) {
	ui.FocusSoon(`[data-testid="` + passID(index) + `"] ` + selector)
}

// render has neither a frame nor a title for a join's only pass.
func (f passForm) render() ui.Node {
	join, pass := f.join(), f.pass()
	pairs := pass.Pairs
	if len(pairs) == 0 {
		pairs = []key.Pair{{}}
	}
	class := "stack tight"
	if join.HasPasses() {
		class += " pass"
	}
	isRated := !join.HasPasses() && !join.Key.IsWholeRows
	addPair := ui.Button("quiet small flush", "Add another column", func() { f.setKey(append(slices.Clone(pairs), key.Pair{})) })
	return ui.TestID(ui.El("div", class,
		ui.If(join.HasPasses(), f.head),
		ui.TestID(ui.El("div", "stack tight", ui.Each(pairs, func(i int, _ key.Pair) ui.Node { return f.keyPair(pairs, i) })...), "key"),
		ui.If(join.Key.IsWholeRows, wholeRows),
		ui.If(isRated, f.keyRates),
		ui.If(!isRated && len(pairs) == 1 && pairs[0].Is == key.Equal && pairs[0].IsHalf(), f.untried),
		ui.If(pass.Layout.Turned.High != "" && pass.Between.High == "", f.turnedRange),
		ui.If(f.index == 0 && join.Key.InDoubt, func() ui.Node { return keyDoubt(&join.Key, func() { f.setKey(pairs) }) }),
		ui.El("div", "row additions", addPair, ui.If(!join.HasPasses(), f.addPassButton)),
	), passID(f.index))
}

func (f passForm) head() ui.Node {
	name, title := "pass "+strconv.Itoa(f.index+1), "Then match the rest by"
	if f.index == 0 {
		title = "First match by"
	}
	move := func(icon string, by int) ui.Node {
		to := f.index + by
		button := ui.Icon(icon, "Move "+name+" "+icon, func() {
			f.bench.Change(f.pass().Move(by))
			focusInPass(to, ".icon:enabled")
		})
		return ui.OffIf(button, to < 0 || to == len(f.join().Key.Passes), "It can go no further")
	}
	return ui.El("div", "pass-head", ui.El("h3", "", ui.Say("span", "pass-number", strconv.Itoa(f.index+1)), ui.Text(" "+title)),
		move("up", -1), move("down", 1), ui.Icon("close", "Remove "+name, func() { f.bench.Change(f.pass().Remove()) }))
}

// untried offers the suggested pairs that no other pass has.
func (f passForm) untried() ui.Node {
	const offered = 3
	pairs := f.join().Untried()
	return ui.If(pairs != nil, func() ui.Node {
		return ui.TestID(ui.El("div", "row", ui.Each(pairs[:min(len(pairs), offered)], func(_ int, pair spec.KeyPair) ui.Node {
			on := []spec.KeyPair{pair}
			return ui.Button("small", "Use "+key.InWords(on), func() { f.bench.Change(f.pass().TakeKey(on)) })
		})...), "runners-up")
	})
}

// addPassButton is missing in a comparison, which has one key.
func (f *Form) addPassButton() ui.Node {
	join := f.join()
	if join.How == spec.Compare {
		return ui.Text("")
	}
	button := ui.Button("quiet small flush", "Then match the rest by…", func() {
		f.bench.Change(f.join().AddPass())
		focusInPass(len(f.join().Or), "select")
	}).Attr("title", "Try other columns on the rows that are still unmatched")
	count := len(join.Key.Passes)
	if count >= spec.MaxPasses {
		return ui.OffIf(button, true, "A join has no more passes than these")
	}
	return ui.TestID(ui.OffIf(button, !join.Key.Passes[count-1].IsWhole(), "Choose the columns above first"), "add-pass")
}
