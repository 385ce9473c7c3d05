package keys

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

func keyOf(s Spec, cells ...string) string {
	for column := range cells {
		s.Columns = append(s.Columns, column)
	}
	row, found := scan.AppendRow(nil, cells), make([]Span, 1)
	// A word that is read at the row's end reaches into the next row.
	buf := NewExtractor(s).Keys(word.Room(append(row, "\né"...), 0), []scan.Row{{End: uint32(len(row))}}, found)
	return string(buf[found[0].Start:found[0].End])
}

func TestRules(t *testing.T) {
	for _, c := range []struct {
		rules []spec.Rule
		// Keys are equal within a group, and differ between groups.
		groups [][]string
	}{
		{nil, [][]string{{"a", " a\t", "\u00a0a\u3000"}, {"A"}, {"é", "e\u0301"}, {"한", "\u1112\u1161\u11ab"}, {"й", "и\u0306"}, {"7"}, {"007"}, {"a b"}, {"a  b"}, {`a,"b"`, ` a,"b" `}}},
		{[]spec.Rule{spec.Exact}, [][]string{{"a"}, {" a"}, {"a "}, {"é"}, {"e\u0301"}, {" "}}},
		{[]spec.Rule{spec.IgnoreCase}, [][]string{{"Straße", "STRASSE", "strasse"}, {"ΟΔΟΣ", "οδος", "οδοσ"}, {"É", "e\u0301"}, {"e"}, {"K", "k", "\u212a"}, {"Ꭰ", "ꭰ"}, {"Ᏸ", "ᏸ"}, {"@"}, {"`"}}},
		{[]spec.Rule{spec.CollapseSpace}, [][]string{{"a b", "a \t b", " a\u00a0b", "a\nb"}, {"ab"}}},
		{[]spec.Rule{spec.Number}, [][]string{{"7", "007", "7.0", "7e0", "７", "+7.", "0.7E1", "700e-2"}, {"0", "-0.00", "0e5"}, {"-7", "−7"}, {"70"}, {".5", "0.50"},
			{"9007199254740993"}, {"9007199254740992"}, {"1e400", "10e399"}, {"1e-400"}, {"7a"}, {"07a"}, {"."}, {"-"}, {"1e"}, {"1,000"}, {"1000"}}},
		{[]spec.Rule{spec.Date}, [][]string{{"2025-01-31", "31/01/2025", "1/31/2025", "31.1.25", "2025/1/31", "31 Jan 2025", "January 31st, 2025",
			"Fri, 31-JAN-25", "2025-01-31T13:05:09Z", "1/31/2025 1:05 PM", "2025年1月31日"}, {"1999-01-31", "31/1/99"}, {"2025-02-30"}, {"2025-03-02"}, {"2025-01-31 later"}}},
		{[]spec.Rule{spec.IgnoreCase, spec.CollapseSpace, spec.Number, spec.Date}, [][]string{{"New  York", "new york"}, {"01", "1.0"}, {"13.1.2025", "2025-01-13"}}},
	} {
		seen := map[string]string{"": "a blank"}
		for _, group := range c.groups {
			want := keyOf(Spec{Forms: []Form{{Rules: c.rules}}}, group[0])
			if other, taken := seen[want]; taken {
				t.Errorf("%v: %q equals %q", c.rules, group[0], other)
			}
			seen[want] = group[0]
			for _, text := range group {
				if got := keyOf(Spec{Forms: []Form{{Rules: c.rules}}}, text); got != want {
					t.Errorf("%v: %q gives %q, but %q gives %q", c.rules, text, got, group[0], want)
				}
			}
		}
	}
}

func TestNormalFormsAgreeWithTheLibrary(t *testing.T) {
	letters := []rune("aeAß\u0301\u0323\u0308\u0345\u0344éΩ\u2126\u212bǖṩ한\u1112\u1161\u11abｶ\u3099か\u0958\u0f73\u0b47\u0b3e北\uf900\U0001d15e")
	random := rand.New(rand.NewPCG(1, 4))
	plain, folding := NewNormalizer(nil), NewNormalizer([]spec.Rule{spec.IgnoreCase})
	for range 50_000 {
		var text []byte
		for range 1 + random.IntN(8) {
			text = utf8.AppendRune(text, letters[random.IntN(len(letters))])
		}
		if got, want := plain.Append(nil, text), norm.NFC.Bytes(text); !bytes.Equal(got, want) {
			t.Fatalf("%+q gives %+q, want %+q", text, got, want)
		}
		if got, want := folding.Append(nil, text), norm.NFC.Bytes(cases.Fold().Bytes(norm.NFD.Bytes(text))); !bytes.Equal(got, want) {
			t.Fatalf("%+q folds to %+q, want %+q", text, got, want)
		}
	}
}

func TestKeysTakenInPlaceAreNormal(t *testing.T) {
	plain := NewNormalizer(nil)
	for r := rune(0x80); r <= 0xffff; r++ {
		for _, text := range []string{string(r), "e" + string(r), string(r) + "e"} {
			if got, want := keyOf(Spec{}, text), string(plain.Append(nil, []byte(text))); got != want {
				t.Fatalf("%+q gives %+q, want %+q", text, got, want)
			}
		}
	}
}

func TestPartsNeverRunTogether(t *testing.T) {
	seen := map[string][]string{}
	parts := []string{"", "a", "ab", "b", ",", "\x00", "a\x00", "\x00b", "\x01", "\x01\x01", "\x02"}
	for _, a := range parts {
		for _, b := range parts {
			key := keyOf(Spec{MatchBlank: true}, a, b)
			if seen[key] != nil || Show(key) != a+" + "+b {
				t.Errorf("%q and %q give %q, as %q do", a, b, key, seen[key])
			}
			seen[key] = []string{a, b}
			if blank := keyOf(Spec{}, a, b) == ""; blank != (a == "" || b == "") {
				t.Errorf("%q and %q: blank is %v", a, b, blank)
			}
		}
	}
}

func TestHadoopHash(t *testing.T) {
	for key, want := range map[string]int32{"jd": 4347, "tb": 4655, "elong": 125232384, "tengxun": 315374022, "xxx": 148951,
		"北京": 4230951, "é": -1017, "Beijing": -1114679939, "": 1} {
		if got := HadoopHash([]byte(key)); got != want {
			t.Errorf("%q: got %d, want %d", key, got, want)
		}
		if got, want := Reducer([]byte(key), 7), int(want&0x7fffffff)%7; got != want {
			t.Errorf("%q: reducer %d, want %d", key, got, want)
		}
	}
}

func TestIsDamaged(t *testing.T) {
	for text, want := range map[string]bool{"1.23457E+17": true, "1,23457E+17": true, "4E+15": true, "1.2e+11": true,
		"1.5E+03": false, "1.23456789012E+11": false, "A1E+17": false, "12E+17": false, "1E+1x": false, "": false} {
		if IsDamaged([]byte(text)) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
