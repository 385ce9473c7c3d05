package parquetfile

import (
	"encoding/json"
	"slices"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
)

// settleTypes gives each column of a sheet its type. One whose cells come from several types, or partly from
// text, takes the widest if all its cells read back from that as they are. lost names those that become strings.
func settleTypes(sheet *codec.Sheet, files *shuffle.Files, reader *scan.Reader) (types []dataType, lost []string, err error) {
	types, trials := make([]dataType, len(sheet.Keep)), make([]*shredder, len(sheet.Keep))
	var leaves []*shredder
	for i, typing := range sheet.Types {
		types[i], err = widest(typing.Parquet)
		if err != nil {
			return nil, nil, err
		}
		types[i].Name = sheet.Header[i]
		if len(typing.Parquet) > 1 && types[i].Kind != stringKind {
			trials[i] = newShredder(&types[i], 1, 0, &leaves)
		}
	}
	if leaves == nil {
		return types, nil, nil
	}
	err = sheet.EachRow(files, reader, func(cells [][]byte) error {
		for i, trial := range trials {
			if trial != nil && len(cells[i]) > 0 && !trial.holds(cells[i]) {
				types[i], trials[i], lost = dataType{Kind: stringKind, Name: types[i].Name}, nil, append(lost, types[i].Name)
			}
		}
		forget(leaves)
		return nil
	})
	return types, lost, err
}

// numberKinds are in the order in which one gives way to the next.
var numberKinds = []typeKind{uintKind, intKind, decimalKind, floatKind}

func widest(encoded []string) (wide dataType, err error) {
	for _, text := range encoded {
		if text == "" {
			continue
		}
		var t dataType
		if err := json.Unmarshal([]byte(text), &t); err != nil {
			return wide, err
		}
		switch before, now := slices.Index(numberKinds, wide.Kind), slices.Index(numberKinds, t.Kind); {
		case wide.Kind == "":
			wide = t
		case t.Kind == stringKind:
			return t, nil
		case t.Kind == wide.Kind:
			wide.Bits, wide.Scale, wide.Precision = max(wide.Bits, t.Bits), max(wide.Scale, t.Scale), max(wide.Precision, t.Precision)
		case before >= 0 && now >= 0:
			if now > before {
				wide = t
			}
			wide.Bits = 64
		case t.Kind == timestampKind && wide.Kind == dateKind:
			wide = t
		}
	}
	if wide.Kind == "" {
		wide.Kind = stringKind
	}
	return wide, nil
}
