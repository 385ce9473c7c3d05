// Package xmlzip reads a zip file of XML parts, as xlsx and ods are, without a file system.
package xmlzip

import (
	"archive/zip"
	"bufio"
	"errors"
	"io"
	"strings"

	"mrjoin/joincore/internal/format/book"

	"github.com/klauspost/compress/flate"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxSmallPartBytes bounds the inflated size of a list of sheets, of relationships and of styles.
	MaxSmallPartBytes = 64 << 20
	// MaxTokenBytes bounds one XML tag or run of text. Excel's longest cell,
	// with every character escaped, takes a tenth of it.
	MaxTokenBytes = 4 << 20
)

// Each read of a browser file is a call into JavaScript, so reads are large.
const sourceReadBytes = 256 << 10

// Archive holds the parts of a workbook under their Key.
type Archive map[string]*zip.File

// Key ignores letter case, as the format asks, and the backslashes that
// some Windows programs write.
func Key(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// Open reads the directory of a book.Section.
func Open(file *io.SectionReader) (Archive, error) {
	directory, err := zip.NewReader(file, file.Size())
	if errors.Is(err, zip.ErrFormat) {
		return nil, book.Damaged("its zip directory is missing or unreadable")
	}
	// Nothing is extracted, so an unsafe name does no harm.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, book.Explain("zip directory", err)
	}
	directory.RegisterDecompressor(zip.Deflate, func(r io.Reader) io.ReadCloser {
		return flate.NewReader(bufio.NewReaderSize(r, sourceReadBytes))
	})
	parts := make(Archive, len(directory.File))
	for _, part := range directory.File {
		parts[Key(part.Name)] = part
	}
	return parts, nil
}

// Has reports whether there is such a part.
func (a Archive) Has(name string) bool { return a[Key(name)] != nil }

// Find returns a part that is fit to be read; what names it for the user.
func (a Archive) Find(name, what string, limit uint64) (*zip.File, error) {
	const encryptedFlag = 1
	part := a[Key(name)]
	switch {
	case part == nil:
		return nil, book.Damaged("%s is missing", what)
	case part.Flags&encryptedFlag != 0:
		return nil, book.ErrLocked
	case part.UncompressedSize64 > limit:
		return nil, book.TooLarge(what, limit)
	}
	return part, nil
}

// Inflate returns a part's XML as UTF-8. The reader owns only memory and needs
// no closing; it verifies the part's checksum on reaching the end.
func Inflate(part *zip.File) (io.Reader, error) {
	inflated, err := part.Open()
	if err != nil {
		return nil, err
	}
	text := bufio.NewReader(inflated)
	mark, err := text.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(mark) == "\xFF\xFE" || string(mark) == "\xFE\xFF" {
		return transform.NewReader(text, unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder()), nil
	}
	return text, nil
}
