package picture

import "strconv"

// Paint names one of the style sheet's colours.
type Paint string

// The paints.
const (
	None       Paint = "none"
	Card       Paint = "card"
	Sunk       Paint = "sunk"
	Line       Paint = "line"
	Edge       Paint = "edge"
	Ink        Paint = "ink"
	Soft       Paint = "soft"
	Accent     Paint = "accent"
	LeftTable  Paint = "left"
	RightTable Paint = "right"
	Warn       Paint = "warn"
	Bad        Paint = "bad"
)

// light holds the light theme's colours, for a file that has no style sheet.
var light = map[Paint]string{
	Card: "#ffffff", Sunk: "#f1f0eb", Line: "#dedcd4", Edge: "#8b8a84", Ink: "#1c1e24", Soft: "#5a5d66",
	Accent: "#3b46c4", LeftTable: "#0a6b78", RightTable: "#9a4a06", Warn: "#765400", Bad: "#ae2424",
	"key-0": "#1f6fd0", "key-1": "#d2600a", "key-2": "#178a55", "key-3": "#9345c9",
	"key-4": "#d12f6b", "key-5": "#8f7a00", "key-6": "#00899e", "key-7": "#7a6a5c",
}

// OnPage follows the page's theme.
func (p Paint) OnPage() string {
	if p == None {
		return string(p)
	}
	return "var(--" + string(p) + ")"
}

const keyPaints = 8

// Seven marks against eight colours give 56 keys a pair of their own.
var keyMarks = [...]string{
	"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0",
	"m-3.6 -3.6h7.2v7.2h-7.2z",
	"m0 -4.5l4.6 8.2h-9.2z",
	"m0 -5l5 5l-5 5l-5 -5z",
	"m-1.5 -4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
	"m0 4.5l4.6 -8.2h-9.2z",
	"m-4 -4h8l-8 8h8z",
}

// KeyPaint is the colour of the nth key. A negative n stands for none.
func KeyPaint(n int) Paint {
	if n < 0 {
		return Edge
	}
	return Paint("key-" + strconv.Itoa(n%keyPaints))
}

// KeyMark is the nth key's small figure, for eyes that cannot tell its colour.
func KeyMark(n int, at Point) Shape {
	if n < 0 {
		return Path(Edge, "M%d %dm-3 -1h6v2h-6z", at.X, at.Y)
	}
	return Path(KeyPaint(n), "M%d %d%s", at.X, at.Y, keyMarks[n%len(keyMarks)])
}
