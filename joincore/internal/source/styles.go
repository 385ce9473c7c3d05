package source

import (
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/scan"
)

// StylesOf returns the styles in a column of a sheet, without those that only its titles and its header have.
func (t *Text) StylesOf(column int) (uses []codec.StyleUse) {
	if column >= len(t.Styles) {
		return nil
	}
	for _, use := range t.Styles[column] {
		if use.Last >= t.Layout.Start {
			uses = append(uses, use)
		}
	}
	return uses
}

// addStyles gives a sheet's file its styles and kinds. places has the column, of so many in the table, for each of the sheet's.
func (t *Text) addStyles(file *table.File, places []int, count int) {
	file.Styles = make([][]codec.StyleUse, count)
	file.Kinds = make([]kind.Set, count)
	for column, place := range places {
		if place == scan.Blank {
			continue
		}
		file.Styles[place] = t.StylesOf(column)
		for _, use := range file.Styles[place] {
			file.Kinds[place] |= use.Kind
		}
	}
}
