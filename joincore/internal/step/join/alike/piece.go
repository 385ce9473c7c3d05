package alike

import (
	"slices"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/similar"
)

// piece is as many reference keys as a task can search at once. Keys that share their equal parts are a block, with an index of its own.
type piece struct {
	census *similar.Census
	blocks map[string]*block
	// latest is the only small block that keeps its index.
	latest *block
}

type block struct {
	keys  []similar.Key
	index *similar.Index
}

// cutKey parts a key into its block and the cells that need only be similar.
func (s *shared) cutKey(key string) (block string, loose similar.Key) {
	parts := keys.SplitParts(key, s.parts())
	return keys.JoinParts(parts[:s.equalParts()]), parts[s.equalParts():]
}

// isBlank is true only of keys that --match-blank has let through.
func isBlank(key similar.Key) bool {
	return !slices.ContainsFunc(key, func(cell string) bool { return cell != "" })
}

// pieceMemory is what so many keys take in a piece, with their index.
func pieceMemory(keys, text int64, parts int) int64 {
	const sliceSize, stringSize = 32, 16
	return similar.Footprint(keys, text) + text + keys*int64(sliceSize+stringSize*parts)
}

func newPiece(census *similar.Census) *piece {
	return &piece{census: census, blocks: map[string]*block{}}
}

func (p *piece) add(name string, key similar.Key) {
	if isBlank(key) {
		return
	}
	if p.blocks[name] == nil {
		p.blocks[name] = &block{}
	}
	p.blocks[name].keys = append(p.blocks[name].keys, key)
}

// search is quickest if the queries of a block come together.
func (p *piece) search(name string, query similar.Key, dst []similar.Candidate) []similar.Candidate {
	// An index has buffers that would outweigh a few keys.
	const smallBlock = 1000
	b := p.blocks[name]
	if b == nil || isBlank(query) {
		return dst[:0]
	}
	if b.index == nil {
		if p.latest != nil && len(p.latest.keys) < smallBlock {
			p.latest.index = nil
		}
		b.index, p.latest = similar.NewIndex(p.census, b.keys), b
	}
	return b.index.Search(query, dst)
}
