// Package xlstest makes small .xls files for tests.
package xlstest

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode/utf16"
)

// File returns a workbook with the one sheet "Data". A cell is a string, an int or a float64.
func File(rows ...[]any) []byte {
	var cells []byte
	for row, values := range rows {
		for column, value := range values {
			at := []uint16{uint16(row), uint16(column), 0}
			switch value := value.(type) {
			case string:
				cells = append(cells, Record(0x204, at, value)...)
			case int:
				cells = append(cells, Record(0x203, at, float64(value))...)
			default:
				cells = append(cells, Record(0x203, at, value)...)
			}
		}
	}
	return Container("Workbook", Stream(nil, cells))
}

// Record returns a record with these fields. A string gets its length and flags, and all else has a fixed size.
func Record(id uint16, fields ...any) []byte {
	body := pack(fields...)
	return pack(id, uint16(len(body)), body)
}

func pack(fields ...any) (packed []byte) {
	for _, field := range fields {
		if text, ok := field.(string); ok {
			units := utf16.Encode([]rune(text))
			field = pack(uint16(len(units)), uint8(1), units)
		}
		var err error
		if packed, err = binary.Append(packed, binary.LittleEndian, field); err != nil {
			panic(err)
		}
	}
	return packed
}

// Stream returns the records of a workbook with the one sheet "Data".
func Stream(globals, sheet []byte) []byte {
	begin := func(kind uint16) []byte { return Record(0x809, []uint16{0x600, kind, 0, 0, 0, 0, 0, 0}) }
	end := Record(0x0A)
	head := func(sheetStart int) []byte {
		return slices.Concat(begin(5), globals, Record(0x85, uint32(sheetStart), []byte("\x00\x00\x04\x00Data")), end)
	}
	return slices.Concat(head(len(head(0))), begin(0x10), sheet, end)
}

// Container returns a compound file with one stream, of up to 6 MB.
func Container(name string, stream []byte) []byte {
	const sector, linksPerSector, leastStream = 512, 128, 4096
	const tableLink, endOfChain, none uint32 = 0xFFFFFFFD, 0xFFFFFFFE, 0xFFFFFFFF
	sectors := (max(len(stream), leastStream) + sector - 1) / sector
	tables := sectors/(linksPerSector-2) + 1
	// The sectors are those of the table of links, then the directory, then the stream.
	links := slices.Repeat([]uint32{none}, tables*linksPerSector)
	tablePlaces := slices.Repeat([]uint32{none}, 109)
	for i := range tables {
		links[i] = tableLink
		tablePlaces[i] = uint32(i)
	}
	for i := tables + 1; i < tables+sectors; i++ {
		links[i] = uint32(i + 1)
	}
	links[tables] = endOfChain
	links[tables+sectors] = endOfChain
	entry := func(name string, kind uint8, child, start, size uint32) []byte {
		var units [32]uint16
		length := copy(units[:], utf16.Encode([]rune(name)))
		return pack(units, uint16(2*length+2), kind, uint8(1), none, none, child, [36]byte{}, start, uint64(size))
	}
	header := pack([]byte("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), [16]byte{}, []uint16{0x3E, 3, 0xFFFE, 9, 6, 0, 0, 0},
		[]uint32{0, uint32(tables), uint32(tables), 0, leastStream, endOfChain, 0, endOfChain, 0}, tablePlaces)
	return slices.Concat(header, pack(links),
		entry("Root Entry", 5, 1, endOfChain, 0), entry(name, 2, none, uint32(tables+1), uint32(sectors*sector)),
		bytes.Repeat(entry("", 0, none, 0, 0), 2), stream, make([]byte, sectors*sector-len(stream)))
}
