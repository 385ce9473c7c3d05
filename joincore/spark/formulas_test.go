package spark_test

import (
	"strings"
	"testing"

	"mrjoin/joincore/internal/expr/syntax"
	"mrjoin/joincore/spark"
	"mrjoin/joincore/spec"
)

func adding(formulas ...string) (options spec.Options) {
	for _, formula := range formulas {
		options.Add = append(options.Add, spec.Addition{Name: "b", Formula: formula})
	}
	return options
}

func TestTextInFormulasAndUnpivotingStaysALiteral(t *testing.T) {
	with := func(text string) string {
		formula := syntax.SpellColumn(text+"1") + " & " + syntax.SpellText(text+"2")
		d := describe(t, spec.Options{UnpivotExcept: []string{"id"}, Into: []string{text + "1", text + "3"},
			Add: []spec.Addition{{Name: text + "4", Formula: formula}}})
		d.Tables[0].Columns[0].Name = text + "5"
		return job(t, d)
	}
	for text, escaped := range map[string]string{
		`"""); exit() #\`:      `\"\"\"); exit() #\\`,
		"a\n#end\r\n#settings": `a\n#end\r\n#settings`,
		"${x} `y` {0} %s":      "${x} `y` {0} %s",
	} {
		if got, want := with(text), strings.ReplaceAll(with("harmless"), "harmless", escaped); got != want {
			t.Errorf("%q is not just the literal %s", text, escaped)
		}
	}
}

func TestFormulasBecomeTerms(t *testing.T) {
	for want, formulas := range map[string][]string{
		`Term("*", [Term("column", column="a"), Term("number", text="1.50")])`: {"a * 01.50"},
		`Term("LEN", [Term("column", column=3)])`:                              {"b", "LEN(b)"},
		`text="MM/dd HH:mm"`:                             {`TEXT(a, "mm/dd hh:mm")`},
		`text="[Kk\\x{212a}](?:[0-9]){2,}?[\\x{2e}]\\z"`: {`REGEXEXTRACT(a, "(?i)k\d{2,}?\.$")`},
	} {
		if script := job(t, describe(t, adding(formulas...))); !strings.Contains(script, want) {
			t.Errorf("the job for %q lacks %s", formulas, want)
		}
	}
}

func TestFormulasThatSparkWouldReadOtherwiseAreRefused(t *testing.T) {
	for formula, words := range map[string]string{
		`TEXT(a, "0.00;(0.00)")`:        "Spark job cannot follow this pattern",
		`TEXT(a, "h:mm AM/PM")`:         "Spark job cannot follow this pattern",
		`REGEXEXTRACT(a, "(x*|y)+")`:    "may be empty",
		"a" + strings.Repeat("+a", 100): "more than 64 operations",
	} {
		if _, err := spark.Job(describe(t, adding(formula))); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %v, want %s", formula, err, words)
		}
	}
}
