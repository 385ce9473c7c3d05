package similar

// Salts keep apart the features of different sorts that have the same letters.
const (
	headSalt = 0x3c6ef372 + iota
	tailSalt
	initialSalt
	pairSalt
	codeSalt
)

// featureSlots is a power of two, well above the most features that a key has.
const featureSlots = 2048

// featureSet holds the distinct features of one key, as hashes.
type featureSet struct {
	list []uint32
	// A slot is taken if it bears the present stamp, so that emptying the set costs nothing.
	slots [featureSlots]struct{ feature, stamp uint32 }
	stamp uint32
}

func (s *featureSet) reset() {
	s.list = s.list[:0]
	s.stamp++
	if s.stamp == 0 {
		clear(s.slots[:])
		s.stamp = 1
	}
}

func (s *featureSet) find(feature uint32) (at uint32, isFound bool) {
	for at = feature % featureSlots; s.slots[at].stamp == s.stamp; at = (at + 1) % featureSlots {
		if s.slots[at].feature == feature {
			return at, true
		}
	}
	return at, false
}

func (s *featureSet) add(feature uint32) {
	if at, isFound := s.find(feature); !isFound {
		s.slots[at].feature, s.slots[at].stamp = feature, s.stamp
		s.list = append(s.list, feature)
	}
}

func wordFeature(w *word) uint32 { return mix(w.hash) }

// mark is one of 32 bits for a word that is not light. Few words of a key have the same.
func (f *folded) mark(i int) uint32 {
	w := &f.words[i]
	return uint32(oneIf(!w.isLight())) << (hashOf(f.spell(w)[:min(w.size(), 3)]) * 0x9e3779b1 >> 27)
}

// loadTriples takes the letter triples of each word, with a space at either end.
func (s *featureSet) loadTriples(f *folded) {
	s.reset()
	for i := range f.words {
		w := &f.words[i]
		if w.isLight() || w.size() == 1 {
			s.add(wordFeature(w))
			continue
		}
		letters := f.spell(w)
		a, b := uint32(' '), uint32(letters[0])
		for _, c := range letters[1:] {
			s.add(triple(a, b, uint32(c)))
			a, b = b, uint32(c)
		}
		s.add(triple(a, b, ' '))
	}
}

func triple(a, b, c uint32) uint32 { return mix(a*0x9e3779b1 + b*0x85ebca6b + c) }

// maxFeatures keeps the promise of Footprint for keys of many short words.
func maxFeatures(keys, textBytes int64) int64 { return 2*textBytes + 6*keys }

func textBytes(key Key) (n int64) {
	for _, cell := range key {
		n += int64(min(len(cell), maxCellBytes))
	}
	return n
}

// loadAll takes every feature that is counted and indexed. In a large table single triples are
// common, and it takes the longer ends and the pairs to find a misspelt name.
func (s *featureSet) loadAll(f *folded, key Key) {
	f.load(key)
	s.loadTriples(f)
	var initials [maxWords]rune
	var heads, tails [maxWords]uint32
	n := 0
	for i := range f.words {
		w := &f.words[i]
		s.add(wordFeature(w))
		if w.isLight() {
			continue
		}
		letters := f.spell(w)
		if size := len(letters); size > 5 {
			s.add(mix(hashOf(letters[:5]) + headSalt))
			s.add(mix(hashOf(letters[size-5:]) + tailSalt))
		} else if size < 5 {
			s.add(mix(uint32(letters[0]) + initialSalt))
		}
		initials[n], heads[n], tails[n] = letters[0], w.hash, w.hash
		if size := len(letters); size > 3 && w.role != number {
			heads[n], tails[n] = hashOf(letters[:3]), hashOf(letters[size-3:])
		}
		for before := max(n-2, 0); before < n; before++ {
			s.add(mix(heads[before] + heads[n] + pairSalt))
			s.add(mix(tails[before] + tails[n] + pairSalt))
		}
		n++
	}
	f.codes.addTo(s)
	if n > 1 && len(key) == 1 {
		s.add(mix(hashOf(initials[:n])))
	}
	s.list = s.list[:min(int64(len(s.list)), maxFeatures(1, textBytes(key)))]
}
