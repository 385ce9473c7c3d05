package picture

import (
	"math"
	"slices"
	"strings"
)

// Font is a size and a face.
type Font struct {
	Size       float64
	Mono, Bold bool
}

// The fonts of all pictures. Data is monospaced, so its width is known without a browser.
var (
	Heading = Font{Size: 14, Bold: true}
	Title   = Font{Size: 12, Bold: true}
	Note    = Font{Size: 11.5}
	Data    = Font{Size: 11.5, Mono: true}
)

// Write sets text on a baseline that starts at x.
func (f Font) Write(x, y int, paint Paint, text string) Shape {
	s := Shape{Tag: "text", Text: text, Attributes: []any{"x", x, "y", y, "font-size", f.Size, "fill", paint}}
	if f.Mono {
		s = s.With("font-family", `ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace`)
	}
	if f.Bold {
		s = s.With("font-weight", 600)
	}
	return s
}

// Ending makes a text end at its x.
func (s Shape) Ending() Shape { return s.With("text-anchor", "end") }

// Centred puts the middle of a text at its x.
func (s Shape) Centred() Shape { return s.With("text-anchor", "middle") }

// Width estimates the room that text takes.
func (f Font) Width(text string) int {
	ems := 0.0
	for _, r := range text {
		switch {
		case r >= 0x2e80:
			ems += 1.1 // East Asian scripts and emoji
		case f.Mono:
			ems += 0.603
		case strings.ContainsRune(" .,:·ijlft", r):
			ems += 0.34
		case r >= 'A' && r <= 'Z' || r == 'm' || r == 'w':
			ems += 0.78
		default:
			ems += 0.6
		}
	}
	if f.Bold {
		ems *= 1.08
	}
	return int(math.Ceil(ems * f.Size))
}

// Fit shortens text to a width.
func (f Font) Fit(text string, width int) string { return f.FitCells([]string{text}, "", width) }

// FitCells joins cells and shortens the longest first, so that a short key stays whole.
func (f Font) FitCells(cells []string, separator string, width int) string {
	const shortest = 4
	runes := make([][]rune, min(len(cells), width))
	for i := range runes {
		runes[i] = []rune(cells[i])
		runes[i] = runes[i][:min(len(runes[i]), width)]
	}
	for {
		parts := make([]string, len(runes))
		for i, cell := range runes {
			parts[i] = string(cell)
		}
		text := strings.Join(parts, separator)
		if f.Width(text) <= width || len(runes) == 0 {
			return text
		}
		longest := slices.MaxFunc(runes, func(a, b []rune) int { return len(a) - len(b) })
		if len(longest) <= shortest {
			return f.cut([]rune(text), width)
		}
		i := slices.IndexFunc(runes, func(cell []rune) bool { return len(cell) == len(longest) })
		runes[i] = append(longest[:len(longest)-2], '…')
	}
}

func (f Font) cut(text []rune, width int) string {
	text = text[:min(len(text), width)]
	for len(text) > 0 && f.Width(string(text)+"…") > width {
		text = text[:len(text)-1]
	}
	return string(text) + "…"
}

// Wrap breaks a sentence into lines no wider than width.
func (f Font) Wrap(text string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && f.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, f.Fit(word, width))
		}
	}
	return lines
}
