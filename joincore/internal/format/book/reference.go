package book

import "strconv"

// AppendColumnName appends the letters of a column, which counts from 0.
func AppendColumnName(dst []byte, column int) []byte {
	if column >= 26 {
		dst = AppendColumnName(dst, column/26-1)
	}
	return append(dst, byte('A'+column%26))
}

// CellName returns a reference such as B7.
func CellName(column, rowNumber int) string {
	return string(AppendColumnName(nil, column)) + strconv.Itoa(rowNumber)
}
