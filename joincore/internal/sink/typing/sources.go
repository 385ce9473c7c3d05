package typing

import (
	"cmp"
	"slices"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/numfmt"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Sources says where the cells of a result's column came from, for a workbook and for the screen.
type Sources struct {
	origins []table.Origin
	// files has an entry for each file of each origin.
	files [][]codec.Source
	// made has one for the cells that a formula has made, if there are any.
	made []codec.Source
}

// Figures is the source of what mrjoin has worked out.
var Figures = codec.Source{From: codec.FromFigures, Styles: stylesOf(kind.Number | kind.Date)}

// SourcesOf describes a column.
func SourcesOf(columns *table.Columns, column int) *Sources {
	s := &Sources{origins: columns.Origins[column]}
	if made := columns.ID(column).Kinds; made != 0 {
		s.made = []codec.Source{{From: codec.FromFigures, Styles: stylesOf(made &^ kind.Timestamp)}}
		s.origins = slices.DeleteFunc(slices.Clone(s.origins), func(origin table.Origin) bool { return origin.IsPart })
	}
	for _, origin := range s.origins {
		var files []codec.Source
		for _, file := range origin.Table.Files {
			files = append(files, sourceOf(origin, file))
		}
		s.files = append(s.files, files)
	}
	return s
}

func sourceOf(origin table.Origin, file *table.File) codec.Source {
	switch {
	case origin.IsPart, !file.Layout.Noted && file.Layout.Columnar == nil:
		return codec.Source{From: codec.FromText}
	case file.Layout.Sheet:
		return codec.Source{From: codec.FromSheet, Styles: file.Styles[origin.Column]}
	}
	kinds := file.KindsOf(origin.Column)
	styles := stylesOf(kinds)
	// In JSON, the strings that are spelled like other values are known. In Parquet, a column of strings may have any.
	if kinds.Has(kind.Text) && (file.Layout.Columnar != nil || origin.Table.TypeOf(origin.Column).Lookalikes) {
		for _, spelling := range []codec.Spelling{codec.Decimal, codec.TruthValue} {
			styles = append(styles, stringSpelled(spelling))
		}
	}
	if kinds.Has(kind.Text) {
		styles = append(styles, stringSpelled(codec.Day), stringSpelled(codec.Clock), stringSpelled(codec.ErrorValue))
	}
	return codec.Source{From: codec.FromRecords, Styles: styles}
}

func stringSpelled(spelling codec.Spelling) codec.StyleUse {
	return codec.StyleUse{Style: codec.Style{Kind: kind.Text, Spelling: spelling, IsString: true}}
}

// stylesOf returns those of values that have no format.
func stylesOf(kinds kind.Set) (uses []codec.StyleUse) {
	for _, style := range []codec.Style{
		{Kind: kind.Number, Spelling: codec.Decimal},
		{Kind: kind.Timestamp, Spelling: codec.Day},
		{Kind: kind.Date, Spelling: codec.Day},
		{Kind: kind.Time, Spelling: codec.Clock},
		{Kind: kind.Truth, Spelling: codec.TruthValue},
	} {
		if kinds.Has(style.Kind) {
			uses = append(uses, codec.StyleUse{Style: style})
		}
	}
	return uses
}

func (s *Sources) all() []codec.Source { return append(slices.Concat(s.files...), s.made...) }

func isFromText(source codec.Source) bool { return source.From == codec.FromText }

// HasText reports whether any cell may be from a file of text.
func (s *Sources) HasText() bool { return slices.ContainsFunc(s.all(), isFromText) }

// SetNotation gives each file of text its own. of leaves the rest of a source as it is.
func (s *Sources) SetNotation(of func(table.Origin, *table.File, *codec.Source)) {
	for i, origin := range s.origins {
		for j, file := range origin.Table.Files {
			if isFromText(s.files[i][j]) {
				of(origin, file, &s.files[i][j])
			}
		}
	}
}

// NeedTags reports whether one text could stand for two different cells, and tags would tell which.
func (s *Sources) NeedTags() bool {
	if !CanTag(s.origins) {
		return false
	}
	all := s.all()
	if s.HasText() {
		_, agree := sharedNotation(all)
		return !agree || slices.ContainsFunc(all, func(source codec.Source) bool { return len(source.Styles) > 0 })
	}
	for _, alike := range bySpelling(all) {
		differs := func(use codec.StyleUse) bool {
			return use.IsString != alike[0].IsString || use.NumberFormat != alike[0].NumberFormat ||
				use.Code == "" && use.Kind != alike[0].Kind
		}
		if slices.ContainsFunc(alike, differs) {
			return true
		}
	}
	return false
}

// CanSettle reports whether one notation reads all the cells, so that they need no tags for that.
func (s *Sources) CanSettle() bool {
	shared, agree := sharedNotation(s.all())
	return agree && (shared.Decimal != spec.DecimalComma || !s.hasNumbers())
}

func (s *Sources) hasNumbers() bool {
	return slices.ContainsFunc(bySpelling(s.all())[codec.Decimal], func(use codec.StyleUse) bool { return use.Kind == kind.Number })
}

// sharedNotation reports whether the sources that have a notation have the same one.
func sharedNotation(all []codec.Source) (shared codec.Source, agree bool) {
	shared.From = codec.FromText
	for _, source := range all {
		shared.Decimal = cmp.Or(shared.Decimal, source.Decimal)
		shared.DateOrder = cmp.Or(shared.DateOrder, source.DateOrder)
		if cmp.Or(source.Decimal, shared.Decimal) != shared.Decimal || cmp.Or(source.DateOrder, shared.DateOrder) != shared.DateOrder {
			return codec.Source{From: codec.FromText}, false
		}
	}
	return shared, true
}

func bySpelling(all []codec.Source) (groups [codec.Spellings][]codec.StyleUse) {
	for _, source := range all {
		for _, use := range source.Styles {
			groups[use.Spelling] = append(groups[use.Spelling], use)
		}
	}
	return groups
}

// Cells describes the column to a workbook's writer. at has the place of each tag that its rows have.
func (s *Sources) Cells(at map[*table.Table]int) codec.Cells {
	cells := codec.Cells{Untagged: s.merged()}
	if !s.NeedTags() {
		return cells
	}
	for i, tag := range Tags(s.origins, at) {
		cells.Tagged = append(cells.Tagged, codec.TaggedSources{Tag: tag, Files: s.files[i]})
	}
	return cells
}

// merged is the best that can be said of a cell whose file is not known.
func (s *Sources) merged() codec.Source {
	all := s.all()
	switch {
	case len(s.origins) == 0 && s.made != nil:
		return s.made[0]
	case len(s.origins) == 0:
		return Figures
	case s.HasText():
		shared, _ := sharedNotation(all)
		if s.hasNumbers() {
			shared.Decimal = cmp.Or(shared.Decimal, spec.DecimalPoint)
		}
		return shared
	}
	merged := codec.Source{From: codec.FromSheet}
	if slices.ContainsFunc(all, func(source codec.Source) bool { return source.From == codec.FromRecords }) {
		merged.From = codec.FromRecords
	}
	for _, alike := range bySpelling(all) {
		if style := usualOf(alike); !style.IsString || style.Code != "" {
			merged.Styles = append(merged.Styles, codec.StyleUse{Style: style})
		}
	}
	return merged
}

// usualOf picks the style for all cells that are spelled alike. That is the commonest one of a value,
// but without its format if that would misstate another, as $ does a sum in euros.
func usualOf(alike []codec.StyleUse) codec.Style {
	if len(alike) == 0 {
		return codec.Style{IsString: true}
	}
	commoner := func(a, b codec.StyleUse) int { return cmp.Compare(a.Count, b.Count) }
	values := slices.DeleteFunc(slices.Clone(alike), func(use codec.StyleUse) bool { return use.IsString })
	if len(values) == 0 {
		return slices.MaxFunc(alike, commoner).Style
	}
	usual := slices.MaxFunc(values, commoner).Style
	format := usual.NumberFormat
	for _, other := range values {
		switch {
		case other.NumberFormat == format:
		case other.Kind != usual.Kind && usual.Spelling == codec.Day:
			return codec.Style{Kind: kind.Timestamp, Spelling: codec.Day}
		case other.Kind == kind.Text, usual.Kind == kind.Text:
			return codec.Style{Kind: kind.Text, Spelling: usual.Spelling, IsString: true} // An id is whole as text.
		case usual.Kind == kind.Number && !mayStandFor(format.Code, other.Code):
			usual.NumberFormat = codec.NumberFormat{}
		}
	}
	return usual
}

// mayStandFor reports whether one format adds the same marks to a number as another, and rounds it no more.
func mayStandFor(code, other string) bool {
	if other == "" {
		return false
	}
	const third = "0.333333333333333"
	own, others := numfmt.Parse(code), numfmt.Parse(other)
	return own.Marks() == others.Marks() && len(own.Number(third)) >= len(others.Number(third))
}
