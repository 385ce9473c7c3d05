package xlsx

import "strconv"

// parseColumn returns the column of a reference such as B7, from 0, or -1 if
// it starts with no letter. It stops counting beyond Excel's last column.
func parseColumn(reference []byte) int {
	column := 0
	for _, c := range reference {
		if c == '$' {
			continue
		}
		letter := c | 0x20
		if letter < 'a' || letter > 'z' || column > MaxColumns {
			break
		}
		column = column*26 + int(letter-'a') + 1
	}
	return column - 1
}

func appendColumnName(dst []byte, column int) []byte {
	if column >= 26 {
		dst = appendColumnName(dst, column/26-1)
	}
	return append(dst, byte('A'+column%26))
}

func cellName(column, rowNumber int) string {
	return string(appendColumnName(nil, column)) + strconv.Itoa(rowNumber)
}
