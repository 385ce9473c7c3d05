package parquetfile

import (
	"errors"

	"github.com/parquet-go/parquet-go/encoding/thrift"
)

var errNotMetadata = errors.New("these bytes are no metadata of Parquet")

// unmarshal returns how many bytes the value took.
func unmarshal(data []byte, value any) (size int, err error) {
	defer survive(&err, "its metadata")
	inner := new(thrift.CompactProtocol).NewReaderFromBytes(data).(discarder)
	err = thrift.NewDecoder(&guard{discarder: inner, size: len(data), open: []int32{1}}).Decode(value)
	return inner.BytesRead(), err
}

// discarder is a reader that the decoder can skip with.
type discarder interface {
	thrift.Reader
	Discard(n int) (int, error)
}

// guard keeps the decoder from allocating or recursing as far as damaged bytes would have it.
type guard struct {
	discarder
	size int
	// open has, for each level, how many structs are still to end there.
	open  []int32
	items int
}

func (g *guard) ReadField() (thrift.Field, error) {
	field, err := g.discarder.ReadField()
	switch last := len(g.open) - 1; {
	case err != nil:
	case field.Type == thrift.STRUCT:
		err = g.enter(1)
	case field.Type == thrift.STOP:
		g.open[last]--
		if g.open[last] == 0 {
			g.open = g.open[:last]
		}
	case field.Type == thrift.MAP || field.Type == thrift.SET:
		err = errNotMetadata
	}
	return field, err
}

func (g *guard) ReadList() (thrift.List, error) {
	const mostItems = 1 << 20
	list, err := g.discarder.ReadList()
	switch {
	case err != nil || list.Size == 0:
	case int(list.Size) > min(g.size-g.BytesRead(), mostItems), list.Type == thrift.LIST, list.Type == thrift.SET, list.Type == thrift.MAP:
		err = errNotMetadata
	case list.Type == thrift.STRUCT:
		err = g.enter(list.Size)
	}
	return list, err
}

func (g *guard) enter(structs int32) error {
	const mostLevels, mostStructs = 32, 16 << 20
	g.open, g.items = append(g.open, structs), g.items+int(structs)
	if len(g.open) > mostLevels || g.items > mostStructs {
		return errNotMetadata
	}
	return nil
}
