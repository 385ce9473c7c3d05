package ui

import "testing"

func TestWhoseTextABoxShows(t *testing.T) {
	const atEveryKey, atEnter = true, false
	// The box and the program began with "a". Then a handler read a text, unless that is empty.
	for _, c := range []struct {
		name, read    string
		everyKey      bool
		shown, wanted string
		left, replace bool
	}{
		{name: "a text is being typed", shown: "ab", wanted: "a"},
		{name: "the box is left, and its handler has yet to run", shown: "ab", wanted: "a", left: true},
		{name: "the redraw is a key behind", read: "ab", everyKey: atEveryKey, shown: "abc", wanted: "ab"},
		{name: "typing goes on after Enter", read: "ab", everyKey: atEnter, shown: "abc", wanted: "ab"},
		{name: "typing goes on while the program tidies", read: "b ", everyKey: atEnter, shown: "b c", wanted: "b"},
		{name: "the program tidies", read: "b ", everyKey: atEnter, shown: "b ", wanted: "b", replace: true},
		{name: "a refused text can be mended", read: "ab", everyKey: atEnter, shown: "ab", wanted: "a"},
		{name: "a refused text is left", read: "ab", everyKey: atEnter, shown: "ab", wanted: "a", left: true, replace: true},
		{name: "the program sets a text", shown: "a", wanted: "z", replace: true},
		{name: "the program sets a text during typing", shown: "ab", wanted: "z", replace: true},
		{name: "a key is undone before it was drawn", read: "ab", everyKey: atEveryKey, shown: "ab", wanted: "a", replace: true},
	} {
		e := entry{held: "a", seen: "a"}
		if c.read != "" {
			e.read(c.read, c.everyKey)
		}
		if got := e.draw(c.wanted, c.shown, !c.left); got != c.replace {
			t.Errorf("%s: replacing is %t", c.name, got)
		}
	}
}

func TestAnEchoThatComesRedrawsLaterSparesNewKeys(t *testing.T) {
	e := entry{held: "0", seen: "0"}
	e.read("1", false)
	if e.draw("0", "1", true) || e.draw("1", "12", true) {
		t.Error("the typed text is replaced")
	}
	if !e.draw("7", "12", true) {
		t.Error("the program's own text does not reach the box")
	}
}
