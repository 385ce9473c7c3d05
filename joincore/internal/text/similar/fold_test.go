package similar

import (
	"strings"
	"testing"
)

func TestFolding(t *testing.T) {
	var f folded
	for text, want := range map[string]string{
		"O'Brien & Søn, Limited": "obrien and son ltd",
		"Straße 007b":            "strasse 7 b",
		"21st Century (II)":      "21 century 2",
		"Paul V. Jones V":        "paul v jones 5",
		"ＡＢＣ第二医院":                "abc 第 2 医 院",
		"ΟΔΥΣΣΕΎΣ οδυσσεύς":      "οδυσσευσ οδυσσευσ",
		"٤٢ co\u00adop":          "42 coop",
		" -- ":                   "",
	} {
		f.load(Key{text})
		var words []string
		for i := range f.words {
			words = append(words, string(f.spell(&f.words[i])))
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%q folds to %q, want %q", text, got, want)
		}
	}
}

func TestTypos(t *testing.T) {
	for pair, want := range map[[2]string]int{
		{"shipping", "shiping"}: 1, {"form", "from"}: 1, {"north", "south"}: 2, {"kitten", "sitting"}: 3, {"same", "same"}: 0,
	} {
		if got := typos([]rune(pair[0]), []rune(pair[1]), 3); got != want {
			t.Errorf("%q: got %d, want %d", pair, got, want)
		}
	}
}
