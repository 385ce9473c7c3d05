// Package decode turns a file as people save it into UTF-8 text: it inflates
// gzip, applies an encoding, and writes a workbook's sheet as CSV. Lines keep
// their numbers. A file that is UTF-8 text already is left as it is.
package decode

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/storage"
)

// A gzip file may inflate to MaxInflated, and past ratioFrom to MaxRatio times
// its size. Tables seldom pass 20 times; deflate cannot pass 1,032.
const (
	MaxInflated = 64 << 30
	MaxRatio    = 500
	ratioFrom   = 256 << 20
)

// ErrNeedsWorkbook says that the file is for a worker with the xlsx code.
var ErrNeedsWorkbook = errors.New("the file may be a workbook")

// ErrEnough lets a writer end the decoding early, for a preview.
var ErrEnough = errors.New("enough was decoded")

// SheetReader writes a workbook's sheet as CSV, notes its sheets in file, and returns its width.
type SheetReader func(blob storage.Blob, sheet string, w io.Writer, file *task.File) (width int, err error)

// Outcome says what Text did.
type Outcome struct {
	// Converted is false if the blob is the text, and nothing was written.
	Converted bool
	// SheetWidth is 0 unless the text is a sheet.
	SheetWidth int
}

// Text writes a source as UTF-8 to w, and notes in file how it was stored. sheets may be nil.
func Text(blob storage.Blob, source task.Source, sheets SheetReader, w io.Writer, file *task.File) (Outcome, error) {
	raw := &countingReader{r: io.NewSectionReader(blob, 0, blob.Size())}
	in := bufio.NewReaderSize(raw, BufferSize(blob, 64<<10))
	magic, err := in.Peek(8)
	if err != nil && !errors.Is(err, io.EOF) {
		return Outcome{}, err
	}
	if bytes.HasPrefix(magic, []byte("PK\x03\x04")) || bytes.HasPrefix(magic, []byte("\xd0\xcf\x11\xe0\xa1")) {
		if sheets == nil {
			return Outcome{}, ErrNeedsWorkbook
		}
		width, err := sheets(blob, source.Reading.Sheet, w, file)
		return Outcome{true, max(width, 1)}, err
	}
	if file.Gzip = bytes.HasPrefix(magic, []byte("\x1f\x8b")); file.Gzip {
		inflated, err := gzip.NewReader(bufio.NewReaderSize(in, BufferSize(blob, 1<<20)))
		if err != nil {
			return Outcome{}, explainGzip(err)
		}
		in = bufio.NewReaderSize(&inflateGuard{r: inflated, packed: raw}, BufferSize(blob, 64<<10))
		magic, _ = in.Peek(8) // A failure comes up again in the copy.
	}
	if name := foreignFormat(magic); name != "" {
		return Outcome{}, fault.New(fault.Input, "this is %s, not a table that mrjoin reads", name).
			Try("Unpack it, or save the table as CSV or xlsx.")
	}
	text, err := decoded(in, magic, source.Reading.Encoding, file)
	if err != nil || text == io.Reader(in) && !file.Gzip {
		return Outcome{}, err
	}
	_, err = io.CopyBuffer(w, struct{ io.Reader }{text}, make([]byte, BufferSize(blob, 256<<10)))
	return Outcome{Converted: true}, err
}

// BufferSize keeps a small file's buffers small, as a table may have thousands of files.
func BufferSize(blob storage.Blob, most int) int { return int(min(blob.Size()+4<<10, int64(most))) }

func foreignFormat(magic []byte) string {
	for _, format := range [][2]string{
		{"%PDF-", "a PDF document"}, {"PAR1\x15", "a Parquet file"}, {"SQLite f", "an SQLite database"},
		{"\x28\xb5\x2f\xfd", "a zstd archive"}, {"\xfd7zXZ", "an xz archive"}, {"7z\xbc\xaf", "a 7z archive"},
		{"BZh91AY", "a bzip2 archive"}, {"Rar!\x1a", "a RAR archive"}, {"PK\x03\x04", "a zip archive or workbook inside gzip"},
		{"\x89PNG", "a picture"}, {"\xff\xd8\xff", "a picture"},
	} {
		if bytes.HasPrefix(magic, []byte(format[0])) {
			return format[1]
		}
	}
	return ""
}

type countingReader struct {
	r *io.SectionReader
	n int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	if c.n += int64(n); errors.Is(err, io.EOF) && c.n < c.r.Size() {
		return n, fault.InputChanged("")
	}
	return n, err
}

type inflateGuard struct {
	r      io.Reader
	packed *countingReader
	n      int64
}

func (g *inflateGuard) Read(p []byte) (int, error) {
	n, err := g.r.Read(p)
	if g.n += int64(n); g.n > MaxInflated || g.n > ratioFrom && g.n > MaxRatio*g.packed.n {
		return 0, fault.New(fault.Limit, "the gzip file inflates past the limit of %s, or of %d times its size", human.Size(MaxInflated), MaxRatio).
			Try("If it really is a table, unpack it first.")
	}
	return n, explainGzip(err)
}

func explainGzip(err error) error {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	if corrupt || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader) {
		return fault.New(fault.Input, "the gzip file is damaged or cut short (%v)", err).Try("Copy or download it again.")
	}
	return err
}
