package xlsx

import "mrjoin/joincore/internal/format/book"

// ParseColumn returns the column of a reference such as B7, from 0, or -1 if
// it starts with no letter. It stops counting beyond Excel's last column.
func ParseColumn(reference []byte) int {
	column := 0
	for _, c := range reference {
		if c == '$' {
			continue
		}
		letter := c | 0x20
		if letter < 'a' || letter > 'z' || column > book.MaxColumns {
			break
		}
		column = column*26 + int(letter-'a') + 1
	}
	return column - 1
}
