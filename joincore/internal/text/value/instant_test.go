package value

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"

	"mrjoin/joincore/spec"
)

func instantOf(moment time.Time) Instant {
	return Instant{seconds: moment.Unix(), nanos: uint32(moment.Nanosecond())}
}

func TestInstants(t *testing.T) {
	for want, texts := range map[string][]string{
		"2025-01-31T00:00:00Z": {"2025-01-31", " 31.1.25\u00a0", "1/31/2025 12:00 AM", "January 31st, 2025", "2025年1月31日", "2025-01-30 19:00-05"},
		"2025-01-31T12:00:00Z": {"31 Jan 2025 12:00 pm"},
		"2025-01-31T13:05:00Z": {"2025-01-31T13:05", "2025-01-31t13:05z", "1/31/2025, 1:05\u202fPM", "1/31/2025 1:05p.m. UTC", "Fri, 31 Jan 2025 13:05:00 GMT",
			"2025-01-31 21:05+08:00", "2025-01-31 21:05:00 +0800", "2025-01-31 21:05+08", "2025-01-31 21:05 GMT+8", "2025-01-31 18:35 UTC+5:30",
			"2025-01-31 09:35-03:30", "2025-02-01 03:05+14:00", "2025-01-31 13:05:00 +0000 UTC", "2025-01-31 13:05:00.000"},
		"2024-02-29T23:59:59.25Z":        {"2024-02-29 23:59:59.25", "2024-02-29 23:59:59.250000000000"},
		"0000-01-01T00:00:00Z":           {"0000-01-01"},
		"9999-12-31T23:59:59.999999999Z": {"9999-12-31 23:59:59.999999999"},
	} {
		moment, err := time.Parse(time.RFC3339, want)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range texts {
			for _, order := range []spec.DateOrder{"", spec.DayFirst, spec.MonthFirst} {
				if got, outcome := ReadInstant([]byte(text), order); outcome != Read || got != instantOf(moment) {
					t.Errorf("%q under %q: got %v with outcome %d, want %s", text, order, got, outcome, want)
				}
			}
		}
	}
}

func TestOrderDecidesWhatReadsBothWays(t *testing.T) {
	for order, month := range map[spec.DateOrder]time.Month{spec.DayFirst: 2, spec.MonthFirst: 3} {
		want := time.Date(2025, month, 5-int(month), 9, 30, 0, 0, time.UTC)
		if got, outcome := ReadInstant([]byte("03/02/2025 9:30"), order); outcome != Read || got != instantOf(want) {
			t.Errorf("%q: got %v with outcome %d, want %v", order, got, outcome, want)
		}
	}
}

func TestWhatIsNoInstant(t *testing.T) {
	unreadable := []string{"soon", "12.5", "20250131", "13:05", "2025-02-29", "2025-04-31", "2025-01-00", "2025-13-01", "03/02/2025 25:00", "2025年1月31日13:05"}
	for _, clock := range []string{"later", "13", "13:5", "013:05", "24:00", "13:60", "13:05:60", "13:055", "13:05:", "13:05.5", "13:05:09.", "13:05:09.0000000001",
		"13:05 PM", "0:05 AM", "1:05 P", "1:05 AMT", "13:05 EST", "13:05 ZZ", "13:05+", "13:05+8", "13:05+080", "13:05+0860", "13:05+08:60",
		"13:05+14:01", "9:00-17:00", "13:05 +0800 UTC", "13:05Z+08"} {
		unreadable = append(unreadable, "2025-01-31 "+clock)
	}
	for want, texts := range map[Outcome][]string{Blank: {"", " \u3000"}, Unsettled: {"03/02/2025", "1.2.25 9:30"}, Unreadable: unreadable} {
		for _, text := range texts {
			if _, outcome := ReadInstant([]byte(text), ""); outcome != want {
				t.Errorf("%q: got outcome %d, want %d", text, outcome, want)
			}
		}
	}
}

func TestInstantsAgreeWithPackageTime(t *testing.T) {
	layouts := []string{time.RFC3339Nano, time.RFC1123Z, time.DateTime, time.DateOnly, "01/02/2006 3:04:05.000 PM -0700", "January 2, 2006, 15:04 -07"}
	random := rand.New(rand.NewPCG(3, 4))
	first, last := time.Date(0, 1, 2, 0, 0, 0, 0, time.UTC).Unix(), time.Date(9999, 12, 30, 0, 0, 0, 0, time.UTC).Unix()
	var before time.Time
	var seconds int64
	for i := range 30_000 {
		// Every other moment shares its second with the one before, so that fractions decide.
		if i%2 == 0 {
			seconds = first + random.Int64N(last-first)
		}
		layout, zone := layouts[random.IntN(len(layouts))], time.FixedZone("", (random.IntN(113)-56)*900)
		text := time.Unix(seconds, random.Int64N(1e9)).In(zone).Format(layout)
		want, err := time.Parse(layout, text)
		got, outcome := ReadInstant([]byte(text), spec.MonthFirst)
		if err != nil || outcome != Read || got != instantOf(want) {
			t.Fatalf("%q: got %v with outcome %d, want %v (%v)", text, got, outcome, want, err)
		}
		key, keyBefore := got.AppendSortKey(nil), instantOf(before).AppendSortKey(nil)
		if order := want.Compare(before); got.Compare(instantOf(before)) != order || bytes.Compare(key, keyBefore) != order || len(key) != 9 {
			t.Fatalf("%v and %v are out of order, with keys %x and %x", want, before, key, keyBefore)
		}
		before = want
	}
}
