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
		names[side] += before
		text = after
		if splits && side == Left {
			side = Right
		} else {
			names[side] += "="
		}
	}
}

// String is the pair as ParseKeyPair reads it.
func (p KeyPair) String() string {
	if p.Left == p.Right {
		return escape(p.Left, "=")
	}
	return beforeMark(p.Left, "=") + "=" + escape(p.Right, "=")
}

// beforeMark spells a name that one of the marks is to follow.
func beforeMark(name, marks string) string { return escape(name, marks) + endingSlashes(name) }

// unescapeEnd halves the backslashes ahead of a mark. An odd one makes the mark part of the name.
func unescapeEnd(text string) (name string, splits bool) {
	slashes := len(endingSlashes(text))
	return text[:len(text)-(slashes+1)/2], slashes%2 == 0
}

func endingSlashes(text string) string { return text[len(strings.TrimRight(text, `\`)):] }

// parseNames splits "a,b". A name's own comma is escaped as = is in ParseKeyPair.
func parseNames(text string) []string {
	var names []string
	for text != "" {
		name, rest, found := cutUnescaped(text, ",")
		names = append(names, name)
		if !found {
			break
		}
		text = rest[1:]
	}
	return names
}

// joinNames spells names as parseNames reads them.
func joinNames(names []string) string {
	pieces := make([]string, len(names))
	for i, name := range names {
		pieces[i] = escape(name, ",")
		if i < len(names)-1 {
			pieces[i] += endingSlashes(name)
		}
	}
	return strings.Join(pieces, ",")
}

// cutUnescaped cuts text before the first of the marks that no backslash escapes. rest starts with that mark.
func cutUnescaped(text, marks string) (name, rest string, found bool) {
	for {
		at := strings.IndexAny(text, marks)
		if at < 0 {
			return name + text, "", false
		}
		before, splits := unescapeEnd(text[:at])
		name += before
		if splits {
			return name, text[at:], true
		}
		name += text[at : at+1]
		text = text[at+1:]
	}
}

// escape keeps the marks in a name from cutting it.
func escape(name, marks string) string {
	var escaped strings.Builder
	for i := range len(name) {
		if strings.IndexByte(marks, name[i]) >= 0 {
			escaped.WriteString(endingSlashes(name[:i]) + `\`)
		}
		escaped.WriteByte(name[i])
	}
	return escaped.String()
}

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
	_, _, ok := CutSide(strings.TrimLeft(text, " "))
	return ok
}

// CutSide takes an entry of Options.Select apart. ok is false if it names no side.
func CutSide(selector string) (side Side, column string, ok bool) {
	for _, side := range Sides {
		if column, ok := strings.CutPrefix(selector, side.String()+"."); ok {
			return side, column, true
		}
	}
	return Left, selector, false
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
		bytes /= 1024
		unit = next
	}
	return strconv.FormatInt(bytes, 10) + unit
}
