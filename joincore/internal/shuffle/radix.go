package shuffle

import (
	"math/bits"
	"slices"

	"mrjoin/joincore/internal/text/word"
)

// sortEntry stands for a record in an arena.
type sortEntry struct {
	// window has the bytes of the key that are being compared, and then how many the key has left, up to one more than those.
	window      uint64
	at, keySize uint32
}

const (
	windowSize = 7
	// fewEntries are sorted by insertion.
	fewEntries = 24
	// mostDigitBits keeps the counts, and the ends of the buckets, in the processor's first cache.
	mostDigitBits = 11
)

// load moves the window to a depth in the key.
func (e *sortEntry) load(arena []byte, depth int) {
	left := min(int(e.keySize)-depth, windowSize+1)
	shown := word.Head(word.Load(arena, int(e.at)+HeaderSize+depth), min(left, windowSize))
	e.window = bits.ReverseBytes64(shown) | uint64(left)
}

func (e *sortEntry) goesOn() bool { return uint8(e.window) > windowSize }

// radix is a stable radix sort from the most significant digit. It reads
// a key only when its window moves on, as each look at the arena may miss the cache.
type radix struct {
	spare   []sortEntry
	counts  []uint32
	pending []bucket
}

// bucket is a run of entries whose keys are equal before a depth, at which their windows stand.
type bucket struct{ from, to, depth int }

// sort takes entries whose windows stand at the start.
func (r *radix) sort(entries []sortEntry, arena []byte) {
	r.push(bucket{to: len(entries)})
	for len(r.pending) > 0 {
		b := r.pending[len(r.pending)-1]
		r.pending = r.pending[:len(r.pending)-1]
		run := entries[b.from:b.to]
		switch differing := differingBits(run); {
		case differing == 0 && run[0].goesOn():
			b.depth += windowSize
			for i := range run {
				run[i].load(arena, b.depth)
			}
			r.push(b)
		case differing == 0:
		case len(run) <= fewEntries:
			r.finishWindows(run, b)
		default:
			r.distribute(run, b, differing)
		}
	}
}

func (r *radix) push(b bucket) {
	if b.to-b.from > 1 {
		r.pending = append(r.pending, b)
	}
}

func differingBits(run []sortEntry) (differing uint64) {
	first := run[0].window
	for i := range run {
		differing |= run[i].window ^ first
	}
	return differing
}

// finishWindows sorts entries that are few, or nearly in order, and leaves the ties for later.
func (r *radix) finishWindows(run []sortEntry, b bucket) {
	insert(run)
	for end := 1; end < len(run); end++ {
		if run[end].window != run[end-1].window || !run[end].goesOn() {
			continue
		}
		start := end - 1
		for end < len(run) && run[end].window == run[start].window {
			end++
		}
		r.push(bucket{b.from + start, b.from + end, b.depth})
	}
}

func insert(run []sortEntry) {
	for i := 1; i < len(run); i++ {
		entry, at := run[i], i
		for ; at > 0 && run[at-1].window > entry.window; at-- {
			run[at] = run[at-1]
		}
		run[at] = entry
	}
}

// distribute sorts by a digit that starts at the highest of the differing bits.
func (r *radix) distribute(run []sortEntry, b bucket, differing uint64) {
	digitBits := min(bits.Len(uint(len(run)))+1, mostDigitBits)
	shift := uint(max(bits.Len64(differing)-digitBits, 0))
	r.counts = slices.Grow(r.counts[:0], 1<<digitBits)[:1<<digitBits]
	r.spare = slices.Grow(r.spare[:0], len(run))[:len(run)]
	scatter(r.spare, run, r.counts, shift)
	copy(run, r.spare)
	// Small buckets side by side are finished in one go, which spares each the cost of starting.
	done, start := 0, 0
	for _, count := range r.counts {
		end := int(count)
		if end-start > fewEntries {
			r.finishWindows(run[done:start], bucket{from: b.from + done, depth: b.depth})
			r.push(bucket{b.from + start, b.from + end, b.depth})
			done = end
		}
		start = end
	}
	r.finishWindows(run[done:], bucket{from: b.from + done, depth: b.depth})
}

// scatter leaves the end of each digit's bucket in ends.
func scatter(to, from []sortEntry, ends []uint32, shift uint) {
	clear(ends)
	mask := uint64(len(ends) - 1)
	shift &= 63
	for i := range from {
		ends[from[i].window>>shift&mask]++
	}
	var sum uint32
	for digit, count := range ends {
		ends[digit] = sum
		sum += count
	}
	for _, entry := range from {
		end := &ends[entry.window>>shift&mask]
		to[*end] = entry
		*end++
	}
}
