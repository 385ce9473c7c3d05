// Package typing works out what the texts of a result stand for, so that a format with types can have them back.
//
// Rows are plain text throughout a job. Mostly a column's origins tell what each cell was. Where they
// leave a doubt, as between null and "", the rows are made again with a tag for each row that they came from.
// That costs a second run, so a doubt is first sought in the small tables and in the result.
package typing

import (
	"slices"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/table"
)

// ownText is the type of what mrjoin has worked out or put together. It is null where it is blank.
var ownText = codec.Type{Parquet: codec.TextType.Parquet}

// Of returns the type of a column. fills gives the texts that stand in for a table's cells in rows that have none.
func Of(columns *table.Columns, column int, fills func(*table.Table) []string) (t codec.Type) {
	origins := columns.Origins[column]
	switch made := columns.ID(column).Kinds; {
	case made.Has(^kind.Text):
		t = codec.Type{Kinds: made, Literals: made.Has(kind.Number | kind.Truth), Nulls: true, Parquet: []string{codec.MadeType}}
	case len(origins) == 0:
		return ownText
	}
	for _, origin := range origins {
		if origin.IsPart {
			return ownText
		}
		own := origin.Table.TypeOf(origin.Column)
		own.Lookalikes = own.Lookalikes || !own.Literals && !own.IsAllNull()
		t.Add(own)
		for _, text := range fills(origin.Table) {
			t.Nulls = t.Nulls || text == ""
			if text != "" {
				t.Add(ownText)
			}
		}
	}
	return t
}

// CanTag reports whether a row's tag would tell of a column's cell. It does not say which of its cells was turned.
func CanTag(origins []table.Origin) bool {
	return !slices.ContainsFunc(origins, func(origin table.Origin) bool { return origin.IsTurned })
}

// Tags says where the tags for a column with these origins stand. It is nil unless at has all their tables.
func Tags(origins []table.Origin, at map[*table.Table]int) (tags []codec.Tag) {
	for _, origin := range origins {
		place, isTagged := at[origin.Table]
		if !isTagged || origin.IsTurned {
			return nil
		}
		tags = append(tags, codec.Tag{At: place, Column: origin.Column, IsText: !origin.Table.TypeOf(origin.Column).Literals})
	}
	return tags
}
