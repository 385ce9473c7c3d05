// Package typing works out what the texts of a result stand for, so that a format with types can have them back.
//
// Rows are plain text throughout a job. Mostly a column's origins tell what each cell was. Where they
// leave a doubt, as between null and "", the rows are made again with a tag for each row that they came from.
package typing

import (
	"slices"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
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

// Doubt says which texts in doubt a column has.
type Doubt struct{ Blanks, Lookalikes bool }

// Doubts has an entry for each kept column of a sheet with these parts. It reads the rows only if their types allow of any.
func Doubts(r *task.Runner, sheet codec.Sheet, parts []table.Part) ([]Doubt, error) {
	doubts := make([]Doubt, len(sheet.Keep))
	if !slices.ContainsFunc(sheet.Types, func(t codec.Typing) bool { return t.HasDoubts() }) {
		return doubts, nil
	}
	var calls []*task.Call
	for _, blob := range table.BlobsOf(parts...) {
		var found []Doubt
		sheet.Blobs = []string{blob}
		calls = append(calls, doubtsOp.Call(task.Named(report.Export, "survey"), task.Scratch, doubtsArgs{sheet}, &found).Then(func() error {
			for i, doubt := range found {
				doubts[i] = Doubt{doubts[i].Blanks || doubt.Blanks, doubts[i].Lookalikes || doubt.Lookalikes}
			}
			return nil
		}))
	}
	return doubts, r.Run(calls...)
}

type doubtsArgs struct{ Sheet codec.Sheet }

func (a doubtsArgs) Reads() []string { return a.Sheet.Blobs }

var doubtsOp = task.Define("survey-types", func(env *task.Env, args *doubtsArgs, doubts *[]Doubt) error {
	*doubts = make([]Doubt, len(args.Sheet.Keep))
	return args.Sheet.EachRow(env.Files, env.Reader, func(cells [][]byte) error {
		for i, text := range cells {
			switch doubt := &(*doubts)[i]; {
			case len(text) == 0:
				doubt.Blanks = args.Sheet.Types[i].IsInDoubt(text)
			case !doubt.Lookalikes:
				doubt.Lookalikes = args.Sheet.Types[i].IsInDoubt(text)
			}
		}
		return nil
	})
})
