package parquetfile

import "mrjoin/joincore/internal/text/word"

// A file of more than wideFrom leaves is wide: what each leaf holds then matters more than how fast it is read.
const wideFrom = 512

// batchOf is how many values of each of so many leaves are turned into text at once.
func batchOf(leaves int) int {
	const least = 8
	return min(max(batchSize*wideFrom/leaves, least), batchSize)
}

// spellApart gives a batch of values of one size a text of its own, so that their page or dictionary is not held as text too.
func (c *cursor) spellApart(present int) (err error) {
	numbers := c.numbers[:present]
	if c.isIndexed && !c.indexes.read(numbers) {
		return unreadablePage()
	}
	c.text = c.text[:0]
	for i, number := range numbers {
		value := c.nextOfOneSize(int(number))
		if value == nil {
			return unreadablePage()
		}
		start := len(c.text)
		c.text, err = c.spell(c.text, value)
		if err != nil {
			return err
		}
		if len(c.text) > MaxHeld {
			return textTooLarge()
		}
		c.cells[i] = span{uint32(start), uint32(len(c.text))}
	}
	c.text = word.Room(c.text, 0)
	return nil
}

// nextOfOneSize returns the dictionary's entry of a number or, in a page without such, the next value. It is nil if there is none.
func (c *cursor) nextOfOneSize(number int) []byte {
	if c.isIndexed {
		if number >= len(c.dictionary)/c.size {
			return nil
		}
		return c.dictionary[number*c.size:][:c.size]
	}
	value, ok := c.nextPlain()
	if !ok {
		return nil
	}
	return c.plain[value.start:value.end]
}
