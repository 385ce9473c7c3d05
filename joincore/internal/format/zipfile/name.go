package zipfile

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// nameOf returns a file's path as people type it: in composed UTF-8, with slashes.
func nameOf(file *zip.File) string {
	const utf8Flag = 1 << 11
	name, isStated := unicodePath(file)
	// Many programs write UTF-8 without saying so.
	if !isStated && file.Flags&utf8Flag == 0 && !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // Every byte has a character.
	}
	return norm.NFC.String(strings.ToValidUTF8(strings.ReplaceAll(name, `\`, "/"), "\ufffd"))
}

// unicodePath returns the name in Info-ZIP's extra field, or else the plain one. The field's checksum shows if the file was renamed since.
func unicodePath(file *zip.File) (name string, isStated bool) {
	const fieldID, version, headSize = 0x7075, 1, 5
	order := binary.LittleEndian
	for extra := file.Extra; len(extra) >= 4; {
		id := order.Uint16(extra)
		field := extra[4:min(4+int(order.Uint16(extra[2:])), len(extra))]
		if id == fieldID && len(field) > headSize && field[0] == version && order.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(file.Name)) {
			return string(field[headSize:]), true
		}
		extra = extra[4+len(field):]
	}
	return file.Name, false
}
