package squeeze

import (
	"math"
	"math/bits"

	"github.com/andybalholm/brotli/matchfinder"
)

// Deflate has one alphabet for the 256 literals and the lengths, and one for the distances.
const (
	firstLengthSymbol = 256
	literalSymbols    = firstLengthSymbol + 29
	distanceSymbols   = 30
)

// planner chooses a block's matches. It prices each symbol by how often the block before used it.
type planner struct {
	literalBits  [literalSymbols]float32
	distanceBits [distanceSymbols]float32
	// rest is the cheapest price from each position to the block's end, and choice its first step: a literal has length 0.
	rest   [blockSize + 1]float32
	choice [blockSize]match
}

func newPlanner() *planner {
	p := &planner{}
	price(p.literalBits[:], make([]int, literalSymbols))
	price(p.distanceBits[:], make([]int, distanceSymbols))
	return p
}

func (p *planner) plan(block []byte, matches [][]match) []matchfinder.Match {
	p.choose(block, matches)
	return p.follow(block)
}

// choose finds the cheapest path, from the end backwards.
func (p *planner) choose(block []byte, matches [][]match) {
	var lengthBits [maxLength + 1]float32
	for length := minLength; length <= maxLength; length++ {
		symbol, extra := lengthSymbol(length)
		lengthBits[length] = p.literalBits[symbol] + float32(extra)
	}
	p.rest[len(block)] = 0
	for at := len(block) - 1; at >= 0; at-- {
		rest := p.rest[at : len(block)+1]
		cheapest := p.literalBits[block[at]] + rest[1]
		var choice match
		length := minLength
		for _, m := range matches[at] {
			symbol, extra := distanceSymbol(int(m.distance))
			distanceBits := p.distanceBits[symbol] + float32(extra)
			longest := min(int(m.length), len(rest)-1)
			if longest == maxLength {
				length = longest // Trying every length within a long run takes long and gains nothing.
			}
			for ; length <= longest; length++ {
				if total := distanceBits + lengthBits[length] + rest[length]; total < cheapest {
					cheapest = total
					choice = match{uint16(length), m.distance}
				}
			}
		}
		rest[0] = cheapest
		p.choice[at] = choice
	}
}

// follow lists the chosen path, and takes the next prices from it.
func (p *planner) follow(block []byte) (path []matchfinder.Match) {
	var literals [literalSymbols]int
	var distances [distanceSymbols]int
	unmatched := 0
	for at := 0; at < len(block); {
		length, distance := int(p.choice[at].length), int(p.choice[at].distance)
		if length == 0 {
			literals[block[at]]++
			unmatched++
			at++
			continue
		}
		symbol, _ := lengthSymbol(length)
		literals[symbol]++
		symbol, _ = distanceSymbol(distance)
		distances[symbol]++
		path = append(path, matchfinder.Match{Unmatched: unmatched, Length: length, Distance: distance})
		unmatched = 0
		at += length
	}
	price(p.literalBits[:], literals[:])
	price(p.distanceBits[:], distances[:])
	return append(path, matchfinder.Match{Unmatched: unmatched})
}

// price estimates the lengths of a Huffman code. A symbol that was not used may be next time.
func price(prices []float32, counts []int) {
	total := len(counts)
	for _, count := range counts {
		total += count
	}
	for symbol, count := range counts {
		prices[symbol] = float32(math.Log2(float64(total) / float64(count+1)))
	}
}

// lengthSymbol and distanceSymbol follow RFC 1951, 3.2.5. extra is the number of bits after the symbol.
func lengthSymbol(length int) (symbol, extra int) {
	if length == maxLength {
		return literalSymbols - 1, 0
	}
	n := length - minLength
	extra = max(bits.Len(uint(n))-3, 0)
	return firstLengthSymbol + 4*extra + n>>extra, extra
}

func distanceSymbol(distance int) (symbol, extra int) {
	n := distance - 1
	extra = max(bits.Len(uint(n))-2, 0)
	return 2*extra + n>>extra, extra
}
