package picture

import (
	"cmp"
	"fmt"
	"html"
	"strings"
	"unicode"
)

// File is the picture as an SVG document that needs no style sheet.
func (p Picture) File() string {
	const margin = 16
	width, height := p.Width+2*margin, p.Height+2*margin
	var out strings.Builder
	Shape{Tag: "svg", Attributes: []any{"xmlns", "http://www.w3.org/2000/svg", "width", width, "height", height,
		"viewBox", fmt.Sprint("0 0 ", width, " ", height), "font-family", "Inter, system-ui, Helvetica, Arial, sans-serif"},
		Children: []Shape{Tip(p.Label), Rect(Box{W: width, H: height}, 0, Card), Placed(Point{margin, margin}, p.Shapes...)},
	}.write(&out)
	return out.String()
}

func (s Shape) write(out *strings.Builder) {
	if s.Hidden {
		return
	}
	if s.At != nil {
		s = s.With("transform", fmt.Sprintf("translate(%d %d)", s.At.X, s.At.Y))
	}
	out.WriteString("<" + s.Tag)
	for i := 0; i < len(s.Attributes); i += 2 {
		value := s.Attributes[i+1]
		if paint, ok := value.(Paint); ok {
			value = cmp.Or(light[paint], string(None))
		}
		fmt.Fprintf(out, ` %s="%s"`, s.Attributes[i], escape(fmt.Sprint(value)))
	}
	out.WriteString(">" + escape(s.Text))
	for _, child := range s.Children {
		child.write(out)
	}
	out.WriteString("</" + s.Tag + ">\n")
}

// escape also replaces the characters that XML forbids.
func escape(text string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, text))
}
