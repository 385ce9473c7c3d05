// Package xlsx reads and writes Excel workbooks one row at a time,
// and without a file system.
//
// Reading holds one row and the workbook's shared strings in memory; writing
// holds a fixed buffer. A fault in a workbook or a row is a book.Error. An error
// of the underlying reader or writer is returned as it is.
package xlsx
