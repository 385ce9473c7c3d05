package parquetfile

import (
	"encoding/json"
	"slices"
	"strconv"

	"mrjoin/joincore/human"
)

// rangeIndex is an index of evenly spaced numbers, of which pandas stores only this description.
type rangeIndex struct {
	Kind string
	// Name may be a number or a tuple.
	Name              json.RawMessage
	Start, Stop, Step int64
	// isFirst says that its writer stores an index before the columns.
	isFirst bool
	// isOfDataset says that the file is a partition, whose range is that of the first table written to its dataset.
	isOfDataset bool
}

// readRangeIndex returns nil if the entry of pandas has none.
func readRangeIndex(encoded []byte) (*rangeIndex, error) {
	var frame struct {
		Levels     []json.RawMessage `json:"index_columns"`
		Partitions []struct{}        `json:"partition_columns"`
		Creator    struct{ Library string }
	}
	if err := json.Unmarshal(encoded, &frame); err != nil {
		return nil, err
	}
	// A stored level is given by its name, and an index of several levels is always stored.
	if len(frame.Levels) != 1 || frame.Levels[0][0] != '{' {
		return nil, nil
	}
	index := &rangeIndex{isFirst: frame.Creator.Library == "fastparquet", isOfDataset: len(frame.Partitions) > 0}
	if err := json.Unmarshal(frame.Levels[0], index); err != nil || index.Kind != "range" {
		return nil, err
	}
	return index, nil
}

// label is "" for an index without a name.
func (x *rangeIndex) label() string {
	var name string
	if json.Unmarshal(x.Name, &name) != nil {
		return string(x.Name)
	}
	return name
}

// length is exact even where the ends are further apart than an int64 can say.
func (x *rangeIndex) length() uint64 {
	switch {
	case x.Step > 0 && x.Start < x.Stop:
		return (uint64(x.Stop-x.Start)-1)/uint64(x.Step) + 1
	case x.Step < 0 && x.Start > x.Stop:
		return (uint64(x.Start-x.Stop)-1)/uint64(-x.Step) + 1
	}
	return 0
}

func (x *rangeIndex) appendValue(dst []byte, row int64) []byte {
	return strconv.AppendInt(dst, x.Start+row*x.Step, 10)
}

// addRangeIndex makes a column of a named index that has a value for each row. It returns what there is to say of any other, or "".
func (f *file) addRangeIndex(encoded []byte) (doubt string) {
	const storeIt = " If you need it, save the table from pandas with index=True."
	if encoded == nil {
		return ""
	}
	index, err := readRangeIndex(encoded)
	if err != nil {
		return "its pandas metadata is damaged, so an index that pandas keeps there is left out." + storeIt
	}
	if index == nil {
		return ""
	}
	name := index.label()
	fits := index.length() == uint64(f.rows) && !index.isOfDataset
	switch {
	case name == "" && fits && (index.Start != 0 || index.Step != 1):
		return "its pandas index has no name and is left out, though it does not just count the rows from 0." + storeIt
	case name == "":
		return ""
	case !fits:
		return "its pandas index " + human.Quote(name) + " is left out. The file has only a range for it, which is not that of its own rows, " +
			"as happens when a table is filtered, added to or cut into parts." + storeIt
	}
	if slices.ContainsFunc(f.columns, func(c column) bool { return c.name == name }) {
		name = "__index_level_0__" // pyarrow stores such an index under this name.
	}
	place := len(f.columns)
	if index.isFirst {
		place = 0
	}
	f.index = index
	f.columns = slices.Insert(f.columns, place, column{name, &node{dataType: dataType{Kind: intKind, Bits: 64, IsRangeIndex: true}}})
	return ""
}
