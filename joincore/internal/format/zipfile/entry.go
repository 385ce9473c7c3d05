package zipfile

import (
	"archive/zip"
	"bufio"
	"compress/flate"
	"errors"
	"hash/crc32"
	"io"
	"math"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/storage"
)

// What deflate has packed may inflate to MaxInflated, and past ratioFrom to MaxRatio
// times its size. Tables seldom pass 20 times; deflate cannot pass 1,032.
const (
	MaxInflated = 64 << 30
	MaxRatio    = 500
	ratioFrom   = 256 << 20
)

// MaxHeld is the limit for a packed file that is not read from start to end, as it is then inflated into memory.
const MaxHeld = 256 << 20

// CheckInflated refuses what inflates past the limits.
func CheckInflated(what string, inflated, packed int64) error {
	if inflated <= MaxInflated && (inflated <= ratioFrom || inflated/MaxRatio <= packed) {
		return nil
	}
	return fault.New(fault.Limit, "%s inflates past the limit of %s, or of %d times its size", what, human.Size(MaxInflated), MaxRatio).
		Try("If it really is a table, unpack it first.")
}

// Damaged reports a zip file that cannot be read.
func Damaged() error {
	return fault.New(fault.Input, "the zip file is damaged or cut short").Try("Copy or download it again.")
}

// Entry is a file in the archive. It has all that is needed to read it, so that the directory is parsed only once.
type Entry struct {
	Name string
	// Offset is where its packed bytes start.
	Offset, Packed, Size int64
	Method               uint16
	Checksum             uint32
	IsEncrypted          bool `json:",omitempty"`
}

func entryOf(name string, file *zip.File) (Entry, error) {
	const encryptedFlag = 1
	offset, err := file.DataOffset()
	if err != nil {
		return Entry{}, explain(err)
	}
	const most = math.MaxInt64 / 2
	return Entry{Name: name, Offset: offset, Packed: int64(min(file.CompressedSize64, most)), Size: int64(min(file.UncompressedSize64, most)),
		Method: file.Method, Checksum: file.CRC32, IsEncrypted: file.Flags&encryptedFlag != 0}, nil
}

// Open returns an entry's bytes. The blob needs no closing.
func Open(blob storage.Blob, entry Entry) (storage.Blob, error) {
	switch {
	case entry.IsEncrypted:
		return nil, fault.New(fault.Input, "the zip file is encrypted with a password").Try("Unzip it, and use the table's own file.")
	case entry.Method != zip.Store && entry.Method != zip.Deflate:
		return nil, fault.New(fault.Input, "the zip file is compressed by another method than deflate (number %d)", entry.Method).
			Try("Unzip it, and use the table's own file.")
	case entry.Offset < 0 || entry.Offset > blob.Size():
		return nil, Damaged()
	}
	entry.Packed = min(entry.Packed, blob.Size()-entry.Offset)
	return &entryBlob{archive: blob, entry: entry}, CheckInflated("this file", entry.Size, entry.Packed)
}

// entryBlob inflates as it is read, and can start over.
type entryBlob struct {
	archive storage.Blob
	entry   Entry
	stream  io.Reader
	// checksum is that of the bytes before offset.
	checksum uint32
	offset   int64
	held     storage.Bytes
}

func (e *entryBlob) Size() int64 { return e.entry.Size }

func (e *entryBlob) Close() error { return nil }

func (e *entryBlob) ReadAt(p []byte, offset int64) (n int, err error) {
	if e.held == nil && offset != 0 && offset != e.offset {
		if err := e.hold(); err != nil {
			return 0, err
		}
	}
	if e.held != nil {
		return e.held.ReadAt(p, offset)
	}
	if offset == 0 {
		e.start()
	}
	n, err = io.ReadFull(e.stream, p[:min(int64(len(p)), e.Size()-offset)])
	e.offset = offset + int64(n)
	e.checksum = crc32.Update(e.checksum, crc32.IEEETable, p[:n])
	if err == nil && e.offset == e.Size() {
		err = e.checkEnd()
	}
	if err == nil && n < len(p) {
		return n, io.EOF
	}
	if err != nil {
		return 0, explain(err)
	}
	return n, nil
}

func (e *entryBlob) start() {
	e.checksum = 0
	e.stream = io.NewSectionReader(e.archive, e.entry.Offset, e.entry.Packed)
	if e.entry.Method == zip.Deflate {
		// Each read of a browser's file is a call into JavaScript, so reads are large.
		e.stream = flate.NewReader(bufio.NewReaderSize(e.stream, int(min(e.entry.Packed, 256<<10))))
	}
}

func (e *entryBlob) checkEnd() error {
	more, err := io.CopyN(io.Discard, e.stream, 1)
	switch {
	case more > 0 || e.checksum != e.entry.Checksum:
		return zip.ErrChecksum
	case errors.Is(err, io.EOF):
		return nil
	}
	return err
}

func (e *entryBlob) hold() error {
	if e.Size() > MaxHeld {
		return fault.New(fault.Limit, "a workbook or a Parquet file inside a zip file can have up to %s", human.Size(MaxHeld)).Try("Unzip it first.")
	}
	held := make([]byte, e.Size())
	if _, err := e.ReadAt(held, 0); err != nil {
		return err
	}
	e.held = held
	return nil
}

// explain takes any error for damage, but those of the store.
func explain(err error) error {
	if _, isOfStore := errors.AsType[*fault.Error](err); isOfStore {
		return err
	}
	return Damaged()
}
