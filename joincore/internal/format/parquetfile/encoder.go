package parquetfile

import (
	"hash/crc32"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/internal/text/scan"
)

// encoder has what the chunks of a worker share, and keeps their buffers from one row group to the next.
type encoder struct {
	// The first open of chunks are in use.
	chunks []*chunkWriter
	open   int
	limits

	zstd *zstd.Encoder
	// The rest is scratch.
	page, packed []byte
	cells        [scan.BatchSize]scan.Cell
	numbers      [scan.BatchSize]uint64
	lookups      lookups
}

// limits are those of each chunk of a row group.
type limits struct {
	// A page ends after pageSize bytes of values or of levels and indexes, and a dictionary after dictionarySize.
	pageSize, dictionarySize int
	// mostDistinct is the number of different values up to which a dictionary pays.
	mostDistinct float64
}

// plan starts on columns of about so many rows, each of whose leaves has room for so many bytes besides its finished pages.
func (e *encoder) plan(rows, room int) {
	const largestPage, largestDictionary = 256 << 10, 6 << 20
	e.open = 0
	e.limits = limits{
		pageSize:       min(room*3/4, largestPage),
		dictionarySize: min(room*3/4, largestDictionary),
		mostDistinct:   float64(min(rows/2+1, mostEntries)),
	}
}

// openChunk starts the chunk of the next leaf.
func (e *encoder) openChunk(leaf *shredder) *chunkWriter {
	if e.open == len(e.chunks) {
		e.chunks = append(e.chunks, &chunkWriter{encoder: e})
	}
	chunk := e.chunks[e.open]
	e.open++
	chunk.reset(leaf)
	return chunk
}

// takeChunks returns the open ones, which are valid until the next is opened.
func (e *encoder) takeChunks() []*chunkWriter {
	chunks := e.chunks[:e.open]
	e.open = 0
	return chunks
}

// held counts the bytes of the finished pages.
func (e *encoder) held() (size int) {
	for _, chunk := range e.chunks[:e.open] {
		size += len(chunk.pages)
	}
	return size
}

// appendPage compresses a page, and appends it after its header. inflated counts that header too.
func (e *encoder) appendPage(dst []byte, header *format.PageHeader, body []byte) (_ []byte, inflated int, err error) {
	if e.zstd == nil {
		// The window is as large as a page, where the usual one would take 8 MB.
		e.zstd, err = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
			zstd.WithWindowSize(512<<10), zstd.WithZeroFrames(true), zstd.WithEncoderCRC(false))
		if err != nil {
			return nil, 0, err
		}
	}
	e.packed = e.zstd.EncodeAll(body, e.packed[:0])
	header.UncompressedPageSize = int32(len(body))
	header.CompressedPageSize = int32(len(e.packed))
	header.CRC = int32(crc32.ChecksumIEEE(e.packed))
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), header)
	return append(append(dst, encoded...), e.packed...), len(encoded) + len(body), err
}
