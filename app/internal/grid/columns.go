package grid

import (
	"slices"
	"strings"
	"unicode"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
)

// Widths, in pixels, for the style sheet's type.
const (
	letterWidth = 8
	// nameLetterWidth is for a header's bold type.
	nameLetterWidth = 9
	cellPadding     = 22
	// menuWidth is what a header needs beside its name.
	menuWidth = 28
	minWidth  = 64
	maxWidth  = 320
	// maxSentenceWidth is for the columns among Grid.Sentences.
	maxSentenceWidth = 2400
	// mostSlack is what a column may take of the room that the others leave.
	mostSlack = 120
	// overscan is drawn on either side of the view, so that a sideways scroll shows no gap.
	overscan = 300
)

type measure struct {
	width   int
	numeric bool
}

// measure fits the columns to some rows. They only ever widen, and the first rows settle
// their alignment, so that they stand still as far as can be.
func (g *Grid) measure(rows []engine.Row) {
	measures := g.measureColumns(rows)
	for column, earlier := range g.measures {
		measures[column] = measure{max(earlier.width, measures[column].width), earlier.numeric}
	}
	g.measures = measures
}

func (g *Grid) measureColumns(rows []engine.Row) []measure {
	measures := make([]measure, len(g.Heading.Columns))
	for column := range measures {
		letters, numbers, others := 0, 0, 0
		for i := range rows {
			cell := rows[i].Cells[column]
			letters = max(letters, lettersIn(g.Display(&rows[i], column)))
			if IsNumber(cell) {
				numbers++
			} else if strings.TrimSpace(cell) != "" {
				others++
			}
		}
		// A short text can be all wide letters, and the key is bold.
		measures[column] = measure{letters*letterWidth + 2*min(letters, 8) + cellPadding, numbers > 4*others}
	}
	return measures
}

// lettersIn counts a wide character, as of Chinese, twice.
func lettersIn(text string) (letters int) {
	for _, r := range text {
		letters++
		if r >= 0x2e80 {
			letters++
		}
		if letters*letterWidth > maxSentenceWidth {
			break
		}
	}
	return letters
}

// IsNumber reports whether a cell looks like a number or an amount of money. Only its looks depend on that.
func IsNumber(cell string) bool {
	digits := strings.TrimFunc(cell, func(r rune) bool {
		return strings.ContainsRune("+-−()%", r) || unicode.IsSpace(r) || unicode.Is(unicode.Sc, r)
	})
	return strings.ContainsAny(digits, "0123456789") && strings.Trim(digits, "0123456789.,' \u00a0\u202f") == ""
}

// IsNumeric reports whether a column's first cells are nearly all numbers.
func (g *Grid) IsNumeric(column int) bool { return g.measures != nil && g.measures[column].numeric }

func (g *Grid) widthOf(column int) int {
	width := lettersIn(g.Heading.Columns[column].Name)*nameLetterWidth + cellPadding + menuWidth
	if g.measures != nil {
		width = max(width, g.measures[column].width)
	}
	if slices.Contains(g.Sentences, column) {
		return min(width, maxSentenceWidth)
	}
	return min(max(width, minWidth), maxWidth)
}

// NumberWidth is that of the column of row numbers, which also has the mark of an unmatched row.
func (g *Grid) NumberWidth() int {
	return max(len(human.Number(g.Total())), 3)*letterWidth + cellPadding + 14
}

// keyPlace is where the key stands among the shown columns, or -1 if it would leave the others too little room.
func (g *Grid) keyPlace() int {
	if g.Key < 0 || g.NumberWidth()+g.widthOf(g.Key) > g.width*3/5 {
		return -1
	}
	return slices.Index(g.Shown, g.Key)
}

// slack is each column's share of the width that is left over.
func (g *Grid) slack() int {
	room := g.width - g.NumberWidth()
	for _, column := range g.Shown {
		room -= g.widthOf(column)
	}
	return min(max(room, 0)/max(len(g.Shown), 1), mostSlack)
}

// Lane is a column that is drawn, or a gap that stands for those out of view.
type Lane struct {
	// Place counts the shown columns, and is -1 for a gap. Column is the result's.
	Place, Column int
	Width         int
	// Pinned says that it stays in view.
	Pinned bool
}

// Lanes lays out the columns near the view, the key and the cursor's, and gives the width of all.
func (g *Grid) Lanes() (lanes []Lane, total int) {
	total, key, slack := g.NumberWidth(), g.keyPlace(), g.slack()
	for place, column := range g.Shown {
		lane := Lane{place, column, g.widthOf(column) + slack, place == key}
		isNear := total+lane.Width > g.Left-overscan && total < g.Left+g.width+overscan
		total += lane.Width
		switch last := len(lanes) - 1; {
		case isNear || lane.Pinned || place == g.Cursor.Column:
			lanes = append(lanes, lane)
		case last >= 0 && lanes[last].Place < 0:
			lanes[last].Width += lane.Width
		default:
			lanes = append(lanes, Lane{Place: -1, Width: lane.Width})
		}
	}
	return lanes, total
}

// OpenAt starts the grid with some columns in view, or as many of the first of them as fit.
func (g *Grid) OpenAt(columns []int) {
	g.opening = columns
	g.keepOpeningInView()
}

func (g *Grid) keepOpeningInView() {
	places := slices.DeleteFunc(lists.Indexes(len(g.Shown)), func(place int) bool { return !slices.Contains(g.opening, g.Shown[place]) })
	if len(places) > 0 {
		g.Left = 0
		g.jumpedSideways = true
		g.reveal(places[len(places)-1])
		g.reveal(places[0])
	}
}

// reveal scrolls sideways until a column is in view, clear of those that are pinned.
func (g *Grid) reveal(place int) {
	if place < 0 {
		return
	}
	start, covered := g.NumberWidth(), g.NumberWidth()
	for _, column := range g.Shown[:place] {
		start += g.widthOf(column)
	}
	if key := g.keyPlace(); key >= 0 && key < place {
		covered += g.widthOf(g.Key)
	}
	// Of a sentence, the start will do. Its end would push the rest of the row out of view.
	end := start + min(g.widthOf(g.Shown[place]), maxWidth)
	left := min(max(g.Left, end-g.width), start-covered)
	if left != g.Left {
		g.Left = left
		g.jumpedSideways = true
	}
}
