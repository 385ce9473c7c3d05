package parquetfile

import (
	"bytes"
	"encoding/json"
	"slices"
	"time"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
)

// extent is how far the cells of a formula's column reach.
type extent struct {
	// whole and places count the most digits before and after a point, and length is that of the longest cell.
	whole, places, length int
	// hasText says that a cell is no number, as the text for missing cells may be.
	hasText bool
}

func (e *extent) see(cell []byte) {
	whole, fraction, _ := bytes.Cut(bytes.TrimPrefix(cell, []byte("-")), []byte("."))
	e.whole = max(e.whole, len(whole))
	e.places = max(e.places, len(fraction))
	e.length = max(e.length, len(cell))
	e.hasText = e.hasText || len(cell) > 0 && (codec.NumberEnd(cell, 0) != len(cell) || bytes.ContainsAny(cell, "eE"))
}

// typeFor returns the narrowest that holds such cells exactly.
func (e *extent) typeFor(kinds kind.Set) dataType {
	const int64Digits, usualPrecision = 18, 38
	switch digits := e.whole + e.places; {
	case kinds == kind.Truth:
		return dataType{Kind: boolKind}
	case kinds == kind.Number && e.hasText:
	case kinds == kind.Number && e.places == 0 && digits <= int64Digits:
		return dataType{Kind: intKind, Bits: 64}
	case kinds == kind.Number && digits <= int64Digits:
		return dataType{Kind: decimalKind, Precision: int64Digits, Scale: e.places}
	case kinds == kind.Number && digits <= usualPrecision:
		return dataType{Kind: decimalKind, Precision: usualPrecision, Scale: e.places}
	case kinds.IsOnly(kind.Date|kind.Timestamp) && e.length <= len(time.DateOnly):
		return dataType{Kind: dateKind}
	case kinds.IsOnly(kind.Date | kind.Timestamp):
		return dataType{Kind: timestampKind, Scale: 6}
	}
	return dataType{Kind: stringKind}
}

// typeMadeColumns returns the types of each column, with one in the place of codec.MadeType that its cells call for.
func typeMadeColumns(sheet *codec.Sheet, files *shuffle.Files, reader *scan.Reader) ([][]string, error) {
	types := make([][]string, len(sheet.Types))
	var made []int
	for i, typing := range sheet.Types {
		types[i] = slices.Clone(typing.Parquet)
		if slices.Contains(typing.Parquet, codec.MadeType) {
			made = append(made, i)
		}
	}
	if made == nil {
		return types, nil
	}
	extents := make([]extent, len(types))
	err := sheet.EachRow(files, reader, func(cells [][]byte) error {
		for _, i := range made {
			extents[i].see(cells[i])
		}
		return nil
	})
	for _, i := range made {
		encoded, _ := json.Marshal(extents[i].typeFor(sheet.Types[i].Kinds)) // It has only strings and whole numbers.
		types[i][slices.Index(types[i], codec.MadeType)] = string(encoded)
	}
	return types, err
}
