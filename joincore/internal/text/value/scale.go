package value

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/big"
	"net/netip"
	"slices"
	"time"

	"mrjoin/joincore/report"
)

// Kinds lists the kinds of value that have an order. Of those that fit a column equally well, the first counts:
// 192.168.100.200 could also be an amount, and so could 20250131.
var Kinds = [...]report.ValueKind{report.Addresses, report.Instants, report.Amounts, report.Times}

// Fit says which of Kinds a cell can be read as.
type Fit [len(Kinds)]bool

var onlyInstant = Fit{1: true}

// FitOf tells what a cell can be read as. A blank one fits nothing.
func FitOf(text []byte) Fit {
	if _, isISO := ReadISO(text); isISO {
		return onlyInstant
	}
	text = bytes.TrimSpace(text)
	if len(text) == 0 {
		return Fit{}
	}
	_, asAmount := ReadAmount(text, "")
	isAmount := asAmount != Unreadable
	if !isAmount {
		if _, asInstant := ReadInstant(text, ""); asInstant != Unreadable {
			return onlyInstant
		}
	}
	_, isAddress := readAddress(text)
	_, isDay := CompactDay(text)
	_, isTime := readTime(text)
	return Fit{isAddress, isDay, isAmount, isTime}
}

// Has reports whether the cell can be read as one kind.
func (f Fit) Has(kind report.ValueKind) bool { return f[slices.Index(Kinds[:], kind)] }

// Plainest is the kind for those who need only an order, which 20250131 also has as an amount. It is report.Text if none fits.
func (f Fit) Plainest() report.ValueKind {
	for _, kind := range [...]report.ValueKind{report.Addresses, report.Amounts, report.Instants, report.Times} {
		if f.Has(kind) {
			return kind
		}
	}
	return report.Text
}

// Scale puts the cells of one kind in their order.
type Scale struct {
	Kind report.ValueKind
	Notation
}

// NewScale returns the scale of a kind. As its cells are known to be of that kind, 20250131 is a date among instants.
func NewScale(kind report.ValueKind) Scale {
	return Scale{Kind: kind, Notation: Notation{Compact: kind == report.Instants}}
}

// ReadNumber reads a cell of any kind but instants. A time is its seconds, and an address its place among all.
func (s *Scale) ReadNumber(text []byte) (Amount, Outcome) {
	if s.Kind == report.Amounts {
		return ReadAmount(text, s.Decimal)
	}
	text = bytes.TrimSpace(text)
	if len(text) == 0 {
		return Amount{}, Blank
	}
	read := readTime
	if s.Kind == report.Addresses {
		read = readAddress
	}
	if number, ok := read(text); ok {
		return number, Read
	}
	return Amount{}, Unreadable
}

// AppendSortKey appends bytes that sort as the cells do, or nothing for a cell that is not Read.
func (s *Scale) AppendSortKey(dst, text []byte) ([]byte, Outcome) {
	if s.Kind == report.Instants {
		instant, outcome := s.ReadInstant(text)
		if outcome != Read {
			return dst, outcome
		}
		return instant.AppendSortKey(dst), Read
	}
	number, outcome := s.ReadNumber(text)
	if outcome != Read {
		return dst, outcome
	}
	return number.AppendSortKey(dst), Read
}

// AppendKey spells a sort key of a kind for people.
func AppendKey(dst []byte, kind report.ValueKind, key []byte) []byte {
	if kind == report.Instants {
		return InstantFromKey(key).Rounded().Append(dst)
	}
	number, _ := AmountFromKey(key)
	switch kind {
	case report.Times:
		return appendTime(dst, number)
	case report.Addresses:
		return appendAddress(dst, number)
	}
	return number.Append(dst)
}

const nanoPlaces = 9

// readTime reads a time of day, or a duration such as 36:00:00 and -0:30.
func readTime(text []byte) (Amount, bool) {
	const mostHourDigits = 6
	if sinceMidnight, rest, ok := cutTimeOfDay(text); ok && len(rest) == 0 {
		return Seconds(sinceMidnight), true
	}
	text, isNegative := bytes.CutPrefix(text, []byte("-"))
	hours, rest := CutDigits(text)
	pastHour, rest, ok := cutPastHour(rest)
	if !ok || len(rest) > 0 || len(hours) == 0 || len(hours) > mostHourDigits {
		return Amount{}, false
	}
	length := time.Duration(ToInt(hours))*time.Hour + pastHour
	if isNegative {
		length = -length
	}
	return Seconds(length), true
}

// RespellTime appends the one spelling of a time of day or a duration, if text is one.
func RespellTime(dst, text []byte) ([]byte, bool) {
	seconds, ok := readTime(text)
	if !ok {
		return dst, false
	}
	return appendTime(dst, seconds), true
}

// Seconds returns a duration as an amount.
func Seconds(length time.Duration) Amount { return Amount{units: int64(length), places: nanoPlaces} }

func appendTime(dst []byte, seconds Amount) []byte {
	nanos, _ := seconds.unitsAt(nanoPlaces)
	if nanos < 0 {
		dst = append(dst, '-')
	}
	length := time.Duration(nanos).Abs()
	dst = fmt.Appendf(dst, "%02d:", length/time.Hour)
	return time.Time{}.Add(length).AppendFormat(dst, "04:05.999999999")
}

// readAddress places an IPv4 address where IPv6 maps it, so that both spellings are one.
func readAddress(text []byte) (Amount, bool) {
	const mappedPrefix = 0xffff << 32
	// The parser allocates for each text that it refuses.
	if bytes.Count(text, []byte(".")) != 3 && bytes.Count(text, []byte(":")) != 7 && !bytes.Contains(text, []byte("::")) {
		return Amount{}, false
	}
	address, err := netip.ParseAddr(string(text))
	if err != nil {
		return Amount{}, false
	}
	octets := address.As16()
	if address.Is4() {
		return Amount{units: mappedPrefix | int64(binary.BigEndian.Uint32(octets[12:]))}, true
	}
	return fromBig(new(big.Int).SetBytes(octets[:]), 0), true
}

func appendAddress(dst []byte, place Amount) []byte {
	var octets [16]byte
	place.bigAt(0).FillBytes(octets[:])
	return netip.AddrFrom16(octets).Unmap().AppendTo(dst)
}
