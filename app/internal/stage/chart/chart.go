// Package chart draws what is known of a run of any size: volumes, loads and
// times. The number of shapes is bounded, however large the job.
package chart

import (
	"math"
	"strings"

	"mrjoin/app/internal/stage/picture"
)

const (
	wideWidth, narrowWidth = 960, 340
	largeWidth             = 600
	gutter                 = 36
)

// Chart is a drawing with a heading and a sentence that says what it shows.
type Chart struct {
	Heading, Sentence string
	// Wide asks for a row of its own.
	Wide bool
	// Large, on a sheet's first chart, gives each a row of its own in larger type, for a projector.
	Large bool
	// figures spells out for a screen reader what the sentence does not.
	figures string
	draw    func(width int) (shapes []picture.Shape, height int)
}

// Sheet arranges charts two abreast, or on a narrow screen one below the other.
func Sheet(narrow bool, charts ...Chart) picture.Picture {
	sheet := picture.Picture{Width: wideWidth}
	if narrow {
		sheet.Width = narrowWidth
	} else if len(charts) > 0 && charts[0].Large {
		sheet.Width = largeWidth
	}
	var at picture.Point
	var label []string
	for _, c := range charts {
		width := (sheet.Width - gutter) / 2
		if sheet.Width < wideWidth || c.Wide {
			width = sheet.Width
		}
		if at.X+width > sheet.Width {
			at = picture.Point{Y: sheet.Height + gutter*2/3}
		}
		shapes, y := []picture.Shape{picture.Heading.Write(0, 14, picture.Ink, c.Heading)}, 16
		for _, line := range picture.Note.Wrap(c.Sentence, width) {
			y += 16
			shapes = append(shapes, picture.Note.Write(0, y, picture.Soft, line))
		}
		body, height := c.draw(width)
		sheet.Shapes = append(sheet.Shapes, picture.Placed(at, append(shapes, picture.Placed(picture.Point{Y: y + 14}, body...))...))
		sheet.Height, at.X = max(sheet.Height, at.Y+y+14+height), at.X+width+gutter
		label = append(label, c.Heading+". "+c.Sentence+c.figures)
	}
	sheet.Label = strings.Join(label, " ")
	return sheet
}

// scale turns a share of most into a length. What is not nothing stays visible.
func scale(value, most int64, length int) int {
	if value <= 0 {
		return 0
	}
	return max(int(math.Round(float64(value)/float64(most)*float64(length))), 1)
}
