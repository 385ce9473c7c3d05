package join

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/match"
)

// group holds the right rows of one key: the latest in memory and, if they
// pass the budget, the earlier ones on storage, read again for each left row.
type group struct {
	files  *shuffle.Files
	name   string
	budget int

	size int64
	hot  bool
	held []byte
	// first is a copy of the first row, and last the offset in held of the last,
	// so that a lookup never has to walk the group.
	first   []byte
	last    int
	spilled *shuffle.File

	// row is where next leaves each row.
	row    match.Row
	record shuffle.Record
	stream shuffle.Stream
	from   []byte
	at     int
	// onStorage says that next is still among the spilled rows.
	onStorage bool
}

func (g *group) add(record *shuffle.Record, buf []byte) {
	if len(g.held) > g.budget {
		if g.spilled == nil {
			g.spilled = g.files.Create(g.name)
			g.record.Decode(g.held, 0)
			g.first = g.record.Append(g.first[:0], g.held)
		}
		g.spilled.Put(g.held)
		g.held = g.held[:0]
	}
	g.last, g.hot = len(g.held), record.Flags&shuffle.Hot != 0
	g.held = record.Append(g.held, buf)
	g.size++
}

// rewind makes next start at row 0 or at the last row.
func (g *group) rewind(row int64) {
	g.from, g.at, g.onStorage = g.held, 0, false
	if row > 0 {
		g.at = g.last
	} else if g.spilled != nil {
		g.spilled.Finish()
		skipped := int64(len(g.first))
		g.stream.Reset(g.files, []shuffle.Segment{{Blob: g.name, Offset: skipped, Size: g.spilled.Size - skipped}}, g.files.Chunk)
		g.from, g.onStorage = g.first, true
	}
}

func (g *group) next() bool {
	if g.at == len(g.from) && g.onStorage {
		if g.stream.Next(&g.record) {
			g.row = match.Row{Record: &g.record, Buf: g.stream.Buf}
			return true
		}
		g.from, g.at, g.onStorage = g.held, 0, false
	}
	if g.at == len(g.from) {
		return false
	}
	g.at = g.record.Decode(g.from, g.at)
	g.row = match.Row{Record: &g.record, Buf: g.from}
	return true
}

func (g *group) clear() {
	if g.spilled != nil {
		g.spilled.Finish()
		g.files.Remove(g.name)
	}
	g.size, g.held, g.spilled = 0, g.held[:0], nil
}
