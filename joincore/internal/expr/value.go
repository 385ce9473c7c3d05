package expr

import (
	"bytes"
	"time"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
)

// failed is the type of a value that could not be worked out.
const failed Type = 1 << 7

// Value is what a term gives for one row. Its Type is one alone, or 0 for a blank, and says which of the rest counts.
type Value struct {
	Type     Type
	amount   value.Amount
	currency value.Currency
	moment   time.Time
	isTrue   bool
	text     []byte
	failure  Failure
	// room is where its text is put together.
	room []byte
}

// Cause is why a formula has no value for a row.
type Cause int

// The causes. The last two are questions on a notation, which IFERROR does not answer.
const (
	NoAmount Cause = iota
	NoDate
	NoTruth
	ZeroDivisor
	TwoCurrencies
	TooLong
	OutOfRange
	UnsettledAmount
	UnsettledDate
)

// Failure is one in a row.
type Failure struct {
	Cause Cause
	// Term is the part that failed, and Text what it could not take.
	Term *Term
	Text []byte
}

// IsQuestion reports whether the formula could go on once a notation is settled.
func (f *Failure) IsQuestion() bool { return f.Cause >= UnsettledAmount }

// Failure is nil if there is a value.
func (v *Value) Failure() *Failure {
	if v.Type != failed {
		return nil
	}
	return &v.failure
}

func (v *Value) setBlank() { v.Type = 0 }

func (v *Value) setNumber(amount value.Amount) {
	v.Type = Number
	v.amount = amount
	v.currency = 0
}

func (v *Value) setWhole(n int) { v.setNumber(value.Whole(int64(n))) }

func (v *Value) setTruth(isTrue bool) {
	v.Type = Truth
	v.isTrue = isTrue
}

func (v *Value) setText(text []byte) {
	v.Type = Text
	v.text = text
	if len(text) == 0 {
		v.setBlank()
	}
}

func (v *Value) setDate(moment time.Time) {
	v.Type = Date
	v.moment = moment
	if !isSurelyInRange(moment) && (moment.Year() < 1 || moment.Year() > 9999) {
		v.fail(OutOfRange, nil)
	}
}

// isSurelyInRange spares most dates the working out of their year.
func isSurelyInRange(moment time.Time) bool {
	const year = 365 * secondsInDay
	return moment.Unix() > -1900*year && moment.Unix() < 8000*year
}

// fail leaves the term as it was set when the value was made.
func (v *Value) fail(cause Cause, text []byte) {
	v.Type = failed
	v.failure.Cause = cause
	v.failure.Text = text
}

// textOrNone is for a value that has been read as text.
func (v *Value) textOrNone() []byte {
	if v.Type == 0 {
		return nil
	}
	return v.text
}

func (v *Value) isBlank() bool {
	return v.Type == 0 || v.Type == Text && len(bytes.TrimSpace(v.text)) == 0
}

// Append appends the value as its cell has it, without quotes.
func (v *Value) Append(dst []byte) []byte {
	switch {
	case v.Type == Number:
		return v.amount.Append(dst)
	case v.Type == Text:
		return append(dst, v.text...)
	case v.Type == Date:
		return v.moment.AppendFormat(dst, layoutOf(v.moment))
	case v.Type == Truth && v.isTrue:
		return append(dst, "TRUE"...)
	case v.Type == Truth:
		return append(dst, "FALSE"...)
	}
	return dst
}

// AppendCell appends the value as a plain cell.
func (v *Value) AppendCell(dst []byte) []byte {
	switch v.Type {
	case Number:
		return v.amount.Append(dst)
	case Text:
		return scan.AppendCell(dst, v.text, ',')
	}
	return v.Append(dst)
}

func hasOffset(moment time.Time) bool { return moment.Location() != time.UTC }

func layoutOf(moment time.Time) string {
	const withTime = "2006-01-02 15:04:05.999999999"
	switch {
	case hasOffset(moment):
		return withTime + "-07:00"
	case moment.Unix()%secondsInDay != 0 || moment.Nanosecond() != 0:
		return withTime
	}
	return time.DateOnly
}
