package zipfile

import (
	"archive/zip"
	"bufio"
	"compress/flate"
	"errors"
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

// Open returns an entry's bytes. The blob needs no closing.
func Open(blob storage.Blob, entry Entry) (storage.Blob, error) {
	archive := directory(blob)
	if archive == nil || entry.Number >= len(archive.File) {
		return nil, fault.InputChanged("")
	}
	// Each read of a browser's file is a call into JavaScript, so reads are large.
	archive.RegisterDecompressor(zip.Deflate, func(r io.Reader) io.ReadCloser { return flate.NewReader(bufio.NewReaderSize(r, 256<<10)) })
	const encryptedFlag = 1
	file := archive.File[entry.Number]
	switch {
	case file.Flags&encryptedFlag != 0:
		return nil, fault.New(fault.Input, "the zip file is encrypted with a password").Try("Unzip it, and use the table's own file.")
	case file.Method != zip.Store && file.Method != zip.Deflate:
		return nil, fault.New(fault.Input, "the zip file is compressed by another method than deflate (number %d)", file.Method).
			Try("Unzip it, and use the table's own file.")
	}
	e := &entryBlob{file: file}
	return e, CheckInflated("this file", e.Size(), min(int64(file.CompressedSize64), blob.Size()))
}

// entryBlob inflates as it is read, and can start over.
type entryBlob struct {
	file   *zip.File
	stream io.Reader
	offset int64
	held   storage.Bytes
}

func (e *entryBlob) Size() int64 { return int64(min(e.file.UncompressedSize64, math.MaxInt64)) }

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
		e.stream, err = e.file.Open()
		if err != nil {
			return 0, explain(err)
		}
	}
	n, err = io.ReadFull(e.stream, p[:min(int64(len(p)), e.Size()-offset)])
	e.offset = offset + int64(n)
	if err == nil && e.offset == e.Size() {
		_, err = io.Copy(io.Discard, e.stream) // Only a read past the end checks the checksum.
	}
	if err == nil && n < len(p) {
		return n, io.EOF
	}
	if err != nil {
		return 0, explain(err)
	}
	return n, nil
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
