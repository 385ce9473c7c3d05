package spec

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// ParseKeyPair reads "K" or "L=R". A name's own = is written \=.
func ParseKeyPair(text string) KeyPair {
	unescape := func(name string) string { return strings.ReplaceAll(name, `\=`, "=") }
	for i := range len(text) {
		if text[i] == '=' && (i == 0 || text[i-1] != '\\') {
			return KeyPair{unescape(text[:i]), unescape(text[i+1:])}
		}
	}
	return KeyPair{unescape(text), unescape(text)}
}

// String is the pair as ParseKeyPair reads it.
func (p KeyPair) String() string {
	escape := func(name string) string { return strings.ReplaceAll(name, "=", `\=`) }
	if p.Left == p.Right {
		return escape(p.Left)
	}
	return escape(p.Left) + "=" + escape(p.Right)
}

// ParseSelect splits "left.a,right.b". A comma splits only before "left." or
// "right.", so a name may hold commas.
func ParseSelect(text string) []string {
	var columns []string
	for piece := range strings.SplitSeq(text, ",") {
		trimmed := strings.TrimLeft(piece, " ")
		if len(columns) == 0 || strings.HasPrefix(trimmed, "left.") || strings.HasPrefix(trimmed, "right.") {
			columns = append(columns, trimmed)
		} else {
			columns[len(columns)-1] += "," + piece
		}
	}
	return columns
}

// ParseSize reads a byte count such as "4096", "64MB" or "1.5 GiB". Units are powers of 1024.
func ParseSize(text string) (int64, error) {
	parts := regexp.MustCompile(`^(\d+(?:\.\d+)?) *(?:([KMGT])I?)?B?$`).FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if parts != nil {
		size, _ := strconv.ParseFloat(parts[1], 64)
		if parts[2] != "" {
			size *= math.Pow(1024, float64(1+strings.Index("KMGT", parts[2])))
		}
		if size >= 1 && size < 1<<60 {
			return int64(size), nil
		}
	}
	return 0, fault.New(fault.Usage, "%s is not a size", human.Quote(text)).Try("Write bytes from 1, or a number with KB, MB or GB.")
}

// FormatSize is the shortest exact text that ParseSize reads back.
func FormatSize(bytes int64) string {
	unit := ""
	for _, next := range []string{"KB", "MB", "GB"} {
		if bytes == 0 || bytes%1024 != 0 {
			break
		}
		bytes, unit = bytes/1024, next
	}
	return strconv.FormatInt(bytes, 10) + unit
}
