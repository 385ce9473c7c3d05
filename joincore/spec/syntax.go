package spec

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// ParseKeyPair reads "K" or "L=R". A name's own = is written \=, and
// backslashes that stand right before an = are doubled.
func ParseKeyPair(text string) KeyPair {
	var names [2]string
	side := Left
	for {
		before, after, found := strings.Cut(text, "=")
		if !found {
			names[side] += text
			return KeyPair{names[Left], names[side]}
		}
		before, splits := unescapeEnd(before)
		if names[side], text = names[side]+before, after; splits && side == Left {
			side = Right
		} else {
			names[side] += "="
		}
	}
}

// String is the pair as ParseKeyPair reads it.
func (p KeyPair) String() string {
	if p.Left == p.Right {
		return escapeEquals(p.Left)
	}
	return escapeEquals(p.Left) + endingSlashes(p.Left) + "=" + escapeEquals(p.Right)
}

func escapeEquals(name string) string {
	pieces := strings.Split(name, "=")
	for i, piece := range pieces[:len(pieces)-1] {
		pieces[i] += endingSlashes(piece)
	}
	return strings.Join(pieces, `\=`)
}

// unescapeEnd halves the backslashes ahead of a mark. An odd one makes the mark part of the name.
func unescapeEnd(text string) (name string, splits bool) {
	slashes := len(endingSlashes(text))
	return text[:len(text)-(slashes+1)/2], slashes%2 == 0
}

func endingSlashes(text string) string { return text[len(strings.TrimRight(text, `\`)):] }

// ParseSelect splits "left.a,right.b". A comma splits only before "left." or
// "right.", so a name may hold commas. There, it is escaped as = is in ParseKeyPair.
func ParseSelect(text string) []string {
	var columns []string
	for piece := range strings.SplitSeq(text, ",") {
		last := len(columns) - 1
		splits := last < 0
		if !splits && startsColumn(piece) {
			columns[last], splits = unescapeEnd(columns[last])
		}
		if splits {
			columns = append(columns, strings.TrimLeft(piece, " "))
		} else {
			columns[last] += "," + piece
		}
	}
	return columns
}

// joinSelect spells columns as ParseSelect reads them.
func joinSelect(columns []string) string {
	var pieces []string
	for _, column := range columns {
		for i, piece := range strings.Split(column, ",") {
			if last := len(pieces) - 1; last >= 0 && startsColumn(piece) {
				pieces[last] += endingSlashes(pieces[last]) + `\`[:min(i, 1)]
			}
			pieces = append(pieces, piece)
		}
	}
	return strings.Join(pieces, ",")
}

func startsColumn(text string) bool {
	text = strings.TrimLeft(text, " ")
	return strings.HasPrefix(text, "left.") || strings.HasPrefix(text, "right.")
}

// ParseSize reads a byte count such as "4096", "64MB" or "1.5 GiB". Units are powers of 1024.
func ParseSize(text string) (int64, error) {
	parts := regexp.MustCompile(`^(\d+(?:\.\d+)?) *(?:([KMGT])I?)?B?$`).FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if parts != nil {
		size, _ := strconv.ParseFloat(parts[1], 64)
		if parts[2] != "" {
			size *= math.Pow(1024, float64(1+strings.Index("KMGT", parts[2])))
		}
		if size >= 1 && size <= maxSize {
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
