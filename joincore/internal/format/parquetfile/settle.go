package parquetfile

import (
	"encoding/json"
	"slices"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
)

// settleTypes gives each column of a sheet its type. One whose cells come from several types, or partly from
// text, takes the widest if all its cells read back from that as they are. lost names those that become strings.
func settleTypes(sheet *codec.Sheet, files *shuffle.Files, reader *scan.Reader) (types []dataType, lost []string, err error) {
	given, err := typeMadeColumns(sheet, files, reader)
	if err != nil {
		return nil, nil, err
	}
	types = make([]dataType, len(sheet.Keep))
	trials := make([]*shredder, len(sheet.Keep))
	giveUp := func(i int) {
		types[i] = dataType{Kind: stringKind, Name: sheet.Header[i]}
		trials[i] = nil
		lost = append(lost, sheet.Header[i])
	}
	for i, typing := range sheet.Types {
		var w widening
		types[i], err = w.widest(given[i])
		if err != nil {
			return nil, nil, err
		}
		types[i].Name = sheet.Header[i]
		switch {
		case types[i].Kind == stringKind:
		case w.clashes:
			giveUp(i)
		case len(typing.Parquet) > 1 || w.isChanged || slices.Contains(typing.Parquet, codec.MadeType) && typing.Kinds != kind.Number:
			trials[i] = newTrial(&types[i])
		}
	}
	if !slices.ContainsFunc(trials, func(trial *shredder) bool { return trial != nil }) {
		return types, lost, nil
	}
	err = sheet.EachRow(files, reader, func(cells [][]byte) error {
		for i, trial := range trials {
			if trial != nil && len(cells[i]) > 0 && !trial.addCell(sheet.Types[i].AsLiteral(cells[i]), 0) {
				giveUp(i)
			}
		}
		return nil
	})
	return types, lost, err
}

// widening finds one type to write for several that were read.
type widening struct {
	// isChanged says that a type is not written as it was stored.
	isChanged bool
	// clashes says that one text means different things in two of the types, as 2025Q1 does in two fiscal years.
	clashes bool
}

func (w *widening) widest(encoded []string) (wide dataType, err error) {
	for _, text := range encoded {
		if text == "" {
			continue
		}
		var t dataType
		if err := json.Unmarshal([]byte(text), &t); err != nil {
			return wide, err
		}
		w.makeWritable(&t)
		wide = w.wider(wide, t)
	}
	if wide.Kind == "" {
		wide.Kind = stringKind
	}
	return wide, nil
}

func (w *widening) makeWritable(t *dataType) {
	switch {
	case t.Kind == int96Kind && t.HasOffset:
		// pyarrow would drop the zone of an old timestamp.
		t.Kind = timestampKind
		t.Scale = 9
		t.UTC = true
		w.isChanged = true
	case (t.Kind == timestampKind || t.Kind == timeKind) && t.Scale == 0:
		t.Scale = 3
		w.isChanged = true
	}
	for i := range t.Fields {
		w.makeWritable(&t.Fields[i])
	}
}

// Each of these families is in the order in which one kind gives way to the next.
var (
	numberKinds = []typeKind{uintKind, intKind, decimalKind, floatKind}
	momentKinds = []typeKind{dateKind, timestampKind}
	lengthKinds = []typeKind{timeKind, intervalKind, durationKind}
)

func (w *widening) wider(a, b dataType) dataType {
	areOf := func(family []typeKind) bool {
		return slices.Contains(family, a.Kind) && slices.Contains(family, b.Kind)
	}
	later := func(family []typeKind) dataType {
		if slices.Index(family, b.Kind) > slices.Index(family, a.Kind) {
			return b
		}
		return a
	}
	wide := a
	switch {
	case a.Kind == "" || a.Kind == nullKind || b.Kind == stringKind:
		wide = b
	case a.Kind == b.Kind:
		wide.Bits = max(a.Bits, b.Bits)
		wide.Scale = max(a.Scale, b.Scale)
		wide.Precision = max(a.Precision, b.Precision)
		w.clashes = w.clashes || a.Frequency != b.Frequency
		for i := range min(len(a.Fields), len(b.Fields)) {
			wide.Fields[i] = w.wider(a.Fields[i], b.Fields[i])
		}
	case areOf(numberKinds):
		wide = later(numberKinds)
		wide.Bits = 64
		if wide.Kind == intKind {
			wide.Bits = max(64, a.Bits, b.Bits)
		}
	case areOf(momentKinds):
		wide = later(momentKinds)
	case areOf(lengthKinds):
		wide = later(lengthKinds)
		wide.Scale = max(3, a.Scale, b.Scale)
	}
	return wide
}
