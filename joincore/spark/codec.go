package spark

import "strings"

// pythonCodec names Python's codec for an encoding. It is "" where the two read some
// bytes as different characters: big5, euc-jp, gb18030, iso-2022-jp, koi8-u.
func pythonCodec(encoding string) string {
	if page, ok := strings.CutPrefix(encoding, "windows-"); ok {
		return "cp" + page
	}
	if strings.HasPrefix(encoding, "iso-8859-") {
		return strings.TrimSuffix(encoding, "-i")
	}
	switch encoding {
	case "utf-8", "utf-16le", "utf-16be", "gbk", "koi8-r", "ibm866", "macintosh":
		return encoding
	case "shift_jis":
		return "cp932"
	case "euc-kr":
		return "cp949"
	case "x-mac-cyrillic":
		return "mac-cyrillic"
	}
	return ""
}

// isLax reports whether Python's codec takes bytes that mrjoin stops at.
func isLax(encoding string) bool {
	return encoding == "shift_jis" || strings.HasPrefix(encoding, "iso-8859-")
}
