package chart

import (
	"strings"

	"mrjoin/app/internal/stage/picture"
)

// Bar is a labelled amount.
type Bar struct {
	Label, Figure string
	Value         int64
	Paint         picture.Paint
	// Section, if set, starts a group of bars under these words.
	Section string
}

// Bars charts amounts on one scale.
func Bars(heading, sentence string, bars []Bar) Chart {
	figures := ""
	for _, bar := range bars {
		figures += " " + strings.TrimSpace(bar.Section+" "+bar.Label) + ": " + bar.Figure + "."
	}
	return Chart{Heading: heading, Sentence: sentence, figures: figures, draw: func(width int) (shapes []picture.Shape, y int) {
		var most int64
		var labels, amounts int
		for _, bar := range bars {
			most = max(most, bar.Value)
			labels, amounts = max(labels, picture.Note.Width(bar.Label)), max(amounts, picture.Note.Width(bar.Figure))
		}
		labels = min(labels, width/3)
		pitch := min(max(260/max(len(bars), 1), 15), 24)
		thickness := min(pitch-5, 13)
		for _, bar := range bars {
			if bar.Section != "" {
				y += min(y, 12)
				shapes = append(shapes, picture.Title.Write(0, y+12, picture.Ink, bar.Section))
				y += 18
			}
			box := picture.Box{X: labels + 10, Y: y + (pitch-thickness)/2, W: scale(bar.Value, most, width-labels-amounts-18), H: thickness}
			baseline := y + pitch/2 + 4
			shapes = append(shapes, picture.Note.Write(0, baseline, picture.Ink, picture.Note.Fit(bar.Label, labels)),
				picture.Rect(box, 2, bar.Paint), picture.Note.Write(box.Right()+6, baseline, picture.Soft, bar.Figure))
			y += pitch
		}
		return shapes, y
	}}
}
