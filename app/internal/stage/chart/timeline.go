package chart

import (
	"fmt"
	"slices"
	"time"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
)

const (
	laneStart, laneHeight = 64, 28
	maxWorkers            = 16
	// Attempts that start closer together than this are drawn as one.
	thinnest = 5
)

// kind is how an attempt is drawn and named in the legend.
type kind struct {
	name  string
	paint picture.Paint
}

func kindOf(span report.Span) kind {
	switch {
	case span.Lost:
		return kind{"✕ lost", picture.Bad}
	case span.Attempt > 1:
		return kind{"↻ run again", picture.Warn}
	case span.Phase == report.Map:
		return kind{"map", picture.LeftTable}
	case span.Phase == report.Reduce:
		return kind{"reduce", picture.Accent}
	case span.Phase == report.Broadcast:
		return kind{"broadcast", picture.RightTable}
	}
	return kind{"other", picture.Edge}
}

// Timeline charts the attempts on each worker.
func Timeline(heading string, spans []report.Span) Chart {
	var length time.Duration
	workers := 0
	for _, span := range spans {
		length, workers = max(length, span.End), max(workers, span.Worker+1)
	}
	sentence := fmt.Sprintf("%s on %s in %s.", human.Count(len(spans), "attempt"), human.Count(workers, "worker"), duration(length))
	if workers > maxWorkers || len(spans) == report.MaxSpans {
		workers, sentence = min(workers, maxWorkers), sentence+" The job had more than can be drawn."
	}
	return Chart{Heading: heading, Sentence: sentence, draw: func(width int) (shapes []picture.Shape, height int) {
		x := func(at time.Duration) int { return laneStart + scale(int64(at), int64(length), width-laneStart-2) }
		var kinds []kind
		for worker := range workers {
			y := worker * laneHeight
			shapes = append(shapes, picture.Note.Write(0, y+16, picture.Ink, fmt.Sprint("Worker ", worker+1)),
				picture.Rect(picture.Box{X: laneStart, Y: y, W: width - laneStart, H: laneHeight - 4}, 3, picture.Sunk))
			for _, b := range blocks(spans, worker, x) {
				b.Y, b.H = y, laneHeight-4
				shapes = append(shapes, b.draw())
				if !slices.Contains(kinds, kindOf(b.span)) {
					kinds = append(kinds, kindOf(b.span))
				}
			}
		}
		y := workers*laneHeight + 10
		shapes = append(shapes, picture.Note.Write(laneStart, y, picture.Soft, "0"), picture.Note.Write(width, y, picture.Soft, duration(length)).Ending())
		key, height := legend(kinds, y+20, width)
		return append(shapes, key...), height
	}}
}

// block is an attempt, and the short ones that followed it.
type block struct {
	picture.Box
	span report.Span
}

func blocks(spans []report.Span, worker int, x func(time.Duration) int) []block {
	var lane, lost []block
	for _, span := range spans {
		if span.Worker != worker {
			continue
		}
		b, last := block{picture.Box{X: x(span.Start), W: max(x(span.End)-x(span.Start)-1, 1)}, span}, len(lane)-1
		switch {
		case span.Lost:
			// However soon it died, it must show: so it grows to the left, and is drawn on top.
			grown := max(thinnest-b.W, 0)
			b.X, b.W = b.X-grown, b.W+grown
			lost = append(lost, b)
		case last >= 0 && b.Right()-lane[last].X < thinnest:
			lane[last].W = b.Right() - lane[last].X
		default:
			lane = append(lane, b)
		}
	}
	return append(lane, lost...)
}

func (b block) draw() picture.Shape {
	paint, mark := kindOf(b.span).paint, ""
	body := picture.Rect(b.Box, 3, paint).With("fill-opacity", 0.25).Stroked(paint, 1)
	if b.span.Lost {
		body, mark = body.Dashed(), "✕ "
	} else if b.span.Attempt > 1 {
		mark = "↻ "
	}
	name := mark + b.span.Task
	for _, shorter := range []string{mark, ""} {
		if picture.Note.Width(name) > b.W-8 {
			name = shorter
		}
	}
	return picture.Group(picture.Tip(fmt.Sprintf("%s, attempt %d: %s", b.span.Task, b.span.Attempt, duration(b.span.End-b.span.Start))),
		body, picture.Note.Write(b.X+5, b.Y+16, picture.Ink, name))
}

func legend(kinds []kind, y, width int) (shapes []picture.Shape, bottom int) {
	x := laneStart
	for _, k := range kinds {
		room := 16 + picture.Note.Width(k.name)
		if x+room > width {
			x, y = laneStart, y+18
		}
		shapes = append(shapes, picture.Rect(picture.Box{X: x, Y: y - 10, W: 11, H: 11}, 2, k.paint).With("fill-opacity", 0.25).Stroked(k.paint, 1),
			picture.Note.Write(x+16, y, picture.Soft, k.name))
		x += room + 14
	}
	return shapes, y + 6
}

func duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprint(d.Milliseconds(), " ms")
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}
