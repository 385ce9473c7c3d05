package into

import (
	"bytes"
	"regexp"
	"strconv"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/xlsx"
)

// valueOf returns what excelize takes for a cell. It has no type for an error value, which becomes text.
func valueOf(cell *xlsx.Cell, column, row int) (any, error) {
	switch {
	case len(cell.Text) == 0:
		return nil, nil
	case cell.Type == xlsx.Number:
		return strconv.ParseFloat(string(cell.Text), 64)
	case cell.Type == xlsx.Truth:
		return len(cell.Text) == len("true"), nil
	}
	const leaveOut = "Leave that column out"
	if length, isTooLong := xlsx.IsTooLong(cell.Text); isTooLong {
		return nil, refuse(fault.Limit, leaveOut, "the text for cell %s has %s, and Excel holds %s in a cell",
			book.CellName(column, row+1), human.Count(length, "character"), human.Number(xlsx.MaxCellLength))
	}
	if odd := firstDamaged(cell.Text); odd != nil {
		return nil, refuse(fault.Value, leaveOut, "the text for cell %s has %q, which cannot be written into the workbook", book.CellName(column, row+1), odd)
	}
	return string(cell.Text), nil
}

var damaged = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]|_x(005[fF]|[dD][89a-fA-F][[:xdigit:]]{2}|[[:xdigit:]]{4}_x[[:xdigit:]]{4})_`)

// firstDamaged returns what excelize would drop or change in a text: a control character, or one of some lookalikes of an escape.
func firstDamaged(text []byte) []byte {
	isOdd := func(r rune) bool { return r < ' ' || r >= 0xfffe }
	if !bytes.ContainsFunc(text, isOdd) && !bytes.Contains(text, []byte("_x")) {
		return nil
	}
	return damaged.Find(text)
}

// countFrom1904 moves a date to the calendar of old Macs. One that is too early for it stays text.
func countFrom1904(date xlsx.Cell, text []byte) xlsx.Cell {
	const daysBetween = 1462
	serial, err := strconv.ParseFloat(string(date.Text), 64)
	if err != nil || serial < daysBetween {
		return xlsx.Cell{Text: text}
	}
	date.Text = strconv.AppendFloat(nil, serial-daysBetween, 'f', -1, 64)
	return date
}
