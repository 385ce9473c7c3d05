package xlsx

import (
	"archive/zip"
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/flate"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Each read of a browser file is a call into JavaScript, so reads are large.
const sourceReadBytes = 256 << 10

// source marks the errors of the caller's reader.
type source struct{ io.ReaderAt }

func (s source) ReadAt(p []byte, offset int64) (int, error) {
	n, err := s.ReaderAt.ReadAt(p, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		err = &sourceError{err}
	}
	return n, err
}

// archive holds the parts of a workbook under their partKey.
type archive map[string]*zip.File

// partKey ignores letter case, as the format asks, and the backslashes that
// some Windows programs write.
func partKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

func openArchive(file *io.SectionReader) (archive, error) {
	directory, err := zip.NewReader(file, file.Size())
	if errors.Is(err, zip.ErrFormat) {
		return nil, damaged("its zip directory is missing or unreadable")
	}
	// Nothing is extracted, so an unsafe name does no harm.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, explain("zip directory", err)
	}
	directory.RegisterDecompressor(zip.Deflate, func(r io.Reader) io.ReadCloser {
		return flate.NewReader(bufio.NewReaderSize(r, sourceReadBytes))
	})
	parts := make(archive, len(directory.File))
	for _, part := range directory.File {
		parts[partKey(part.Name)] = part
	}
	return parts, nil
}

func (a archive) has(name string) bool { return a[partKey(name)] != nil }

// find returns a part that is fit to be read; what names it for the user.
func (a archive) find(name, what string, limit uint64) (*zip.File, error) {
	const encryptedFlag = 1
	part := a[partKey(name)]
	switch {
	case part == nil:
		return nil, damaged("%s is missing", what)
	case part.Flags&encryptedFlag != 0:
		return nil, errLocked
	case part.UncompressedSize64 > limit:
		return nil, tooLarge(what, limit)
	}
	return part, nil
}

// inflate returns a part's XML as UTF-8. The reader owns only memory and needs
// no closing; it verifies the part's checksum on reaching the end.
func inflate(part *zip.File) (io.Reader, error) {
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
