package partner

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
)

// boundaries holds the right values, or the ends of the right ranges, for binary search. Those with the same equal
// parts form one run, and each run is sorted.
type boundaries struct {
	runs   runIndex
	sorted []boundary
	// prefixes holds only the prefix of each boundary, 8 bytes apiece, so that a search touches few cache lines.
	// blockStarts holds every 16th prefix, so that a search starts in the cache.
	prefixes, blockStarts []byte
}

// blockSize is the number of boundaries for each entry of blockStarts.
const blockSize = 16

// build makes a boundary of each group's value, or two of the ends of its range, and sorts them.
func (b *boundaries) build(t *Table) {
	b.runs = newRunIndex()
	runs := &b.runs
	runOfKey := make([]uint32, 0, t.Groups)
	perKey := uint32(len(t.Rule.Key.Tail.Columns))
	// This is a counting sort by run. Until the runs are laid out, runTo counts the boundaries of each.
	t.eachKey(func(equal, _ keys.Span) {
		entry := runs.add(t.Arena, equal, word.Hash(t.Rule.Seed, t.Arena, int(equal.Start), int(equal.End)))
		runs.set(entry, runTo, runs.get(entry, runTo)+perKey)
		runOfKey = append(runOfKey, entry)
	})
	var total uint32
	runs.each(func(entry uint32) {
		size := runs.get(entry, runTo)
		runs.set(entry, runFrom, total)
		runs.set(entry, runTo, total)
		total += size
	})
	b.sorted = make([]boundary, total)
	var group uint32
	t.eachKey(func(equal, tail keys.Span) {
		entry := runOfKey[group]
		at := equal.Start - shuffle.HeaderSize
		next := runs.get(entry, runTo)
		if perKey == 2 {
			high := keys.Span{Start: tail.Start + uint32(t.Rule.Key.Tail.LowSize(t.bytes(tail))), End: tail.End}
			b.sorted[next+1] = boundary{prefixOf(t.Arena, high), at, 2*group + 1}
			tail.End = high.Start
		}
		b.sorted[next] = boundary{prefixOf(t.Arena, tail), at, 2 * group}
		runs.set(entry, runTo, next+perKey)
		group++
	})
	var spare []boundary
	runs.each(func(entry uint32) {
		spare = t.sortBoundaries(b.sorted[runs.get(entry, runFrom):runs.get(entry, runTo)], spare)
	})
	b.prefixes = make([]byte, 8*total)
	b.blockStarts = make([]byte, 8*(total/blockSize+1))
	for i, bound := range b.sorted {
		word.Store(b.prefixes, 8*i, bound.prefix)
		if i%blockSize == 0 {
			word.Store(b.blockStarts, i/blockSize*8, bound.prefix)
		}
	}
}

// search is the state of the binary search for one left value.
type search struct {
	// from and to delimit the run with the value's equal parts, which is empty if there is none. When the search
	// has finished, above is the first boundary of that run that is greater than the value.
	from, to, above uint32
	// remaining is the number of blocks or boundaries, from above on, that the search has yet to choose among.
	remaining uint32
	// prefix is the prefixOf the value.
	prefix uint64
	value  keys.Span
}

// searchAll finds the first boundary above the value of each left record in a batch.
func (b *boundaries) searchAll(t *Table, buf []byte, records []shuffle.Record, results *Results) []search {
	searches := b.startSearches(t, buf, records, results)
	b.finishSearches(t, buf, searches)
	return searches
}

// startSearches finds each record's run, and takes the record's whole tail as the value to search for.
func (b *boundaries) startSearches(t *Table, buf []byte, records []shuffle.Record, results *Results) []search {
	searches := results.searches[:len(records)]
	runs := &b.runs
	results.touched += runs.prefetch(records)
	for i := range records {
		record, s := &records[i], &searches[i]
		*s = search{value: keys.Span{Start: t.Rule.Key.TailStart(buf, record.Key), End: record.Key.End}}
		entry := uint32(*runs.slotOf(buf, keys.Span{Start: record.Key.Start, End: s.value.Start}, record.Hash()))
		if entry > 0 && s.value.Start < s.value.End {
			s.from = runs.get(entry, runFrom)
			s.to = runs.get(entry, runTo)
		}
	}
	return searches
}

// finishSearches finds the first boundary above each value within its run. It searches for the block, then within
// the block, and compares whole keys only where the prefixes leave doubt.
func (b *boundaries) finishSearches(t *Table, buf []byte, searches []search) {
	var most uint32
	for i := range searches {
		if s := &searches[i]; s.to > s.from {
			s.prefix = prefixOf(buf, s.value)
			s.above = s.from / blockSize
			s.remaining = (s.to-1)/blockSize - s.from/blockSize + 1
			most = max(most, s.remaining)
		}
	}
	if most == 0 {
		return
	}
	binarySearch(searches, b.blockStarts, most)
	for i := range searches {
		s := &searches[i]
		start := max(s.above*blockSize, s.from)
		s.remaining = min((s.above+1)*blockSize, s.to) - start
		s.above = start
	}
	binarySearch(searches, b.prefixes, blockSize)
	for i := range searches {
		s := &searches[i]
		switch prefix := word.Load(b.prefixes, 8*int(s.above)); {
		case s.to == s.from || prefix > s.prefix:
		case prefix < s.prefix || s.prefix&truncatedBit == 0:
			s.above++
		default:
			s.above = b.firstAbove(t, s.from, s.above+1, buf[s.value.Start:s.value.End])
		}
	}
}

// binarySearch moves each search to the last of its remaining prefixes that is not greater than its own, or leaves
// it at the first. most is the greatest number that remain for any search. Each halving is done for the whole
// batch and without a branch, so that the cache misses overlap.
func binarySearch(searches []search, prefixes []byte, most uint32) {
	for ; most > 1; most -= most / 2 {
		for i := range searches {
			s := &searches[i]
			half := s.remaining / 2
			isGreater := uint32(int64(s.prefix-word.Load(prefixes, 8*int(s.above+half))) >> 63)
			s.above += half &^ isGreater
			s.remaining -= half
		}
	}
}

// firstAbove returns the first boundary in [from, to) whose whole key is greater than key, or else to. It tries
// the last boundary first, as that is usually the only one in doubt.
func (b *boundaries) firstAbove(t *Table, from, to uint32, key []byte) uint32 {
	for middle := to - 1; from < to; middle = from + (to-from)/2 {
		if string(t.keyOf(b.sorted[middle])) <= string(key) {
			from = middle + 1
		} else {
			to = middle
		}
	}
	return from
}
