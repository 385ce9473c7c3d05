package similar

import (
	"math"
	"strings"
	"testing"

	"mrjoin/internal/similartest"
)

func TestNamesInASmallTable(t *testing.T) {
	reference := keysOf("Acme Trading Limited", "Borealis Shipping GmbH", "Cedar & Pine Joinery", "Delta Foods North", "Delta Foods South",
		"Everest Outdoor Supplies", "北京华星科技有限公司", "上海远洋物流有限公司", "Studio 54 Design", "José Ángel Martínez", "Katherine Whitfield",
		"International Widget Machines", "Waterhouse Bakery", "Großmann Maschinenbau", "Henry VIII School", "Северная Звезда", "บริษัทสยามพาณิชย์",
		"Australia", "Slovenia", "Portugal")
	partners := [][2]string{
		{"ACME Trading Ltd.", "Acme Trading Limited"},
		{"Borealis Shiping GmbH", "Borealis Shipping GmbH"},
		{"Cedar and Pine Joinery", "Cedar & Pine Joinery"},
		{"北京华星科技公司", "北京华星科技有限公司"},
		{"MARTINEZ, Jose Angel", "José Ángel Martínez"},
		{"K. Whitfield", "Katherine Whitfield"},
		{"Intl Widget Machines Inc", "International Widget Machines"},
		{"Water House Bakery", "Waterhouse Bakery"},
		{"Grossmann Maschinenbau", "Großmann Maschinenbau"},
		{"Henry 8th School", "Henry VIII School"},
		{"The Everest Outdoor Supplies Group", "Everest Outdoor Supplies"},
		{"СЕВЕРНАЯ ЗВЗДА", "Северная Звезда"},
		{"บริษัทสยามพานิชย์", "บริษัทสยามพาณิชย์"},
		{"Portgual", "Portugal"},
		{"Austria", ""},
		{"Slovakia", ""},
		{"Delta Foods", ""},
		{"Zephyr Windmills", ""},
		{"Studio 55 Design", ""},
		{"Henry VII School", ""},
		{"Delta Foods West", ""},
		{"Kilimanjaro Outdoor Supplies", ""},
		{"深圳光明电子有限公司", ""},
		{"---", ""},
	}
	var queries []Key
	for _, pair := range partners {
		queries = append(queries, Key{pair[0]})
	}
	for i, a := range match(reference, queries) {
		taken := ""
		if a.chance >= DefaultConfidence {
			taken = a.key[0]
		}
		if taken != partners[i][1] {
			t.Errorf("%q has %v, want %q", partners[i][0], a, partners[i][1])
		}
	}
}

func TestEquallyGoodCandidatesGetAHalfAtMost(t *testing.T) {
	task := similartest.Companies(similartest.Shape{Seed: 21, Reference: 200, Queries: 200})
	answers := match(append(task.Reference, Key{"Quillfeather Press A1"}, Key{"Quillfeather Press A2"}), append(task.Queries, Key{"Quillfeather Press"}))
	if last := answers[len(answers)-1]; last.chance > 550 {
		t.Errorf("got %v", last)
	}
}

func TestPeople(t *testing.T) {
	for _, size := range []int{500, 5000} {
		task := similartest.People(similartest.Shape{Seed: 22, Reference: size, Queries: size * 2 / 3, Strangers: 1.0 / 3})
		var c counts
		if c.add(task, match(task.Reference, task.Queries), DefaultConfidence); c.f1() < 0.98 {
			t.Errorf("F1 is %.3f among %d people", c.f1(), size)
		}
	}
}

var subjects = map[string]func(similartest.Shape) similartest.Task{
	"companies": similartest.Companies, "plain names": similartest.PlainNames, "person names": similartest.PersonNames,
	"Chinese companies": similartest.ChineseCompanies, "companies in towns": similartest.CompaniesInTowns,
}

func TestHandTypedNames(t *testing.T) {
	for name, generate := range subjects {
		for _, size := range []struct{ jobs, rows int }{{1, 600}, {40, 5}} {
			var c counts
			for seed := range uint64(size.jobs) {
				task := generate(similartest.Shape{Seed: 5000 + seed, Reference: size.rows, Queries: size.rows, Strangers: 0.4})
				c.add(task, match(task.Reference, task.Queries), DefaultConfidence)
			}
			if c.precision() < 0.95 || c.recall() < 0.85 {
				t.Errorf("%s, %d rows: precision %.3f, recall %.3f", name, size.rows, c.precision(), c.recall())
			}
		}
	}
}

func TestUnrelatedTablesHardlyMatch(t *testing.T) {
	for name, generate := range subjects {
		task := generate(similartest.Shape{Seed: 23, Reference: 1000, Queries: 300, Strangers: 1})
		var c counts
		if c.add(task, match(task.Reference, task.Queries), DefaultConfidence); c.taken > 6 {
			t.Errorf("%s: %v of 300 strangers are taken", name, c.taken)
		}
	}
}

func TestChancesMeanWhatTheySay(t *testing.T) {
	var bands [5]struct{ pairs, claimed, right float64 }
	for _, generate := range subjects {
		task := generate(similartest.Shape{Seed: 24, Reference: 3000, Queries: 800, Strangers: 0.4})
		for i, a := range match(task.Reference, task.Queries) {
			band := &bands[a.chance/200]
			band.pairs, band.claimed, band.right = band.pairs+1, band.claimed+float64(a.chance)/1000, band.right+float64(oneIf(isRight(task, i, a)))
		}
	}
	for _, band := range bands {
		// Among names with slips alone, the scores in the middle err on the side of doubt.
		if noise := 1.5 * math.Sqrt(band.pairs); band.claimed > band.right+noise || band.claimed < band.right-noise-0.1*band.pairs {
			t.Errorf("%+v", band)
		}
	}
}

func TestOddKeys(t *testing.T) {
	long := strings.Repeat("lorem ipsum 7 & ", 100_000)
	for _, keys := range [][]Key{
		keysOf(long, strings.Repeat("x", 1<<20), strings.Repeat("字", 1000), strings.Repeat("ß", 999), strings.Repeat("&", 99), "\xff\xfe", "(((", "0", "000", "1st", "'", "🙂"),
		{{"", "a"}, {long, long}, {"a", ""}, {"-", "-"}},
		{strings.Fields(long)[:100], strings.Fields(long)[1:101]},
	} {
		for i, a := range match(keys, keys) {
			var f folded
			if f.load(keys[i]); len(f.words) > maxWords || (len(f.words) > 0) != (a.key != nil) {
				t.Errorf("key %d has %d words, and the answer %.40q", i, len(f.words), a.key)
			}
		}
	}
}
