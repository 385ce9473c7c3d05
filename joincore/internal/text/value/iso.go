package value

import "mrjoin/joincore/internal/text/word"

// daysBefore counts the days of a common year before each month, and after the last.
var daysBefore = [13]int64{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365}

// ReadISO is the short way for 2025-01-31 and 2025-01-31T13:05:09, also with a space or a final Z.
// What it declines is for ReadInstant.
func ReadISO(text []byte) (Instant, bool) {
	const daySize, timedSize, daysTo1970 = 10, 19, 719_162
	var seconds int64
	if size := len(text); size != daySize {
		if size != timedSize && (size != timedSize+1 || text[timedSize] != 'Z') || text[daySize] != 'T' && text[daySize] != ' ' {
			return Instant{}, false
		}
		clock, ok := digitPairs(word.Load(text, daySize+1), ':')
		hour, minute, second := clock&0xff, clock>>24&0xff, clock>>48&0xff
		if !ok || hour > 23 || minute > 59 || second > 59 {
			return Instant{}, false
		}
		seconds = hour*3600 + minute*60 + second
	}
	date, ok := digitPairs(word.Load(text, 2), '-')
	year, month, day := int64(text[0]-'0')*1000+int64(text[1]-'0')*100+date&0xff, date>>24&0xff, date>>48&0xff
	if !ok || !isDigit(text[0]) || !isDigit(text[1]) || year == 0 || month < 1 || month > 12 || day < 1 || day > daysBefore[month]-daysBefore[month-1] {
		return Instant{}, false
	}
	// A year's own leap day counts from March on.
	leapYears := year - 1
	if month > 2 {
		leapYears = year
	}
	days := 365*(year-1) + leapYears/4 - leapYears/100 + leapYears/400 + daysBefore[month-1] + day - 1 - daysTo1970
	return Instant{seconds: days*secondsInDay + seconds}, true
}

// digitPairs reads the likes of 12:34:56, with the given mark. The pairs come out in bytes 0, 3 and 6.
func digitPairs(w uint64, mark byte) (pairs int64, ok bool) {
	const marks = 0x0000ff0000ff0000
	w ^= word.Ones*'0'&^marks | word.Ones*uint64(mark)&marks
	// A digit is now below 10, so adding 0x76 leaves its top bit clear.
	return int64(w*10 + w>>8), w&marks == 0 && (w|(w&^word.Tops+word.Ones*0x76))&word.Tops == 0
}
