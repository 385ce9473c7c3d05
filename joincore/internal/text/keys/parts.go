package keys

import "strings"

var (
	partEscaper   = strings.NewReplacer("\x00", "\x01\x01", "\x01", "\x01\x02")
	partUnescaper = strings.NewReplacer("\x01\x01", "\x00", "\x01\x02", "\x01")
)

// SplitParts returns the compared forms that a key of so many columns is made of. It must have no tail.
func SplitParts(key string, columns int) []string {
	if columns == 1 {
		return []string{key}
	}
	parts := strings.Split(key, "\x00")
	for i, part := range parts {
		if strings.Contains(part, "\x01") {
			parts[i] = partUnescaper.Replace(part)
		}
	}
	return parts
}

// JoinParts is the inverse of SplitParts.
func JoinParts(parts []string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	escaped := make([]string, len(parts))
	for i, part := range parts {
		escaped[i] = partEscaper.Replace(part)
	}
	return strings.Join(escaped, "\x00")
}
