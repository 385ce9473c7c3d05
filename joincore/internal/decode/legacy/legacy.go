// Package legacy gives every worker of a program that imports it the encodings other than UTF-8.
// Their tables are a tenth of the page's wasm, which so leaves them to the one for workbooks.
package legacy

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"mrjoin/joincore/internal/decode"
)

func init() {
	decode.Named = func(label string) (encoding.Encoding, string) {
		chosen, err := htmlindex.Get(label)
		if err != nil || chosen == encoding.Replacement {
			return nil, ""
		}
		name, _ := htmlindex.Name(chosen) // It came from that index.
		return chosen, name
	}
}
