// Package decode turns a file as people save it into UTF-8 text: it inflates
// gzip, applies an encoding, and has a codec write its table as CSV. Lines keep
// their numbers. UTF-8 text, a columnar file and an archive are left as they are.
package decode

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/zipfile"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// ErrEnough lets a writer end the decoding early, for a preview.
var ErrEnough = errors.New("enough was decoded")

// Outcome says how a file was stored, and what Text did.
type Outcome struct {
	codec.Contents
	Encoding string
	// AsUTF8 has a line that goes beyond ASCII, if the file was read in another encoding but would do as UTF-8.
	AsUTF8 []byte `json:"-"`
	Gzip   bool
	// Converted is false if the blob is the text, and nothing was written.
	Converted bool
	// SheetWidth is 0 unless the text came from a codec.
	SheetWidth int
	// Columnar names the format of a file that is no text, and is read where it lies.
	Columnar string `json:",omitempty"`
	// Archive is set for a zip file. Each of its tables is then decoded by itself.
	Archive *zipfile.Listing `json:",omitempty"`
}

// Text writes a file as UTF-8 to w. The outcome counts even with an error.
func Text(blob storage.Blob, reading spec.Reading, w io.Writer) (Outcome, error) {
	raw := &countingReader{r: io.NewSectionReader(blob, 0, blob.Size())}
	in := bufio.NewReaderSize(raw, BufferSize(blob, 64<<10))
	start, err := in.Peek(format.SignatureSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return Outcome{}, err
	}
	if known := recognise(blob, start); known != nil && known.Foreign == "" {
		return readBinary(blob, known, reading, w)
	}
	outcome := Outcome{Gzip: bytes.HasPrefix(start, []byte("\x1f\x8b"))}
	if outcome.Gzip {
		inflated, err := gzip.NewReader(bufio.NewReaderSize(in, BufferSize(blob, 1<<20)))
		if err != nil {
			return outcome, explainGzip(err)
		}
		in = bufio.NewReaderSize(&inflateGuard{r: inflated, packed: raw}, BufferSize(blob, 64<<10))
		start, _ = in.Peek(format.SignatureSize) // A failure comes up again in the copy.
	}
	if known := format.Recognise(start); known != nil {
		return outcome, fault.New(fault.Input, "this is %s, not a table that mrjoin reads", cmp.Or(known.Foreign, "an archive, a workbook or a Parquet file inside gzip")).
			Try("If it holds the table, unpack it or save that as CSV or xlsx. Otherwise leave it out.")
	}
	text, err := decoded(in, start, reading.Encoding, &outcome)
	if err != nil || text == io.Reader(in) && !outcome.Gzip {
		return outcome, err
	}
	outcome.Converted = true
	_, err = io.CopyBuffer(w, struct{ io.Reader }{text}, make([]byte, BufferSize(blob, 256<<10)))
	return outcome, err
}

func recognise(blob storage.Blob, start []byte) *format.Format {
	if framed, frame := format.Framed(start); framed != nil && blob.Size() >= 3*int64(len(frame)) {
		end := make([]byte, len(frame))
		_, _ = blob.ReadAt(end, blob.Size()-int64(len(end))) // A failure comes up again in the reading.
		if string(end) == frame {
			return framed
		}
	}
	return format.Recognise(start)
}

func readBinary(blob storage.Blob, known *format.Format, reading spec.Reading, w io.Writer) (Outcome, error) {
	if known.Columnar {
		return Outcome{Columnar: known.Name}, nil
	}
	// An xls file may have a zip file embedded near its end, which would pass for its own directory.
	if known.ReadBy == "" {
		if listing, err := zipfile.List(blob, reading.Sheet); listing != nil {
			return Outcome{Archive: listing, Contents: codec.Contents{Sheets: listing.Tables}}, err
		}
	}
	if known.Archive {
		return Outcome{}, zipfile.Damaged()
	}
	code, err := codec.For(known)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Converted: true}
	width, err := code.Read(blob, reading.Sheet, w, &outcome.Contents)
	outcome.SheetWidth = max(width, 1)
	return outcome, err
}

// BufferSize keeps a small file's buffers small, as a table may have thousands of files.
func BufferSize(blob storage.Blob, most int) int { return int(min(blob.Size()+4<<10, int64(most))) }

type countingReader struct {
	r *io.SectionReader
	n int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.n += int64(n)
	if errors.Is(err, io.EOF) && c.n < c.r.Size() {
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
	g.n += int64(n)
	if err := zipfile.CheckInflated("the gzip file", g.n, g.packed.n); err != nil {
		return 0, err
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
