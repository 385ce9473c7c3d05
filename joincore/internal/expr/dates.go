package expr

import (
	"time"

	"mrjoin/joincore/internal/text/value"
)

const secondsInDay = 24 * 60 * 60

func datePart(part func(time.Time) int) application {
	return unlessBlank(func(out *Value, args []*Value) { out.setWhole(part(args[0].moment)) })
}

// makeDate carries months and days over, so that the day 0 is the last of the month before.
func makeDate(out *Value, args []*Value) {
	out.setDate(time.Date(countAt(args, 0, 0), time.Month(countAt(args, 1, 0)), countAt(args, 2, 0), 0, 0, 0, 0, time.UTC))
}

// onItsClock is the moment as it is written, without its offset.
func onItsClock(moment time.Time) time.Time {
	_, offset := moment.Zone()
	return moment.UTC().Add(time.Duration(offset) * time.Second)
}

// onOneClock lets a moment with an offset count by its own clock against one that has none.
func onOneClock(a, b time.Time) (_, _ time.Time) {
	if hasOffset(a) == hasOffset(b) {
		return a, b
	}
	return onItsClock(a), onItsClock(b)
}

func compareMoments(a, b time.Time) int {
	a, b = onOneClock(a, b)
	return a.Compare(b)
}

func calendarDays(out *Value, args []*Value) {
	dayOf := func(v *Value) int64 { return onItsClock(v.moment).Truncate(24*time.Hour).Unix() / secondsInDay }
	out.setNumber(value.Whole(dayOf(args[0]) - dayOf(args[1])))
}

func daysBetween(out *Value, args []*Value) {
	end, start := onOneClock(args[0].moment, args[1].moment)
	out.setNumber(value.Whole(end.Unix() - start.Unix()).Mean(secondsInDay))
}

// addDays takes a fraction to the nearest second. A missing date stays missing.
func addDays(out *Value, args []*Value) {
	if args[0].Type == 0 {
		out.setBlank()
		return
	}
	days := args[1].numberOrZero()
	whole := days.Truncated()
	fraction := days.Minus(value.Whole(int64(whole)))
	seconds := fraction.Times(value.Whole(secondsInDay)).Round(0).Truncated()
	out.setDate(args[0].moment.AddDate(0, 0, int(whole)).Add(time.Duration(seconds) * time.Second))
}
