package value

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"time"

	"mrjoin/joincore/spec"
)

// Instant is a moment in the years 0000 to 9999, to the nanosecond. Equal moments are ==.
type Instant struct {
	// seconds counts from the start of 1970 in UTC.
	seconds int64
	nanos   uint32
}

const (
	secondsInDay = 24 * 60 * 60
	lastNano     = 999_999_999
	// keyEpoch is where 1970 lies in a sort key. Half the range of five bytes is over 17,000 years.
	keyEpoch = 1 << 39
)

// ReadInstant reads a cell as an instant. order decides only a day that reads both ways.
func ReadInstant(text []byte, order spec.DateOrder) (Instant, Outcome) {
	return (&Notation{DateOrder: order}).ReadInstant(text)
}

// ReadInstant reads a cell as an instant.
func (n *Notation) ReadInstant(text []byte) (Instant, Outcome) {
	if instant, ok := ReadISO(text); ok {
		return instant, Read
	}
	text = bytes.TrimSpace(text)
	if len(text) == 0 {
		return Instant{}, Blank
	}
	day, rest, ok := n.CutDay(text)
	if !ok {
		return Instant{}, Unreadable
	}
	clock, ok := parseClock(rest)
	switch {
	case !ok:
		return Instant{}, Unreadable
	case day.Evidence == EitherOrder && n.DateOrder == "":
		return Instant{}, Unsettled
	case n.OwnDay && HasOffset(rest):
		return day.Start(), Read
	}
	moment := day.midnight().Add(clock.sinceMidnight - clock.offset)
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
	seconds := uint64(t.seconds + keyEpoch)
	dst = binary.BigEndian.AppendUint32(append(dst, byte(seconds>>32)), uint32(seconds))
	return binary.BigEndian.AppendUint32(dst, t.nanos)
}

// Start is the day's first moment in UTC.
func (d Day) Start() Instant { return Instant{seconds: d.midnight().Unix()} }

// DaysEnd is the last moment of the day that starts at t.
func (t Instant) DaysEnd() Instant { return Instant{t.seconds + secondsInDay - 1, lastNano} }

// Rounded takes the last moment of a day back to its start, which is how people write it.
func (t Instant) Rounded() Instant {
	if t.nanos == lastNano && (t.seconds+1)%secondsInDay == 0 {
		return Instant{seconds: t.seconds + 1 - secondsInDay}
	}
	return t
}

// Append appends the moment in UTC, as 2025-01-31 13:05:09.25, or as its day alone at midnight.
func (t Instant) Append(dst []byte) []byte {
	layout := "2006-01-02 15:04:05.999999999"
	if t.nanos == 0 && t.seconds%secondsInDay == 0 {
		layout = time.DateOnly
	}
	return time.Unix(t.seconds, int64(t.nanos)).UTC().AppendFormat(dst, layout)
}
