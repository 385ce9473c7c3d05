package xlsx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"

	"mrjoin/joincore/internal/format/xmlzip"
)

// A block closes at either size, which keeps the scratch buffers small.
const (
	blockStrings = 4096
	blockBytes   = 1 << 20
)

// sharedStrings loads the table only as far as cells ask for it. Writers list
// strings in the order of first use, so a preview loads little.
type sharedStrings struct {
	part     *zip.File // nil if the workbook has no table
	tokens   *xmlzip.Tokenizer
	finished bool
	count    int
	blocks   []stringBlock
	scratch  stringBlock
}

// stringBlock packs strings end to end, at a cost of four bytes each.
type stringBlock struct {
	first int // the index of its first string
	text  []byte
	ends  []uint32
}

// lookUp reports false if the table has no such string.
func (s *sharedStrings) lookUp(index int) ([]byte, bool, error) {
	for index >= s.count {
		if s.part == nil || s.finished {
			return nil, false, nil
		}
		if err := s.loadBlock(); err != nil {
			return nil, false, fmt.Errorf("shared text: %w", err)
		}
	}
	// The first guess is right unless long strings closed a block early.
	at := index / blockStrings
	if guess := &s.blocks[at]; index >= guess.first+len(guess.ends) {
		after, _ := slices.BinarySearchFunc(s.blocks, index+1, func(b stringBlock, first int) int { return b.first - first })
		at = after - 1
	}
	block := &s.blocks[at]
	index -= block.first
	var start uint32
	if index > 0 {
		start = block.ends[index-1]
	}
	return block.text[start:block.ends[index]], true, nil
}

func (s *sharedStrings) loadBlock() error {
	if s.tokens == nil {
		text, err := xmlzip.Inflate(s.part)
		if err != nil {
			return err
		}
		s.tokens = xmlzip.NewTokenizer(text)
		if _, err := s.tokens.NextChild(); err != nil {
			return err
		}
	}
	text, ends := s.scratch.text[:0], s.scratch.ends[:0]
	for len(ends) < blockStrings && len(text) < blockBytes {
		found, err := s.tokens.NextChildNamed("si")
		if err != nil {
			return err
		}
		s.finished = !found
		if s.finished {
			break
		}
		text, err = appendRichText(s.tokens, text)
		if err != nil {
			return err
		}
		ends = append(ends, uint32(len(text)))
	}
	s.scratch = stringBlock{text: text, ends: ends}
	s.blocks = append(s.blocks, stringBlock{s.count, bytes.Clone(text), slices.Clone(ends)})
	s.count += len(ends)
	return nil
}

// verify checks the table's checksum, if any of it was used.
func (s *sharedStrings) verify() error {
	if s.tokens == nil {
		return nil
	}
	if err := s.tokens.Drain(); err != nil {
		return fmt.Errorf("shared text: %w", err)
	}
	return nil
}
