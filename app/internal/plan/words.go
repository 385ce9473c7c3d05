package plan

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// kindsInWords says which rows each kind of join keeps.
var kindsInWords = map[spec.Kind]string{spec.LeftJoin: "all left rows", spec.InnerJoin: "only matches", spec.RightJoin: "all right rows",
	spec.FullJoin: "everything", spec.SemiJoin: "left rows that match", spec.AntiJoin: "left rows that don’t match", spec.Compare: "what changed"}

// Sentence says what the step does.
func (s *Step) Sentence() string {
	switch s.Kind {
	case spec.JoinStep:
		return s.Title() + ", " + s.Terms()
	case spec.TotalsStep:
		return totalsInWords(s.GroupBy, s.Totals)
	case spec.SortStep:
		return "Sort by " + lists.InWords(s.Sort, ", then by ", sortInWords)
	case spec.KeepStep:
		return s.columnsInWords()
	}
	return (&spec.Step{Kind: s.Kind, Options: s.Options}).Sentence()
}

// Title names a join's tables: "orders + customers".
func (s *Step) Title() string {
	if s.Before().LastJoin() != nil {
		return "Result + " + s.Right.Title()
	}
	return s.Branch.Title() + " + " + s.Right.Title()
}

// Terms says how a join matches: "where customer_id = id, all left rows".
func (s *Step) Terms() string {
	kind := kindsInWords[cmp.Or(s.How, spec.LeftJoin)]
	switch first := s.FirstPass(); {
	case s.Key.IsWholeRows:
		return "by whole rows, " + kind
	case s.HasPasses():
		return "in " + human.Number(len(s.Key.Passes)) + " passes, " + kind
	case len(first.Pairs) > 0:
		return "where " + lists.InWords(first.Pairs, " and ", first.termsOf) + ", " + kind
	}
	return kind
}

func (p *Pass) termsOf(pair key.Pair) string {
	return pair.Terms(p.join.KindOf(pair), p.Pairs, &p.Options)
}

// Sentence says how one of several passes matches, with its rules: "Pass 2: phone = tel by digits alone".
func (p *Pass) Sentence() string {
	return "Pass " + strconv.Itoa(p.Index+1) + ": " + lists.InWords(p.Pairs, " and ", func(pair key.Pair) string {
		if len(pair.Rules) == 0 {
			return p.termsOf(pair)
		}
		return p.termsOf(pair) + " " + key.RulesInWords(pair.Rules)
	})
}

// Of tells a choice of this pass from those of the join's others, if it has any: "In pass 2, compare keys as numbers".
func (p *Pass) Of(choice string) string {
	if !p.join.HasPasses() {
		return choice
	}
	return "In pass " + strconv.Itoa(p.Index+1) + ", " + strings.ToLower(choice[:1]) + choice[1:]
}

// Side is that on which the table is joined.
func (b *Branch) Side() spec.Side {
	if b.Join == nil {
		return spec.Left
	}
	return spec.Right
}

// Title is a short name for the table.
func (b *Branch) Title() string {
	switch table := b.Table; {
	case table != nil && table.Name != "":
		return cmp.Or(table.All.Sheet, human.Clip(table.Title(), 60))
	case b.Join != nil && b.Join.Before().LastJoin() != nil:
		return "a table"
	}
	return b.Side().String() + " table"
}

// filesInWords does not name a table of several files, as it may be called after the first of them.
func (b *Branch) filesInWords() string {
	if len(b.Table.Files) > 1 {
		return "all files of the " + b.Side().String() + " table"
	}
	return cmp.Or(b.Table.Name, "the "+b.Side().String()+" table")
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
		return "Compare keys " + key.RulesInWords(o.Keys)
	case "match":
		addsUp := func(pass spec.Options) bool { return pass.AddsUp != spec.KeyPair{} }
		if o.Match == spec.MatchOnce && slices.ContainsFunc(o.Passes(), addsUp) {
			return "Use each row in one pair or one sum"
		}
	case "confidence":
		if o.Duplicates != nil {
			return "Group rows from a score of " + string(o.Confidence)
		}
		return "Take similar keys from a score of " + string(o.Confidence)
	case "tolerance":
		return "Let amounts differ by up to " + string(o.Tolerance)
	case "blank-keys":
		return "Take " + human.List(o.BlankKeys) + " for a blank"
	case "left-combine":
		return "For the key, combine the left columns " + lists.InWords(o.LeftCombine, "; ", combinationInWords)
	case "right-combine":
		return "For the key, combine the right columns " + lists.InWords(o.RightCombine, "; ", combinationInWords)
	case "select":
		return selectionInWords(o.Select)
	case "rename":
		return (&spec.Step{Kind: spec.RenameStep, Options: *o}).Sentence()
	case "with-report":
		return "In a workbook, add the unmatched rows and a summary"
	case "reasons":
		return "Have the command say why each unmatched row has no partner"
	case "into-workbook":
		return "Write the added columns into a copy of the workbook"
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
	asFlags := lists.InWords(texts, " ", func(text string) string { return strings.Join(option.Words(text), " ") })
	return cmp.Or(choicesInWords[option.Name+" "+texts[0]], asFlags)
}

func combinationInWords(c spec.Combination) string {
	return human.List(c.Columns) + " into " + human.Quote(c.Name)
}

func selectionInWords(selectors []string) string {
	var brought []string
	for _, selector := range selectors[1:] {
		if side, ref, _ := spec.CutSide(selector); side == spec.Right && ref != "*" {
			brought = append(brought, ref)
		}
	}
	switch {
	case selectors[0] != allLeft || len(brought) < len(selectors)-1:
		return "Take only " + human.Clip(lists.InWords(selectors, ", ", selectorInWords), 300)
	case brought == nil:
		return "Bring no column"
	}
	return "Bring only " + SomeNames(brought)
}

func selectorInWords(selector string) string {
	side, ref, _ := spec.CutSide(selector)
	if ref == "*" {
		return "the " + side.String() + " table’s columns"
	}
	return side.String() + " " + human.Quote(ref)
}

func totalsInWords(groupBy []string, totals []spec.Total) string {
	figures := lists.InWords(totals, ", ", func(total spec.Total) string {
		switch total.Op {
		case spec.Count:
			return "the number of rows"
		case spec.Distinct:
			return "the number of different " + human.Quote(total.Column)
		}
		return "the " + string(total.Op) + " of " + human.Quote(total.Column)
	})
	groups := lists.InWords(groupBy, " and ", human.Quote)
	switch {
	case groups == "":
		return "Of all rows, give " + figures
	case figures == "":
		return "Give one row for each " + groups
	}
	return "For each " + groups + ", give " + figures
}

func sortInWords(by spec.SortKey) string {
	if by.Descending {
		return human.Quote(by.Column) + ", descending"
	}
	return human.Quote(by.Column)
}

// columnsInWords names the hidden columns or the kept ones, whichever are fewer.
func (s *Step) columnsInWords() string {
	if s.Drop != nil {
		return "Hide " + SomeNames(s.Drop)
	}
	if !s.IsInForce() && s.hiding.lost != nil {
		return "Hide " + SomeNames(s.hiding.lost)
	}
	if s.Out == nil || !s.IsInForce() {
		return "Show only " + SomeNames(s.Keep)
	}
	in, shown := s.In[spec.Left], s.After().Shown()
	isShown := make([]bool, len(in.Columns))
	for _, index := range shown {
		isShown[index] = true
	}
	hidden := lists.Only(Every(in), func(index int) bool { return !isShown[index] })
	switch {
	case len(hidden) == 0:
		return "Put the columns in the order " + SomeNames(s.InForce.Keep)
	case len(hidden) >= len(shown):
		return "Show only " + SomeNames(s.InForce.Keep)
	case !slices.IsSorted(shown):
		return "Hide " + SomeNames(RefsOf(in, hidden)) + ", and reorder the rest"
	}
	return "Hide " + SomeNames(RefsOf(in, hidden))
}

// SomeNames lists the first few, and counts the rest.
func SomeNames(names []string) string {
	const listed = 5
	if len(names) <= listed {
		return human.List(names)
	}
	return human.List(names[:listed-1]) + " and " + human.Number(len(names)-listed+1) + " more"
}
