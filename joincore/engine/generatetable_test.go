package engine_test

import (
	"fmt"
	"strings"
	"time"

	"mrjoin/joincore/spec"
)

// sourceTable is a random table of keys, amounts, instants and text, and the files that hold it.
type sourceTable struct {
	relation
	reading spec.Reading
	files   []string
}

// newSource takes variety for the number of its plain keys.
func (s *sample) newSource(maxRows, variety int) sourceTable {
	key := func() string {
		return pick(s, pick(s, oddKeys...), pick(s, "a", "b", "a b", ""), fmt.Sprint("k", s.IntN(variety)), fmt.Sprint("k", s.IntN(variety)))
	}
	makers := []struct {
		name string
		cell func() string
	}{
		{"key", key}, {"key2", key}, {"price", s.pointAmount}, {"preis", s.commaAmount}, {"when", s.instant},
		{"note", func() string {
			return pick(s, pick(s, oddText...), pick(s, "Zoe", "zoe", "Émile", "12", "2025-01-31"))
		}},
	}
	s.Shuffle(len(makers)-1, func(i, j int) { makers[i+1], makers[j+1] = makers[j+1], makers[i+1] })
	makers = makers[:pick(s, 1, 3, 4, 6, 6)]
	s.Shuffle(len(makers), func(i, j int) { makers[i], makers[j] = makers[j], makers[i] })

	t := relation{rows: make([][]string, pick(s, maxRows, maxRows, maxRows/2, maxRows/2, s.IntN(maxRows), s.IntN(maxRows), s.IntN(3)))}
	t.headerless = len(t.rows) > 0 && s.IntN(4) == 0
	for _, maker := range makers {
		t.names = append(t.names, maker.name)
	}
	for i := range t.rows {
		t.rows[i] = make([]string, len(makers))
		if s.IntN(15) == 0 {
			continue
		}
		for column, maker := range makers {
			t.rows[i][column] = maker.cell()
		}
	}
	if t.headerless {
		t = withoutNames(t)
	}
	s.options.Left = spec.Reading{Separator: pick(s, ",", ",", ";", "\t"), Skip: new(0), NoHeader: t.headerless}
	s.tables[spec.Left] = sampleTable{names: t.names, rows: t.rows}
	s.write(spec.Left)
	return sourceTable{t, s.options.Left, s.tables[spec.Left].files}
}

// withoutNames names the columns by position, and adds a full last one to show the width.
func withoutNames(t relation) relation {
	for i := range t.rows {
		t.rows[i] = append(t.rows[i], fmt.Sprint(i+1))
	}
	t.names = make([]string, len(t.rows[0]))
	for i := range t.names {
		t.names[i] = fmt.Sprint("column_", i+1)
	}
	return t
}

func (s *sample) digits(count int) string {
	var text strings.Builder
	for range count {
		text.WriteByte(byte('0' + s.IntN(10)))
	}
	return text.String()
}

// whole is mostly small, so that amounts tie, and at times about or past the end of an int64.
func (s *sample) whole() string {
	return pick(s, fmt.Sprint(s.IntN(6)), fmt.Sprint(s.IntN(6)), fmt.Sprint(s.IntN(1000)), fmt.Sprint(s.IntN(1000)),
		pick(s, "9223372036854775807", "9"+s.digits(17), "9"+s.digits(15), "1"+s.digits(30), "7"))
}

// fraction never has three digits, which could be thousands.
func (s *sample) fraction() string {
	return pick(s, "0", "00", "5", "50", s.digits(2), s.digits(pick(s, 1, 4, 20)))
}

func (s *sample) signed(amount string) string {
	return fmt.Sprintf(pick(s, "%s", "%s", "%s", "%s", " %s ", "-%s", "-%s", "(%s)", "%s-"), amount)
}

func (s *sample) pointAmount() string {
	return pick(s, pick(s, "", " "), s.signed(s.whole()), s.signed(s.whole()+"."+s.fraction()), s.signed(s.whole()+"."+s.fraction()),
		s.signed("$1,"+s.digits(3)+"."+s.digits(2)))
}

func (s *sample) commaAmount() string {
	return pick(s, "", s.signed(s.whole()), s.signed(s.whole()+","+s.fraction()), "1"+pick(s, ".", " ")+s.digits(3)+","+s.digits(1)+" €")
}

// instant has days past the 12th, which cannot be months.
func (s *sample) instant() string {
	if s.IntN(6) == 0 {
		return ""
	}
	at := time.Date(pick(s, 1969, 2025, 2025), time.Month(1+s.IntN(2)), 14+s.IntN(3), s.IntN(3)*11, s.IntN(2), 0, 0, time.UTC)
	layout := pick(s, instantLayouts...)
	if layout == time.RFC3339 {
		at = at.In(time.FixedZone("", pick(s, 0, 2, -11)*3600))
	}
	return at.Format(layout)
}
