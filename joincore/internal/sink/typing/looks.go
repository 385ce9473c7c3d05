package typing

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/numfmt"
	"mrjoin/joincore/internal/kind"
)

// Look shows the cells of a column as their sheet did, as far as their text tells which format each had.
type Look struct {
	formats [codec.Spellings]*numfmt.Format
}

// LookOf returns nil for a column whose cells show as they are.
func LookOf(styles []codec.StyleUse) (look *Look) {
	for spelling, alike := range bySpelling([]codec.Source{{Styles: styles}}) {
		usual := usualOf(alike)
		if usual.Code == "" || slices.ContainsFunc(alike, func(use codec.StyleUse) bool { return use.Kind == kind.Text }) {
			continue
		}
		if look == nil {
			look = &Look{}
		}
		look.formats[spelling] = numfmt.Parse(usual.Code)
	}
	return look
}

// Look is LookOf for a result's column. A cell from text may be spelled like any value, so a column with such cells has none.
func (s *Sources) Look() *Look {
	if s.HasText() {
		return nil
	}
	var styles []codec.StyleUse
	for _, source := range s.all() {
		styles = append(styles, source.Styles...)
	}
	return LookOf(styles)
}

// Show works on a nil Look too.
func (l *Look) Show(cell string) string {
	if l == nil {
		return cell
	}
	spelling := codec.SpellingOf([]byte(cell))
	switch format := l.formats[spelling]; {
	case format == nil:
		return cell
	case spelling == codec.Decimal:
		return format.Number(cell)
	default:
		return format.Moment(cell)
	}
}

// Width is how many digits the widest of a column's cells may take in a spreadsheet.
func (s *Sources) Width(seen *Seen) int {
	// Accounting formats pad a number, and the built-in ones add the computer's currency.
	const padding = 3
	const longMoment = "2025-09-24 22:58:58.888"
	width := seen.Letters
	codes := map[string]bool{}
	for _, alike := range bySpelling(s.all()) {
		for _, use := range alike {
			switch {
			case use.Kind == kind.Timestamp && use.Code == "":
				width = max(width, len(time.DateTime))
			case use.Code == "" || codes[use.Code]:
			case use.Kind == kind.Number:
				width = max(width, utf8.RuneCountInString(numfmt.Parse(use.Code).Number("-"+strings.Repeat("8", seen.Digits)))+padding)
			case use.Kind.Has(kind.Date | kind.Timestamp | kind.Time):
				width = max(width, utf8.RuneCountInString(numfmt.Parse(use.Code).Moment(longMoment)))
			}
			codes[use.Code] = true
		}
	}
	return width
}
