package value

import (
	"bytes"
	"cmp"
	"encoding/binary"

	"mrjoin/joincore/spec"
)

// Instant is a moment in the years 0000 to 9999, to the nanosecond. Equal moments are ==.
type Instant struct {
	// seconds counts from the start of 1970 in UTC.
	seconds int64
	nanos   uint32
}

// ReadInstant reads a cell as an instant. order decides only a day that reads both ways.
func ReadInstant(text []byte, order spec.DateOrder) (Instant, Outcome) {
	text = bytes.TrimSpace(text)
	if len(text) == 0 {
		return Instant{}, Blank
	}
	day, clock, ok := CutDay(text)
	if !ok {
		return Instant{}, Unreadable
	}
	sinceMidnight, ok := parseClock(clock)
	switch {
	case !ok:
		return Instant{}, Unreadable
	case day.Evidence == EitherOrder && order == "":
		return Instant{}, Unsettled
	}
	moment := day.In(order).midnight().Add(sinceMidnight)
	return Instant{seconds: moment.Unix(), nanos: uint32(moment.Nanosecond())}, Read
}

// Compare returns -1, 0 or 1 as t is before, at or after u.
func (t Instant) Compare(u Instant) int {
	if t.seconds != u.seconds {
		return cmp.Compare(t.seconds, u.seconds)
	}
	return cmp.Compare(t.nanos, u.nanos)
}

// AppendSortKey appends nine bytes that sort as the instants do. The first five hold the seconds.
func (t Instant) AppendSortKey(dst []byte) []byte {
	// Half the range of five bytes is over 17,000 years.
	seconds := uint64(t.seconds + 1<<39)
	dst = binary.BigEndian.AppendUint32(append(dst, byte(seconds>>32)), uint32(seconds))
	return binary.BigEndian.AppendUint32(dst, t.nanos)
}
