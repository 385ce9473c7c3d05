package parquetfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"
)

// inflaters fill dst, and report whether src held just that much. Unlike the wrappers in parquet-go, they never grow it.
var inflaters = map[format.CompressionCodec]func(dst, src []byte) bool{
	format.Uncompressed: func(dst, src []byte) bool { return copy(dst, src) == len(dst) },
	format.Snappy:       inflateSnappy,
	format.Zstd: func(dst, src []byte) bool {
		inflated, err := zstdDecoder().DecodeAll(src, dst[:0])
		return err == nil && len(inflated) == len(dst)
	},
	format.Gzip: func(dst, src []byte) bool {
		r, err := gzip.NewReader(bytes.NewReader(src))
		return err == nil && fills(dst, r)
	},
	format.Brotli: func(dst, src []byte) bool { return fills(dst, brotli.NewReader(bytes.NewReader(src))) },
	format.Lz4Raw: inflateLZ4,
	// The old name stands for Hadoop's frames or, from some writers, for a bare block.
	format.Lz4: func(dst, src []byte) bool { return inflateHadoopLZ4(dst, src) || inflateLZ4(dst, src) },
}

var zstdDecoder = sync.OnceValue(func() *zstd.Decoder {
	decoder, _ := zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderConcurrency(0)) // The options are valid.
	return decoder
})

func fills(dst []byte, r io.Reader) bool {
	if _, err := io.ReadFull(r, dst); err != nil {
		return false
	}
	more, err := io.CopyN(io.Discard, r, 1)
	return more == 0 && errors.Is(err, io.EOF)
}

func inflateLZ4(dst, src []byte) bool {
	n, err := lz4.UncompressBlock(src, dst)
	return err == nil && n == len(dst)
}

func inflateHadoopLZ4(dst, src []byte) bool {
	for len(src) >= 8 {
		inflated, packed := int(binary.BigEndian.Uint32(src)), int(binary.BigEndian.Uint32(src[4:]))
		if inflated > len(dst) || packed > len(src)-8 || !inflateLZ4(dst[:inflated], src[8:8+packed]) {
			return false
		}
		dst, src = dst[inflated:], src[8+packed:]
	}
	return len(dst) == 0 && len(src) == 0
}
