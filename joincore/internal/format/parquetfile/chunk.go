package parquetfile

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// chunkWriter makes the pages of one leaf in one row group.
// They are of the first version, and plain or indexes into a dictionary, as every reader takes those.
type chunkWriter struct {
	*encoder
	leaf *shredder

	// The open page has the levels of all its values. Those that are not null are in either plain or indexes.
	defs, reps, indexes []uint16
	plain               []byte
	pageNulls           int
	// isIndexing says that batches go to the dictionary. plain then gets its values, and hands them to entries when that ends.
	isIndexing bool
	dictionary dictionary
	entries    []byte

	// pages has the finished ones, and the rest tells of those.
	pages                   []byte
	values, nulls, inflated int64
	hasIndexedPages         bool
	bounds                  bounds
}

func (c *chunkWriter) reset(leaf *shredder) {
	*c = chunkWriter{encoder: c.encoder, leaf: leaf, isIndexing: leaf.physical != format.Boolean, dictionary: c.dictionary, bounds: boundsFor(leaf),
		defs: c.defs[:0], reps: c.reps[:0], indexes: c.indexes[:0], plain: c.plain[:0], entries: c.entries[:0], pages: c.pages[:0]}
	c.dictionary.reset()
}

// addLevels starts an entry. A chunk that gets its entries one by one has no dictionary.
func (c *chunkWriter) addLevels(rep, def int) {
	c.isIndexing = false
	c.defs = append(c.defs, uint16(def))
	if c.leaf.rep > 0 {
		c.reps = append(c.reps, uint16(rep))
	}
	if def < c.leaf.def {
		c.pageNulls++
	}
}

// addValue takes one that is not null, and whose levels are there already.
func (c *chunkWriter) addValue(value []byte) {
	if c.leaf.size == 0 {
		c.plain = binary.LittleEndian.AppendUint32(c.plain, uint32(len(value)))
	}
	c.plain = append(c.plain, value...)
}

// index takes cells whose levels are there already. It returns those whose values are still to be added.
func (c *chunkWriter) index(buf []byte, cells []scan.Cell) []scan.Cell {
	if !c.isIndexing {
		return cells
	}
	start := len(c.indexes)
	c.indexes = slices.Grow(c.indexes, len(cells))[:start+len(cells)]
	return c.dictionary.index(c.indexes[start:], buf, cells, &c.lookups)
}

// addNumbers takes those of parseUsual.
func (c *chunkWriter) addNumbers(numbers []uint64) {
	size, at := c.leaf.size, len(c.plain)
	plain := word.Room(c.plain, size*len(numbers))
	isWide := c.leaf.physical == format.FixedLenByteArray
	for _, number := range numbers {
		if isWide {
			// A decimal has its highest byte first.
			for i := 0; i < size-8; i += 8 {
				word.Store(plain, at+i, uint64(int64(number)>>63))
			}
			word.Store(plain, at+size-8, bits.ReverseBytes64(number))
		} else {
			word.Store(plain, at, number)
		}
		at += size
	}
	c.plain = plain[:at]
}

// addTexts takes values of any size.
func (c *chunkWriter) addTexts(buf []byte, cells []scan.Cell) {
	var needed int
	for _, cell := range cells {
		needed += 4 + int(cell.End-cell.Start)
	}
	at := len(c.plain)
	plain := word.Room(c.plain, needed)
	for _, cell := range cells {
		size := int(cell.End - cell.Start)
		word.Store32(plain, at, uint32(size))
		for i := 0; i < size; i += 16 {
			word.CopyPair(plain, at+4+i, buf, int(cell.Start)+i)
		}
		at += 4 + size
	}
	c.plain = plain[:at]
}

// endRows is called between batches, where a page may end.
func (c *chunkWriter) endRows() error {
	if c.isIndexing {
		// Fewer values tell too little of how many different ones there are.
		const sample = 8192
		isFull := c.dictionary.count()+scan.BatchSize > mostEntries || c.dictionary.size()+len(c.plain) > c.dictionarySize
		isDue := 4*len(c.defs) >= c.pageSize
		switch {
		case !c.hasIndexedPages && (isFull || (isDue || len(c.indexes) >= sample) && !c.dictionaryPays()):
			return c.dropDictionary()
		case isFull:
			return c.closeDictionary()
		case isDue:
			return c.endPage()
		}
		return nil
	}
	if len(c.plain) < c.pageSize && 4*len(c.defs) < c.pageSize {
		return nil
	}
	return c.endPage()
}

// dictionaryPays compares its entries to those of as many draws from mostDistinct values.
func (c *chunkWriter) dictionaryPays() bool {
	expected := -c.mostDistinct * math.Expm1(-float64(len(c.indexes))/c.mostDistinct)
	return float64(c.dictionary.count()) < expected
}

// dropDictionary ends the first page as a plain one, unless a long value that repeats would make that huge.
func (c *chunkWriter) dropDictionary() error {
	starts := make([]int, c.dictionary.count()+1)
	for i := range len(starts) - 1 {
		start := starts[i]
		starts[i+1] = start + c.leaf.size
		if c.leaf.size == 0 {
			starts[i+1] = start + 4 + int(binary.LittleEndian.Uint32(c.plain[start:]))
		}
	}
	var size int
	for _, index := range c.indexes {
		size += starts[int(index)+1] - starts[index]
	}
	if size > 2*max(len(c.plain), c.dictionarySize) {
		return c.closeDictionary()
	}
	c.entries = append(c.entries[:0], c.plain...)
	c.plain = c.plain[:0]
	for _, index := range c.indexes {
		c.plain = append(c.plain, c.entries[starts[index]:starts[int(index)+1]]...)
	}
	c.indexes = c.indexes[:0]
	c.isIndexing = false
	return c.endPage()
}

// closeDictionary has all further pages be plain.
func (c *chunkWriter) closeDictionary() error {
	err := c.endPage()
	c.entries = word.Room(append(c.entries[:0], c.plain...), 0)
	c.plain = c.plain[:0]
	c.isIndexing = false
	return err
}

func (c *chunkWriter) endPage() (err error) {
	if len(c.defs) == 0 {
		return nil
	}
	c.page = appendLevels(c.page[:0], c.reps, c.leaf.rep)
	c.page = appendLevels(c.page, c.defs, c.leaf.def)
	encoding := c.appendValues()
	header := format.PageHeader{Type: format.DataPage}
	header.DataPageHeader.Set(format.DataPageHeader{NumValues: int32(len(c.defs)), Encoding: encoding,
		DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE})
	var inflated int
	c.pages, inflated, err = c.appendPage(c.pages, &header, c.page)
	c.inflated += int64(inflated)
	c.values += int64(len(c.defs))
	c.nulls += int64(c.pageNulls)
	c.defs = c.defs[:0]
	c.reps = c.reps[:0]
	c.pageNulls = 0
	return err
}

// appendValues moves those of the open page to its body.
func (c *chunkWriter) appendValues() format.Encoding {
	if c.isIndexing {
		width := max(bits.Len(uint(c.dictionary.count()-1)), 1)
		c.page = appendRuns(append(c.page, byte(width)), c.indexes, width)
		c.indexes = c.indexes[:0]
		c.hasIndexedPages = true
		return format.RLEDictionary
	}
	c.plain = word.Room(c.plain, 0)
	c.bounds.see(c.plain)
	if c.leaf.physical == format.Boolean {
		c.page = appendBits(c.page, c.plain)
	} else {
		c.page = append(c.page, c.plain...)
	}
	c.plain = c.plain[:0]
	return format.Plain
}

// endPages leaves no value open.
func (c *chunkWriter) endPages() error {
	if c.isIndexing && !c.hasIndexedPages && 2*c.dictionary.count() >= len(c.indexes) {
		return c.dropDictionary()
	}
	if c.isIndexing {
		return c.closeDictionary()
	}
	return c.endPage()
}

// writeTo ends the chunk. Its metadata lacks the leaf's path.
func (c *chunkWriter) writeTo(out *shuffle.File) (metadata format.ColumnMetaData, err error) {
	if err := c.endPages(); err != nil {
		return metadata, err
	}
	start := out.Size
	metadata = format.ColumnMetaData{Type: c.leaf.physical, Codec: format.Zstd, NumValues: c.values,
		Encoding: []format.Encoding{format.Plain, format.RLE}, TotalUncompressedSize: c.inflated}
	if c.hasIndexedPages {
		header := format.PageHeader{Type: format.DictionaryPage}
		header.DictionaryPageHeader.Set(format.DictionaryPageHeader{NumValues: int32(c.dictionary.count()), Encoding: format.Plain})
		var inflated int
		c.page, inflated, err = c.appendPage(c.page[:0], &header, c.entries)
		out.Put(c.page)
		c.bounds.see(c.entries)
		metadata.Encoding = append(metadata.Encoding, format.RLEDictionary)
		metadata.TotalUncompressedSize += int64(inflated)
	}
	metadata.DataPageOffset = out.Size
	out.Put(c.pages)
	metadata.TotalCompressedSize = out.Size - start
	metadata.Statistics = c.bounds.statistics()
	metadata.Statistics.NullCount = c.nulls
	return metadata, err
}
