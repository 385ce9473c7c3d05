package formula_test

import (
	"strings"
	"testing"

	"mrjoin/joincore/formula"
	"mrjoin/joincore/internal/expr/syntax"
)

func TestANameIsCompletedAtTheCaret(t *testing.T) {
	columns := []string{"price list", "Price", "unit price", "Größe", "a]b"}
	for typed, want := range map[string]string{
		"2*pri|":          "2*[price list]| 2*Price| 2*[unit price]|",
		"price|+1":        "Price|+1 [price list]|+1 [unit price]|+1",
		"ro|":             "ROUND(|",
		"ro|(1)":          "ROUND(|1)",
		"[un|it]+[Price]": "[unit price]|+[Price]",
		"[un|+[Price]":    "[unit price]|+[Price]",
		"[a|":             "[a]]b]|",
		"grö|":            "Größe|",
		"Größe|":          "",
		`"pri|`:           "",
		`"x"&un|`:         `"x"&[unit price]|`,
		"12|":             "",
		"Price+|":         "",
	} {
		var got []string
		for _, s := range formula.Complete(strings.Replace(typed, "|", "", 1), strings.Index(typed, "|"), columns) {
			got = append(got, s.Formula[:s.Caret]+"|"+s.Formula[s.Caret:])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

func TestTheFunctionAtTheCaretIsShown(t *testing.T) {
	for typed, want := range map[string]string{"left(": "LEFT(text, count)", `IF(LEN(")")>(1`: "IF(test, then, else)", "ABS(1)": "", ")": ""} {
		if got := formula.UsageAt(typed, len(typed)); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

func TestCommonFormulasKeepUsersTextAsText(t *testing.T) {
	parts := formula.Parts{First: "a] + {b}", Second: "true", Count: 3, Mark: `")`}
	for _, common := range formula.Commons {
		text, name := common.With(parts)
		root, mistake := syntax.Parse(text)
		if mistake != nil || name == "" {
			t.Fatalf("%s gives %s as %q: %v", common.Label, text, name, mistake)
		}
		for column := range root.Columns() {
			if column.Text != parts.First && column.Text != parts.Second {
				t.Errorf("%s names the column %q", text, column.Text)
			}
		}
	}
}
