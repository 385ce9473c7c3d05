package value

import "mrjoin/joincore/internal/text/word"

// daysBefore counts the days of a common year before each month, and after the last.
var daysBefore = [13]uint64{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365}

const isoDaySize, isoTimedSize = len("2025-01-31"), len("2025-01-31T13:05:09")

// ReadISO is the short way for 2025-01-31 and 2025-01-31T13:05:09, also with a space or a final Z.
// What it declines is for ReadInstant.
func ReadISO(text []byte) (Instant, bool) {
	const daysTo1970 = 719_162
	var seconds uint64
	if size := len(text); size != isoDaySize {
		if size != isoTimedSize && (size != isoTimedSize+1 || word.Byte(text, isoTimedSize) != 'Z') {
			return Instant{}, false
		}
		clock, ok := digitPairs(word.Load(text, isoDaySize+1), ':')
		hour, minute, second := clock&0xff, clock>>24&0xff, clock>>48&0xff
		if gap := word.Byte(text, isoDaySize); !ok || gap != 'T' && gap != ' ' || hour > 23 || minute > 59 || second > 59 {
			return Instant{}, false
		}
		seconds = hour*3600 + minute*60 + second
	}
	date, ok := digitPairs(word.Load(text, 2), '-')
	thousands, hundreds := uint64(word.Byte(text, 0))-'0', uint64(word.Byte(text, 1))-'0'
	year, month, day := thousands*1000+hundreds*100+date&0xff, date>>24&0xff, date>>48&0xff
	if !ok || thousands > 9 || hundreds > 9 || year == 0 || month-1 > 11 {
		return Instant{}, false
	}
	if day-1 >= daysBefore[month]-daysBefore[month-1] && (month != 2 || day != 29 || leapDays(year) == leapDays(year-1)) {
		return Instant{}, false
	}
	// A year's own leap day counts from March on. The sign of a difference stands in for a branch, which would be mispredicted.
	days := 365*(year-1) + leapDays(year-(month-3)>>63) + daysBefore[month-1] + day - 1
	return Instant{seconds: int64((days-daysTo1970)*secondsInDay + seconds)}, true
}

// leapDays counts those up to the end of a year of four digits.
func leapDays(year uint64) uint64 {
	centuries := year * 5243 >> 19 // This divides by 100, which is slow in wasm.
	return year/4 - centuries + centuries/4
}

// digitPairs reads the likes of 12:34:56, with the given mark. The pairs come out in bytes 0, 3 and 6.
func digitPairs(w uint64, mark byte) (pairs uint64, ok bool) {
	const marks = 0x0000ff0000ff0000
	w ^= word.Ones*'0'&^marks | word.Ones*uint64(mark)&marks
	// A digit is now below 10, so adding 0x76 leaves its top bit clear.
	return w*10 + w>>8, w&marks == 0 && (w|(w&^word.Tops+word.Ones*0x76))&word.Tops == 0
}

// Unix counts the whole seconds since 1970.
func (t Instant) Unix() int64 { return t.seconds }
