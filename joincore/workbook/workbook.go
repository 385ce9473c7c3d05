// Package workbook gives every worker of a program that imports it the code for xlsx, xls and ods. It
// stands apart so that the page can leave that out of the wasm that it loads first.
//
// A file's content picks its reader. Each makes its rows through package book, and reads numbers through package
// cellfmt, into whose codes ods translates its styles. A sheet becomes plain rows, each after a note with one character
// for each cell's style. The header is looked for in the text without the notes.
package workbook

import (
	_ "mrjoin/joincore/internal/decode/legacy" // The page sends text in other encodings here too.

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/spec"
)

func init() { codec.Register(string(spec.XLSX), codec.Codec{Read: readSheet, Write: write}) }
