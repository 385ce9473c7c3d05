package chart

import (
	"fmt"
	"slices"
	"time"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/ran"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
)

const (
	laneStart, laneHeight = 64, 28
	maxWorkers            = 16
	// Attempts of a kind that start closer together than this are drawn as one.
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
	}
	return phaseKinds[span.Phase]
}

var phaseKinds = map[report.Phase]kind{
	report.Prepare:   {"prepare", picture.Edge},
	report.Broadcast: {"broadcast", picture.RightTable},
	report.Map:       {"map", picture.LeftTable},
	report.Reduce:    {"reduce", picture.Accent},
	report.Merge:     {"merge", picture.KeyPaint(3)},
	report.Check:     {"check matches", picture.KeyPaint(5)},
	report.Total:     {"totals", totalsPaint},
	report.Sort:      {"sort", sortPaint},
	report.Export:    {"export", picture.Edge},
}

// jobTimeline charts the whole job, with one join's attempts standing out.
func jobTimeline(j ran.Join) Chart {
	c := timeline("Tasks on each worker", j.JobSpans, j.Number)
	c.Wide, c.Sentence = true, "Time runs from left to right."
	if j.InChain() {
		c.Sentence += fmt.Sprintf(" The faint tasks are not those of step %d.", j.Number+1)
	}
	c.Sentence += overflow(j.JobSpans)
	return c
}

// extent is how long the attempts took, and how many workers' lanes they need.
func extent(spans []report.Span) (length time.Duration, lanes int) {
	for _, span := range spans {
		length, lanes = max(length, span.End), max(lanes, span.Worker+1)
	}
	return length, lanes
}

func overflow(spans []report.Span) string {
	if _, lanes := extent(spans); lanes > maxWorkers || len(spans) == report.MaxSpans {
		return " The job had more than can be drawn."
	}
	return ""
}

// Timeline charts the attempts of a job of one join on each worker.
func Timeline(heading string, spans []report.Span) Chart { return timeline(heading, spans, 0) }

func timeline(heading string, spans []report.Span, litJoin int) Chart {
	length, workers := extent(spans)
	sentence := fmt.Sprintf("%s on %s in %s.", human.Count(len(spans), "attempt"), human.Count(workers, "worker"), ran.Duration(length))
	workers = min(workers, maxWorkers)
	return Chart{Heading: heading, Sentence: sentence + overflow(spans), draw: func(width int) (shapes []picture.Shape, height int) {
		x := func(at time.Duration) int { return laneStart + scale(int64(at), int64(length), width-laneStart-2) }
		for worker := range workers {
			y := worker * laneHeight
			shapes = append(shapes, picture.Note.Write(0, y+16, picture.Ink, fmt.Sprint("Worker ", worker+1)),
				picture.Rect(picture.Box{X: laneStart, Y: y, W: width - laneStart, H: laneHeight - 4}, 3, picture.Sunk))
			for _, b := range blocks(spans, worker, x) {
				b.Y, b.H = y, laneHeight-4
				drawn := b.draw()
				if b.span.Step != litJoin {
					drawn = drawn.With("opacity", 0.35)
				}
				shapes = append(shapes, drawn)
			}
		}
		y := workers*laneHeight + 10
		shapes = append(shapes, picture.Note.Write(laneStart, y, picture.Soft, "0"), picture.Note.Write(width, y, picture.Soft, ran.Duration(length)).Ending())
		key, height := legend(kindsOf(spans), y+20, width)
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
		case last >= 0 && b.Right()-lane[last].X < thinnest && alike(lane[last].span, span):
			lane[last].W = b.Right() - lane[last].X
		default:
			lane = append(lane, b)
		}
	}
	return append(lane, lost...)
}

func alike(a, b report.Span) bool {
	return a.Step == b.Step && a.Phase == b.Phase && a.Attempt == b.Attempt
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
	return picture.Group(picture.Tip(fmt.Sprintf("%s, attempt %d: %s", b.span.Task, b.span.Attempt, ran.Duration(b.span.End-b.span.Start))),
		body, picture.Note.Write(b.X+5, b.Y+16, picture.Ink, name))
}

// kindsOf lists the kinds in the order in which they first ended.
func kindsOf(spans []report.Span) (kinds []kind) {
	for _, span := range spans {
		if !slices.Contains(kinds, kindOf(span)) {
			kinds = append(kinds, kindOf(span))
		}
	}
	return kinds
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
