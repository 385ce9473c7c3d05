package value_test

import (
	"testing"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// FuzzReadInstant holds instants to the date rule, whose evidence settles their columns.
func FuzzReadInstant(f *testing.F) {
	for _, text := range []string{"", "2025-01-31T13:05:09.25+08:00", "03/02/2025", "3.2.25, 1:05\u202fp.m. GMT-3:30", "Fri, 31-JAN-25 13:05 +0000 UTC",
		"2025年1月31日", "03/02/2025 25:00", "0000-01-01 0:00+14", "2024-02-29", "1900-03-01 23:59:59", "2025-12-31T00:00:00Z"} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var evidence keys.DateEvidence
		evidence.See(text)
		unordered, outcome := value.ReadInstant(text, "")
		dayFirst, ordered := value.ReadInstant(text, spec.DayFirst)
		monthFirst, _ := value.ReadInstant(text, spec.MonthFirst)
		// A leading space keeps a text from the short way.
		long, longOutcome := value.ReadInstant(append([]byte(" "), text...), "")
		switch {
		case long != unordered || longOutcome != outcome:
			t.Fatalf("%v with outcome %d, but %v with %d the long way", unordered, outcome, long, longOutcome)
		case value.InstantFromKey(dayFirst.AppendSortKey(nil)) != dayFirst:
			t.Fatalf("%v does not come back from its sort key", dayFirst)
		case ordered != value.Read:
			if outcome != ordered {
				t.Fatalf("outcome %d, but %d with an order", outcome, ordered)
			}
		case !evidence.Traits.Has(keys.Date) || (outcome == value.Unsettled) != (evidence.Unsettled != ""):
			t.Fatalf("outcome %d, but evidence %+v", outcome, evidence)
		case (outcome == value.Unsettled) != (dayFirst != monthFirst) || outcome == value.Read && unordered != dayFirst:
			t.Fatalf("%v with outcome %d, but %v day first and %v month first", unordered, outcome, dayFirst, monthFirst)
		}
	})
}
