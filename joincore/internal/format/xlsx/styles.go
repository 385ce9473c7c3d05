package xlsx

import (
	"strconv"

	"mrjoin/joincore/internal/format/cellfmt"
	"mrjoin/joincore/internal/format/xmlzip"
)

// readStyles returns the number format of each cell style, by style index.
func readStyles(parts xmlzip.Archive, name string) (cellfmt.Styles, error) {
	var list cellfmt.List
	err := parts.Walk(name, func(e xmlzip.Element) {
		// An absent id is 0, the General format.
		id, _ := strconv.Atoi(e.Attribute("numFmtId"))
		switch {
		case e.Is("numFmts", "numFmt"):
			list.Define(id, string(decodeEscapes([]byte(e.Attribute("formatCode")))))
		case e.Is("cellXfs", "xf"):
			list.AddStyle(id)
		}
	})
	return list.Styles(), err
}
