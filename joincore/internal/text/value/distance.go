package value

import (
	"encoding/binary"
	"math"
)

// Minus returns a - b. Like Add, it never overflows.
func (a Amount) Minus(b Amount) Amount {
	if b.wide == nil && b.units != math.MinInt64 {
		return a.Add(Amount{units: -b.units, places: b.places})
	}
	return a.Add(b.Times(Amount{units: -1}))
}

// Since returns the seconds from an earlier instant to t.
func (t Instant) Since(earlier Instant) Amount {
	seconds := Amount{units: t.seconds - earlier.seconds}
	if t.nanos == earlier.nanos {
		return seconds
	}
	return seconds.Add(Amount{units: int64(t.nanos) - int64(earlier.nanos), places: nanoPlaces})
}

// InstantKeySize is the length of an instant's sort key.
const InstantKeySize = 9

// InstantFromKey gives back the instant whose sort key starts key.
func InstantFromKey(key []byte) Instant {
	seconds := int64(key[0])<<32 | int64(binary.BigEndian.Uint32(key[1:]))
	return Instant{seconds: seconds - keyEpoch, nanos: binary.BigEndian.Uint32(key[5:])}
}

// AmountKeySize is the length of the amount's sort key that starts key.
func AmountKeySize(key []byte) int {
	if key[0] == zeroKey {
		return 1
	}
	inverted, last := key[0]>>7-1, 1
	if point := key[0] ^ inverted; point == tinyKey || point == hugeKey {
		last += 4
	}
	for (key[last]^inverted)&1 != 0 {
		last++
	}
	return last + 1
}

// AmountFromKey gives back the amount whose sort key starts key, without trailing zeros, and that key's length.
func AmountFromKey(key []byte) (a Amount, size int) {
	if key[0] == zeroKey {
		return Amount{}, 1
	}
	var inverted byte
	if key[0] < zeroKey {
		inverted = 0xff
	}
	point, size := int(key[0]^inverted)-middleKey, 1
	if point < -keyReach || point > keyReach {
		point, size = int(int32(binary.BigEndian.Uint32(key[1:])^uint32(inverted)*0x01010101)), 5
	}
	digits := new(digitRoom)[:0]
	for more := true; more; size++ {
		pair := key[size] ^ inverted
		digits, more = append(digits, '0'+pair>>1/10, '0'+pair>>1%10), pair&1 != 0
	}
	if last := len(digits) - 1; digits[last] == '0' {
		digits = digits[:last]
	}
	return fromDigits(digits, len(digits)-point, inverted != 0), size
}
