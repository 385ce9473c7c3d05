package parquetfile

import (
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/internal/text/word"
)

// batchSize is how many values of a leaf are turned into text at once, at most.
const batchSize = 256

type span struct{ start, end uint32 }

// cursor gives the values of one leaf as text.
type cursor struct {
	pages
	leaf *element
	// size is that of a plain value, or 0.
	size int
	// isApart says that values are spelled by spellApart.
	isApart bool
	// isNumber says that they are for spellUsual.
	isNumber bool
	speller

	// The batch has count values, of which at are used. A null's text is empty.
	text       []byte
	cells      []span
	defs, reps []uint32
	at, count  int

	// inChunk counts the values of the pages that are still to come, and inPage those left in this one.
	inChunk                   int64
	inPage                    int
	defRuns, repRuns, indexes runs
	isIndexed                 bool
	// page is the inflated one. Its values in the plain encoding are plain[next:end], and their text may follow them.
	page, rewritten, plain []byte
	next, end              int
	// narrowed is scratch for narrowDecimals.
	narrowed []byte
	// entries are the texts in dictionary. If isApart, that has only the plain values.
	entries    []span
	dictionary []byte
	// numbers is scratch that all cursors of a reading share.
	numbers *[batchSize]uint32
}

// start goes to a row of a chunk.
func (c *cursor) start(chunk *chunk, row int64) error {
	c.chunk, c.offset, c.inChunk, c.inPage, c.at, c.count, c.entries = chunk, chunk.start(), chunk.Values, 0, 0, 0, c.entries[:0]
	c.dictionary = c.dictionary[:0]
	if c.leaf.rep == 0 {
		return c.skip(row)
	}
	// In a list only the levels tell where a row starts.
	for ; row > 0 || c.hasMore(); c.at++ {
		if c.at == c.count {
			if err := c.fill(); err != nil {
				return err
			}
		}
		if c.reps[c.at] == 0 {
			row--
			if row < 0 {
				break
			}
		}
	}
	return nil
}

func (c *cursor) hasMore() bool { return c.at < c.count || c.inPage > 0 || c.inChunk > 0 }

// skip passes over values without spelling them, and over whole pages without inflating them.
func (c *cursor) skip(values int64) (err error) {
	defer survive(&err, "a page cannot be read")
	for values > 0 && err == nil {
		if c.inPage == 0 {
			values, err = c.nextPage(values)
			continue
		}
		var present int
		present, err = c.readLevels(int(min(values, int64(len(c.cells)))))
		if err == nil && c.isIndexed && !c.indexes.read(c.numbers[:present]) {
			err = unreadablePage()
		}
		for i := 0; i < present && !c.isIndexed && err == nil; i++ {
			if _, ok := c.nextPlain(); !ok {
				err = unreadablePage()
			}
		}
		values, c.at = values-int64(c.count), c.count
	}
	return err
}

// fill loads the next batch.
func (c *cursor) fill() (err error) {
	defer survive(&err, "a page cannot be read")
	for c.inPage == 0 {
		if _, err := c.nextPage(0); err != nil {
			return err
		}
	}
	present, err := c.readLevels(len(c.cells))
	switch {
	case err != nil:
	case c.isApart:
		err = c.spellApart(present)
	case c.isIndexed:
		err = c.lookUp(present)
	default:
		c.plain, err = c.spellPlain(c.cells[:present])
		c.text = c.plain
	}
	// The values move back to their places among the nulls.
	for i := c.count - 1; present <= i && err == nil; i-- {
		if c.defs[i] == c.leaf.def {
			present--
			c.cells[i] = c.cells[present]
		} else {
			c.cells[i] = span{}
		}
	}
	return err
}

// readLevels starts a batch, and counts its values that are not null.
func (c *cursor) readLevels(most int) (present int, err error) {
	c.at, c.count = 0, min(most, c.inPage)
	c.inPage -= c.count
	if c.leaf.def == 0 {
		return c.count, nil
	}
	if !c.defRuns.read(c.defs[:c.count]) || c.leaf.rep > 0 && !c.repRuns.read(c.reps[:c.count]) {
		return 0, unreadablePage()
	}
	full := c.leaf.def
	for _, def := range c.defs[:c.count] {
		if def == full {
			present++
		} else if def > full {
			return 0, unreadablePage()
		}
	}
	return present, nil
}

func (c *cursor) lookUp(present int) error {
	numbers, entries := c.numbers[:present], c.entries
	if !c.indexes.read(numbers) {
		return unreadablePage()
	}
	for i, number := range numbers {
		if int(number) >= len(entries) {
			return unreadablePage()
		}
		c.cells[i] = entries[number]
	}
	c.text = word.Room(c.dictionary, 0)
	return nil
}

func (c *cursor) nextPlain() (value span, ok bool) {
	start, size := c.next, c.size
	if size == 0 {
		start, size = start+4, int(word.Load32(c.plain, start))
	}
	if start+size > c.end {
		return span{}, false
	}
	c.next = start + size
	return span{uint32(start), uint32(c.next)}, true
}

// spellPlain takes a value for each of cells. It returns the plain values followed by the texts that differ from them.
func (c *cursor) spellPlain(cells []span) (text []byte, err error) {
	text = c.plain[:c.end]
	for i := 0; i < len(cells); i++ {
		var taken int
		switch {
		case c.isNumber:
			text, taken = c.takeUsual(text, cells[i:])
		case c.isText && c.size == 0:
			taken = c.takeASCII(cells[i:])
		}
		i += taken
		if i == len(cells) {
			break
		}
		value, ok := c.nextPlain()
		if !ok {
			return nil, unreadablePage()
		}
		start := len(text)
		if c.append != nil && !c.isJSON {
			text = c.append(text, c.plain[value.start:value.end])
		} else if text, err = c.spell(text, c.plain[value.start:value.end]); err != nil {
			return nil, err
		}
		text = word.Room(text, 0)
		if len(text) > MaxHeld {
			return nil, textTooLarge()
		}
		cells[i] = span{uint32(start), uint32(len(text))}
	}
	return text, nil
}

// takeUsual spells numbers up to the first unusual one, and returns how many.
func (c *cursor) takeUsual(text []byte, cells []span) (_ []byte, taken int) {
	cells = cells[:min(len(cells), batchSize, (c.end-c.next)/c.size)]
	plain, size := c.plain[c.next:], c.size
	if c.leaf.Type.V == format.FixedLenByteArray {
		c.narrowed = narrowDecimals(c.narrowed, plain[:len(cells)*size], size)
		plain, size = c.narrowed, 8
		cells = cells[:len(plain)/8]
	}
	text, taken = spellUsual(word.Room(text, longestUsual*len(cells)), cells, c.dataType, plain, size)
	c.next += taken * c.size
	return text, taken
}

// takeASCII takes strings that are their own plain cells up to the first other one, and returns how many.
func (c *cursor) takeASCII(cells []span) (taken int) {
	plain, next, last := c.plain, c.next, c.end
values:
	for ; taken < len(cells); taken++ {
		start := next + 4
		end := start + int(word.Load32(plain, next))
		if end > last {
			break
		}
		for at := start; at < end; at += 8 {
			w := word.Load(plain, at)
			stops := word.Find(w, ',') | word.Find(w, '"') | word.Below(w, ' ') | w&word.Tops
			if stops&word.Cover(end-at) != 0 {
				break values
			}
		}
		cells[taken] = span{uint32(start), uint32(end)}
		next = end
	}
	c.next = next
	return taken
}
