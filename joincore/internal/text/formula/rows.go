package formula

import (
	"bytes"

	"mrjoin/joincore/internal/text/word"
)

// MayBeIn reports whether some plain rows may have a cell that Runs, at far less cost than cutting them into cells.
// They must start and end at line ends, which may be within a cell, and have word.Slack.
func MayBeIn(rows []byte) bool {
	if len(rows) > 0 && mayRunAt(rows, 0) {
		return true
	}
	for at := nextStart(rows, 1); at < len(rows); at = nextStart(rows, at+1) {
		if mayRunAt(rows, at) {
			return true
		}
	}
	return false
}

// nextStart passes over the bytes with which no formula starts, and those that follow a letter or a digit. It may stop early.
func nextStart(rows []byte, at int) int {
	for ; at < len(rows); at += 8 {
		w := word.Load(rows, at)
		// A tab and a carriage return differ in one bit.
		starts := word.Find(w, '=') | word.Find(w, '@') | word.Find(w, '+') | word.Find(w, '-') | word.Find(w|word.Ones*4, '\r')
		starts &= word.Below(word.Load(rows, at-1), ','+1)
		if starts != 0 {
			return at + word.First(starts)
		}
	}
	return len(rows)
}

func mayRunAt(rows []byte, at int) bool {
	end := at
	switch {
	case at == 0 || rows[at-1] == ',' || rows[at-1] == '\n':
		for end < len(rows) && rows[end] != ',' && rows[end] != '\n' {
			end++
		}
	case rows[at-1] == '"':
		length := bytes.IndexByte(rows[at:], '"')
		if length < 0 || bytes.HasPrefix(rows[at+length:], []byte(`""`)) {
			return true // The cell goes on.
		}
		end += length
	}
	return Runs(rows[at:end])
}
