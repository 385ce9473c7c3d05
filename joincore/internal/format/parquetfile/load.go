package parquetfile

import (
	"encoding/binary"
	"math/bits"

	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/internal/text/word"
)

// nextPage loads a page, unless all its values are among those to skip. It returns how many of those are left.
func (c *cursor) nextPage(skipped int64) (int64, error) {
	// Past the chunk's end lie the pages of another column.
	if c.inChunk == 0 || c.offset == c.chunk.end() && c.chunk.Size > 0 {
		return 0, tooFewValues()
	}
	h, err := c.header()
	if err != nil {
		return 0, err
	}
	values := int64(h.values())
	c.inChunk -= values
	if c.inChunk < 0 {
		return 0, tooManyValues()
	}
	switch {
	case h.Type == format.DictionaryPage:
		return skipped, c.loadDictionary(h)
	case values <= skipped:
		c.skipBody(h)
		return skipped - values, nil
	}
	return skipped, c.loadPage(h)
}

// finish checks that nothing is left of a chunk after the last row of its group.
func (c *cursor) finish() error {
	if c.hasMore() {
		return tooManyValues()
	}
	// Further pages count only if they end with the chunk, as its size may be what is wrong.
	var values int
	for c.offset < c.chunk.end() {
		h, err := c.header()
		if err != nil {
			break
		}
		values += h.values()
		c.skipBody(h)
	}
	if values > 0 && c.offset == c.chunk.end() {
		return tooManyValues()
	}
	return nil
}

func (c *cursor) loadDictionary(h *pageHeader) (err error) {
	count, before := int(h.Dictionary.Values), cap(c.dictionary)+8*cap(c.entries)
	c.plain, err = c.body(c.dictionary, h)
	if err != nil {
		return err
	}
	c.next, c.end = 0, len(c.plain)
	if c.leaf.Type.V == format.Boolean {
		c.plain, err = c.unpackBooleans(nil, c.plain, format.Plain, max(count, 0))
		c.end = len(c.plain)
	}
	if err != nil || count < 0 || count > c.end {
		return unreadablePage()
	}
	if c.isApart {
		if count > c.end/c.size {
			return unreadablePage()
		}
		c.dictionary = c.plain[:count*c.size]
		return nil
	}
	if cap(c.plain) != cap(c.dictionary) {
		before += cap(c.plain) - cap(c.dictionary) // The budget has that already.
	}
	c.entries = append(c.entries[:0], make([]span, count)...)
	c.dictionary, err = c.spellPlain(c.entries)
	if err != nil {
		return err
	}
	return c.take(cap(c.dictionary) + 8*cap(c.entries) - before)
}

func (c *cursor) loadPage(h *pageHeader) (err error) {
	c.page, err = c.body(c.page, h)
	if err != nil {
		return err
	}
	data, encoding := c.page, h.V1.Encoding
	if h.Type == format.DataPageV2 {
		c.repRuns = runs{data: data[:h.V2.RepsSize], width: bits.Len32(c.leaf.rep)}
		c.defRuns = runs{data: data[h.V2.RepsSize:][:h.V2.DefsSize], width: bits.Len32(c.leaf.def)}
		data, encoding = data[h.V2.RepsSize+h.V2.DefsSize:], h.V2.Encoding
	} else {
		data, err = cutLevels(data, &c.repRuns, c.leaf.rep, h.V1.Reps)
		if err == nil {
			data, err = cutLevels(data, &c.defRuns, c.leaf.def, h.V1.Defs)
		}
		if err != nil {
			return err
		}
	}
	c.inPage, c.isIndexed = h.values(), encoding == format.RLEDictionary || encoding == format.PlainDictionary //nolint:staticcheck // Older files have it.
	switch {
	case c.isIndexed:
		c.indexes = runs{data: data[min(len(data), 1):], width: int(word.Byte(data, 0))}
	case encoding == format.Plain && c.leaf.Type.V != format.Boolean:
		c.plain, c.next, c.end = c.page, len(c.page)-len(data), len(c.page)
	default:
		c.rewritten, err = c.toPlain(c.rewritten, data, encoding, c.inPage)
		c.plain, c.next, c.end = word.Room(c.rewritten, 0), 0, len(c.rewritten)
	}
	return err
}

// cutLevels takes the levels with which a page of the first version starts.
func cutLevels(data []byte, levels *runs, highest uint32, encoding format.Encoding) (rest []byte, err error) {
	if highest == 0 {
		return data, nil
	}
	if encoding != format.RLE {
		return nil, unknownEncoding(encoding)
	}
	if len(data) < 4 || int(binary.LittleEndian.Uint32(data)) > len(data)-4 {
		return nil, unreadablePage()
	}
	end := 4 + int(binary.LittleEndian.Uint32(data))
	*levels = runs{data: data[4:end], width: bits.Len32(highest)}
	return data[end:], nil
}
