package chart

import "mrjoin/app/internal/stage/picture"

// arrow draws the only flow there is. As a ribbon it would be a block that says nothing.
func (t traffic) arrow(width int, full int64) ([]picture.Shape, int) {
	const boxHeight, head, plain = 36, 12, 6
	source, target := t.sources[0], t.targets[0]
	thick := plain
	if full > 0 {
		thick = max(scale(t.volumes[0], full, fullThickness), 1)
	}
	height := max(thick+2*head+24, boxHeight+16)
	middle := height / 2
	box := func(e end, x int) picture.Shape {
		b := picture.Box{X: x, Y: middle - boxHeight/2, W: boxWidth(e), H: boxHeight}
		return picture.Group(picture.Rect(b, 6, e.paint).With("fill-opacity", 0.15).Stroked(e.paint, 1),
			picture.Note.Write(b.X+b.W/2, middle+4, picture.Ink, e.label()).Centred())
	}
	targetX := width - boxWidth(target) - 1
	from, to, top := boxWidth(source)+7, targetX-6, middle-thick/2
	shaft := picture.Path(source.paint, "M%d %dH%dv-5L%d %dL%[3]d %[6]dv-5H%[1]dz", from, top, to-head, to, middle, top+thick+5)
	return []picture.Shape{box(source, 1), shaft.With("fill-opacity", 0.6), box(target, targetX),
		picture.Note.Write((from+to)/2, top-7, picture.Ink, t.cargo).Centred()}, height
}

func boxWidth(e end) int { return picture.Note.Width(e.label()) + 20 }
