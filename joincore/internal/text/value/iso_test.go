package value

import (
	"fmt"
	"testing"
	"time"
)

func TestReadISOKnowsEveryDay(t *testing.T) {
	for year := 1; year <= 9999; year++ {
		for _, day := range []string{"00-01", "01-00", "01-31", "02-28", "02-29", "02-30", "03-01", "04-31", "12-31", "12-32", "13-01"} {
			text := fmt.Sprintf("%04d-%s", year, day)
			want, err := time.Parse(time.DateOnly, text)
			if got, ok := ReadISO([]byte(text)); ok != (err == nil) || ok && got != instantOf(want) {
				t.Fatalf("%s: got %v and %v, want %v (%v)", text, got, ok, want, err)
			}
		}
	}
}
