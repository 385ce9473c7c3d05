package workspace

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// KindsInWords says which rows each kind of join keeps.
var KindsInWords = map[spec.Kind]string{spec.LeftJoin: "all left rows", spec.InnerJoin: "only matches", spec.RightJoin: "all right rows",
	spec.FullJoin: "everything", spec.SemiJoin: "left rows that match", spec.AntiJoin: "left rows that don’t match", spec.Compare: "what changed"}

// Title names a join's tables: "orders + customers".
func (p *Plan) Title(number int) string {
	title := func(place int) string {
		table := p.Places[place]
		switch {
		case (table == nil || table.Name == "") && place < 2:
			return spec.Side(place).String() + " table"
		case table == nil || table.Name == "":
			return "a table"
		case table.All.Sheet != "":
			return table.All.Sheet
		}
		return human.Clip(table.Stem(), 60)
	}
	if number > 0 {
		return "… + " + title(number+1)
	}
	return title(0) + " + " + title(1)
}

func inWords[T any](items []T, between string, spell func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = spell(item)
	}
	return strings.Join(words, between)
}

func nameInWords(table *Table, place int) string {
	return cmp.Or(table.Name, "table "+strconv.Itoa(place+1))
}

// filesInWords does not name a table of several files, as it may be called after the first of them.
func filesInWords(table *Table, place int) string {
	if len(table.Files) < 2 {
		return nameInWords(table, place)
	}
	_, side := Locate(place)
	return "all files of the " + side.String() + " table"
}

func readingInWords(r spec.Reading, name string) string {
	var parts []string
	sayIf := func(chosen bool, words string) {
		if chosen {
			parts = append(parts, words)
		}
	}
	holder := cmp.Or(map[string]string{".zip": "file", ".json": "array"}[strings.ToLower(path.Ext(name))], "sheet")
	sayIf(r.Sheet != "", "from the "+holder+" "+human.Quote(r.Sheet))
	sayIf(r.Encoding != "", "as "+r.Encoding)
	sayIf(r.Separator != "", "split at "+human.Quote(strings.NewReplacer("\t", "tab", "\x01", "U+0001").Replace(r.Separator)))
	if r.Skip != nil {
		parts = append(parts, "from line "+strconv.Itoa(*r.Skip+1))
	}
	sayIf(r.NoHeader, "without a header")
	sayIf(r.HeaderRows > 0, "with "+human.Count(r.HeaderRows, "header row"))
	if r.SkipLast != nil {
		sayIf(*r.SkipLast == 0, "to its last line")
		sayIf(*r.SkipLast > 0, "without the last "+human.Count(*r.SkipLast, "line"))
	}
	sayIf(r.KeepTotals, "with its total rows")
	sayIf(r.FillDown != "", "with "+human.List(r.FillDown.Names())+" filled down")
	sayIf(r.FileColumn != "", "with each row’s file in "+human.Quote(r.FileColumn))
	sayIf(r.NoQuotes, "with quotes as text")
	sayIf(r.Escape != "", "with backslash escapes")
	sayIf(r.Decimal != "", "with a decimal "+string(r.Decimal))
	sayIf(r.DateOrder == spec.DayFirst, "day first")
	sayIf(r.DateOrder == spec.MonthFirst, "month first")
	return cmp.Or(strings.Join(parts, ", "), "as it is found")
}

// choicesInWords has the options of a few values, by name and value.
var choicesInWords = map[string]string{
	"match all": "Use every match", "match first": "Use only the first match", "match last": "Use only the last match",
	"match once":       "Pair rows off, one to one",
	"match-blank true": "Let blank keys match each other",
	"date-order dmy":   "Read unclear dates day first", "date-order mdy": "Read unclear dates month first",
	"decimal point": "Read unclear amounts with a decimal point", "decimal comma": "Read unclear amounts with a decimal comma",
	"expect m:1": "Stop if a right key repeats", "expect 1:m": "Stop if a left key repeats", "expect 1:1": "Stop if a key repeats",
	"order input": "Keep the left table’s order", "order key": "Order the rows by key",
	"allow-large true": "Go on however many rows repeated keys make",
	"strategy auto":    "Let mrjoin choose the strategy", "strategy map": "Join map-side", "strategy reduce": "Join reduce-side",
	"skew auto": "Spread hot keys where that helps", "skew spread": "Spread hot keys over the reducers", "skew keep": "Keep each hot key on one reducer",
}

func optionInWords(option *spec.Option, o *spec.Options) string {
	texts := option.Get(o)
	switch option.Name {
	case "keys":
		return "Compare keys " + RulesInWords(o.Keys)
	case "confidence":
		return "Take similar keys from a score of " + string(o.Confidence)
	case "blank-keys":
		return "Take " + human.List(o.BlankKeys) + " for a blank key"
	case "left-where":
		return "Join only the left rows where " + spec.TestsInWords(o.LeftWhere)
	case "right-where":
		return "Join only the right rows where " + spec.TestsInWords(o.RightWhere)
	case "left-combine":
		return "For the key, combine the left columns " + inWords(o.LeftCombine, "; ", combinationInWords)
	case "right-combine":
		return "For the key, combine the right columns " + inWords(o.RightCombine, "; ", combinationInWords)
	case "select":
		return "Take only " + human.Clip(inWords(o.Select, ", ", selectorInWords), 300)
	case "null":
		return "Fill missing cells with " + human.Quote(*o.Null)
	case "right-prefix":
		return "Put " + human.Quote(o.RightPrefix) + " before each right column’s name"
	case "status":
		return "Say in a column " + human.Quote(o.Status) + " which tables have each row"
	case "format":
		return "Have the command write " + string(o.Format)
	case "mappers":
		return "Run up to " + human.Count(o.Mappers, "task") + " at once"
	case "reducers":
		return "Shuffle to " + human.Count(o.Reducers, "reducer")
	case "split-size":
		return "Split the files every " + human.Size(o.SplitSize)
	case "memory":
		return "Keep to " + human.Size(o.Memory) + " of memory"
	}
	asFlags := inWords(texts, " ", func(text string) string { return strings.Join(option.Words(text), " ") })
	return cmp.Or(choicesInWords[option.Name+" "+texts[0]], asFlags)
}

func combinationInWords(c spec.Combination) string {
	return human.List(c.Columns) + " into " + human.Quote(c.Name)
}

func selectorInWords(selector string) string {
	side, ref, _ := spec.CutSide(selector)
	if ref == "*" {
		return "the " + side.String() + " table’s columns"
	}
	return side.String() + " " + human.Quote(ref)
}

func renamingInWords(r spec.Renaming) string {
	return "Rename " + human.Quote(r.From) + " to " + human.Quote(r.To)
}

func filterInWords(test spec.Test) string {
	return "Keep rows where " + spec.TestsInWords([]spec.Test{test})
}

func totalsInWords(groupBy []string, totals []spec.Total) string {
	figures := inWords(totals, ", ", func(total spec.Total) string {
		switch total.Op {
		case spec.Count:
			return "the number of rows"
		case spec.Distinct:
			return "the number of different " + human.Quote(total.Column)
		}
		return "the " + string(total.Op) + " of " + human.Quote(total.Column)
	})
	groups := inWords(groupBy, " and ", human.Quote)
	switch {
	case groups == "":
		return "Of all rows, give " + figures
	case figures == "":
		return "Give one row for each " + groups
	}
	return "For each " + groups + ", give " + figures
}

func sortInWords(key spec.SortKey, rank int) string {
	words := "Sort by " + human.Quote(key.Column)
	if rank > 0 {
		words = "Then by " + human.Quote(key.Column)
	}
	if key.Descending {
		words += ", descending"
	}
	return words
}

// columnsInWords names the hidden columns or the kept ones, whichever are fewer.
func columnsInWords(planned *PlannedJoin, chosen []string) string {
	if planned.Options.Keep == nil && planned.lost != nil {
		return "Hide " + someNames(planned.lost)
	}
	if planned.Final == nil || planned.Options.Keep == nil || planned.Fault != nil {
		return "Show only " + someNames(chosen)
	}
	shown := planned.Shown()
	isShown := make([]bool, len(planned.Final.Columns))
	for _, index := range shown {
		isShown[index] = true
	}
	hidden := only(every(planned.Final), func(index int) bool { return !isShown[index] })
	switch {
	case len(hidden) == 0:
		return "Put the columns in the order " + someNames(planned.Options.Keep)
	case len(hidden) >= len(shown):
		return "Show only " + someNames(planned.Options.Keep)
	case !slices.IsSorted(shown):
		return "Hide " + someNames(refsOf(planned.Final, hidden)) + ", and reorder the rest"
	}
	return "Hide " + someNames(refsOf(planned.Final, hidden))
}

func someNames(names []string) string {
	const listed = 5
	if len(names) <= listed {
		return human.List(names)
	}
	return human.List(names[:listed-1]) + " and " + human.Number(len(names)-listed+1) + " more"
}
