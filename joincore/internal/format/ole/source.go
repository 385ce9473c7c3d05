package ole

import (
	"cmp"
	"errors"
	"io"
	"slices"
)

const (
	// linkBytes is the size of an entry in the table that chains the sectors.
	linkBytes   = 4
	sectorBytes = 512
)

// source is the file as the library reads it.
type source struct {
	file *io.SectionReader
	// allowance is how much more may be read, links aside.
	allowance int64
	// failure is the file's own error, of which the library keeps only the words.
	failure error
	// links is a piece of the file, from linksAt. The library reads each link by itself, and a read is slow in a browser.
	links   []byte
	linksAt int64
}

func (s *source) ReadAt(p []byte, offset int64) (int, error) {
	if len(p) == linkBytes {
		return s.readLink(p, offset)
	}
	s.allowance -= int64(len(p))
	if s.allowance < 0 {
		return 0, io.EOF
	}
	return s.read(p, offset)
}

func (s *source) read(p []byte, offset int64) (int, error) {
	n, err := s.file.ReadAt(p, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		s.failure = err
	}
	return n, err
}

func (s *source) readLink(p []byte, offset int64) (int, error) {
	if offset < s.linksAt || offset+linkBytes > s.linksAt+int64(len(s.links)) {
		s.links = slices.Grow(s.links[:0], sectorBytes)[:sectorBytes]
		s.linksAt = offset
		n, err := s.read(s.links, offset)
		s.links = s.links[:n]
		if n < linkBytes {
			return 0, err
		}
	}
	return copy(p, s.links[offset-s.linksAt:]), nil
}

func (s *source) failureOr(damage error) error { return cmp.Or(s.failure, damage) }
