package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
)

// style is how a file of a table is written. Files that are written alike likely come from one program in one country.
type style struct {
	dialect
	// padded and unpadded say that a day or a month is written as 03, and as 3.
	padded, unpadded bool
}

// dialect is the part of a style that every file shows.
type dialect struct {
	origin                     table.Origin
	separator                  string
	isSheet, isJSON, isParquet bool
	// dateMark stands between a day and its month.
	dateMark string
}

func (m *matter) styleOf(f *file) style {
	layout := &f.Layout
	s := style{dialect: dialect{f.origin, layout.Separator, layout.Sheet, layout.Noted, layout.Columnar != nil, ""}}
	if m != &dateOrder {
		return s
	}
	date := cmp.Or(f.Dates.Unsettled, f.Dates.DayFirst, f.Dates.MonthFirst)
	if at := strings.IndexAny(date, "./-"); at >= 0 {
		s.dateMark = date[at : at+1]
	}
	s.padded = f.Dates.HasPadded
	s.unpadded = f.Dates.HasUnpadded
	return s
}

func (s style) isLike(other style) bool {
	return s.dialect == other.dialect && (!s.padded || !other.unpadded) && (!s.unpadded || !other.padded)
}

// models has, for each style, the first file that proves each answer.
type models map[style][2]*file

func (m *matter) modelsAmong(files []*file) models {
	all := models{}
	for _, f := range files {
		s := m.styleOf(f)
		first := all[s]
		for i, proof := range m.clues(&f.Evidence).proofs {
			if proof != "" {
				first[i] = cmp.Or(first[i], f)
			}
		}
		all[s] = first
	}
	return all
}

// alike lists those that are written like a file, by their names.
func (all models) alike(like style) (files []*file) {
	for s, first := range all {
		for _, f := range first {
			if f != nil && s.isLike(like) {
				files = append(files, f)
			}
		}
	}
	few.Sort(files, func(a, b *file) int { return strings.Compare(a.Name, b.Name) })
	return files
}

// tellOfFollowers says that some files were read as others are. models are those that the first has followed.
// It is a warning if the step has the other answer, which may well be meant for its other table.
func (c *Column) tellOfFollowers(at *step.Context, m *matter, followers, models []*file) {
	first := followers[0]
	note := fmt.Sprintf("%s: %s %s. It was read as in %s, which is written alike.",
		first.Name, c.mention(m.clues(&first.Evidence).unsettled), m.doubt, models[0].Name)
	if len(followers) > 1 {
		note += " So it was in " + human.Count(len(followers)-1, "more file") + "."
	}
	given := m.givenInStep(first, at.Options)
	if given != unsettled && given != m.provedBy(models...) {
		chosen := slices.IndexFunc(m.answers[:], func(a answer) bool { return a.notation == given })
		at.Advise(c.remedies(followers, m)[chosen], "%s The answer for both tables says otherwise. If that is right, give it for this file.", note)
	} else if !slices.Contains(at.Notes, note) {
		at.Note("%s", note)
	}
}
