// Package value reads cells as amounts and instants, exactly. White space
// around a cell is ignored. Where the meaning of a text would be a guess, the
// text is unreadable.
//
// # Amounts
//
// An amount is a number as people write it: $1,200.50, 1.200,5 € and 1 200.5
// are equal, and so are (12.00), 12- and -12. It remembers its number of
// decimal places, and never passes through floating point.
//
// The decimal mark is a point or a comma. The digits before it may be left out
// (.5), and so may those after a point (12.). A dash in place of the fraction,
// as in 12,- or 12.-, means a whole amount and is no sign.
//
// The whole part may be grouped by one kind of separator: commas, points,
// spaces (also no-break and thin ones) or apostrophes. The first group has one
// to three digits and no leading zero, and the others have three. Commas may
// also group in the Indian way, as in 1,20,000.
//
// A text reads both ways if its only separator is a point or a comma that could
// as well be grouping, as in 1,200 and 1.200. The caller's mark decides such a
// text and no other: 12,5 and 0,200 and 1.200.000 read their own way whatever
// the mark is. [AmountEvidence] finds the mark of a column.
//
// There may be one sign, before or after the number and on either side of the
// currency. It is a plus, a hyphen, a minus sign, or parentheses for a negative
// amount. The currency is a Unicode currency symbol, a name from a short list
// (USD, kr, R$, 円), or one of each, as in $5 USD. [ReadMoney] tells it. The
// symbols for fractions of a unit, such as ¢, are unreadable.
//
// A closing DR or S makes an amount negative, and CR or H positive, as on a
// bank's statement. A percentage is its hundredth: 12% is 0.12.
//
// Full-width digits and punctuation count as their ASCII forms. A number
// without grouping may have an exponent from -400 to 400, as in 1.5E+3. A number
// of more than 1,000 digits is unreadable, so that no cell takes quadratic time.
//
// # Instants
//
// An instant is a day with an optional time of day. No time is midnight, and no
// zone is UTC. Two texts are equal if they name the same moment, whatever their
// zones.
//
// A day is three fields after an optional weekday: 2025-01-31, 31.1.25, January
// 31st, 2025, 31 de enero de 2025 or 2025年1月31日. Years of two digits mean 1969 to
// 2068. The caller's order decides only a day that reads both ways, such as 03/02/2025.
//
// The time follows a T, a space or a comma. It has hours and minutes, and then
// optionally seconds, their fraction after a point, AM or PM, and a zone. The
// zone is Z, UTC, GMT, or an offset of at most 14 hours: +08:00, +0800, +08 or
// GMT+8. Other zone names, 24:00, leap seconds and fractions finer than a
// nanosecond are unreadable.
//
// # Times and addresses
//
// A [Scale] also puts times of day, durations and IP addresses in their order.
package value

// Outcome says what came of reading a cell. Only Read comes with a value.
type Outcome int

// The outcomes.
const (
	Read Outcome = iota
	// Blank is a cell with nothing but white space.
	Blank
	Unreadable
	// Unsettled is a cell that reads both ways, where no mark or order was given.
	Unsettled
)
