// Package parquet gives every worker of a program that imports it the Parquet code. It
// stands apart so that the page can leave that out of the wasm that it loads first.
package parquet

import (
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/parquetfile"
	"mrjoin/joincore/spec"
)

func init() {
	codec.Register(string(spec.Parquet), codec.Codec{Describe: parquetfile.Describe, Open: parquetfile.Open, Pieces: parquetfile.Pieces})
}
