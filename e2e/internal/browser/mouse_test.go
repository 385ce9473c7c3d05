//go:build !wasm

package browser

import "testing"

func TestAClickFollowsAnElementThatMoves(t *testing.T) {
	p := Start(t)
	// As the mouse goes down, another button takes the place of the one that was aimed at.
	p.Exec(`window.clicked = [];
		document.body.innerHTML = '<p hidden><button>other one</button></p><p><button>wanted</button></p>';
		document.body.addEventListener("click", (event) => clicked.push(event.target.textContent));
		addEventListener("mousedown", () => document.querySelector("p").hidden = false)`)
	p.Press("wanted")
	if got := Eval[string](p, "clicked.join()"); got != "wanted" {
		t.Errorf("clicked %q, want only the button that was aimed at", got)
	}
}
