// Package ole reads a stream from a compound file, the container of old Office documents.
// It keeps a damaged file from costing the library more than the file's size warrants.
package ole

import (
	"errors"
	"io"
	"strings"

	"github.com/richardlehane/mscfb"
)

// Signature starts every compound file.
const Signature = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"

var (
	errDirectory = errors.New("its directory is unreadable")
	errCutShort  = errors.New("it is cut short")
)

// File is an open compound file.
type File struct {
	source *source
	// streams has those at the top, by their names in lower case. Deeper ones belong to embedded documents.
	streams map[string]*mscfb.File
}

// Open reads the directory.
func Open(file *io.SectionReader) (*File, error) {
	// The library's memory grows with the square of a directory's depth. This is room for 4,096 entries.
	const maxDirectoryBytes = 512 << 10
	from := &source{file: file, allowance: maxDirectoryBytes}
	directory, err := mscfb.New(from)
	if err != nil {
		return nil, from.failureOr(errDirectory)
	}
	streams := map[string]*mscfb.File{}
	for _, entry := range directory.File {
		if len(entry.Path) == 0 && !entry.FileInfo().IsDir() {
			streams[strings.ToLower(entry.Name)] = entry
		}
	}
	return &File{from, streams}, nil
}

// Has reports whether there is such a stream, in any letter case.
func (f *File) Has(name string) bool { return f.streams[strings.ToLower(name)] != nil }

// Read returns all of a stream that the file has. It is no larger than the file, and can be read once.
func (f *File) Read(name string) ([]byte, error) {
	stream := f.streams[strings.ToLower(name)]
	if stream.Size > f.source.file.Size() {
		return nil, errCutShort
	}
	f.source.allowance = stream.Size
	data := make([]byte, stream.Size)
	// The library's time grows with the square of one read's size.
	const piece = 32 << 10
	for rest := data; len(rest) > 0; {
		n, err := io.ReadFull(stream, rest[:min(len(rest), piece)])
		if err != nil {
			return nil, f.source.failureOr(errCutShort)
		}
		rest = rest[n:]
	}
	return data, nil
}
