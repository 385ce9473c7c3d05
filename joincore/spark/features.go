package spark

import (
	"slices"
	"strings"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/unique"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// features says which of the script's #if sections a job needs. Each key rule is one, under its name.
type features map[string]bool

// implied lists the features that others need. One may build on those before it.
var implied = [][2]string{
	{"ranges", "between|overlaps"},
	{"condition", "nearest|ranges"},
	{"amount", "any-kind|tolerance"},
	{"instant", "any-kind"},
	{"by-value", "any-kind"},
	{"number", "by-value"},
	{"scales", "condition|ordering|sort|extremes"},
	{"values", "scales|arithmetic"},
	{"amounts", "amount|values|add"},
	{"instants", "instant|scales|add"},
	{"days", "date|instants"},
	{"survey", "amounts|days"},
	{"origins", "survey|by-value"},
	{"blank-keys", "survey"},
	{"value-keys", "amount|date|instant"},
	{"value-rules", "value-keys|number"},
	{"ignore-case", "sort|by-value"},
	{"ignore-accents", "sort"},
	{"stored", "chain|filter|totals|sort|unique|add|unpivot"},
	{"caches", "stored|ranges|reads-text"},
	{"sets-session", "days|passes|reducers|reads-parquet|writes-parquet"},
	{"reads-typed", "reads-jsonl|reads-parquet"},
	{"writes-typed", "writes-jsonl|writes-parquet"},
}

func (f features) hasAny(names string) bool {
	return slices.ContainsFunc(strings.Split(names, "|"), func(name string) bool { return f[name] })
}

func (f features) need(name string, isUsed bool) { f[name] = f[name] || isUsed }

func (j *job) features() features {
	o := j.settings
	shuffles := o.Strategy == spec.ReduceSide || o.Strategy == spec.Auto && o.Reducers > 0
	f := features{"broadcast": o.Strategy == spec.MapSide, "reducers": shuffles && o.Reducers > 0}
	hasBareNull := false
	for node := range j.root.All() {
		if node.Step == nil {
			continue
		}
		f[string(node.Step.Kind)] = true
		f.need("keep", node.Step.Type().ChangesColumns && node.Effect() == 0)
		f.need("blank-keys", len(node.Step.BlankKeys) > 0)
		f.addTotals(node.Step.Totals)
		switch planned := node.Planned.(type) {
		case *filter.Step:
			f.addTests(planned.Tests)
		case *unique.Step:
			f.addRules(planned.Key.Forms)
		case *join.Step:
			s := newJoining(node.Step, planned)
			f.need("auto", o.Strategy == spec.Auto && !shuffles && !s.options.How.KeepsUnmatched(spec.Right))
			f.addJoin(s)
			hasBareNull = hasBareNull || s.hasBareNull()
		}
	}
	f.need("keep", j.root.Columns.Margin > 0)
	f["chain"] = len(j.root.Joins()) > 1
	f["shuffle"] = !f.hasAny("broadcast|auto")
	typedTables := 0
	for _, in := range j.inputs {
		f.addReading(in)
		if in.format() != delimited {
			typedTables++
		}
	}
	// Only the real files tell which of their columns have a kind.
	hasKinds := typedTables > 0 || f["add"]
	f["by-value"] = typedTables > 1 || f["add"] && f["join"] || hasKinds && f.hasAny("totals|unique")
	f["any-kind"] = hasKinds && f.hasAny("compare|text-tests")
	f["writes-"+string(o.Format)] = true
	f["keeps-types"] = f["reads-parquet"] && f["writes-parquet"]
	f["bare-null"] = f["writes-jsonl"] && hasKinds && hasBareNull
	for _, feature := range implied {
		f.need(feature[0], f.hasAny(feature[1]))
	}
	f["made-types"] = f["add"] && f["writes-typed"]
	f["compared-amounts"] = f["compare"] && f["amount"]
	return f
}

func (f features) addReading(in input) {
	file := in.Files[0]
	f["reads-"+in.format()] = true
	if in.format() != delimited {
		return
	}
	f.need("spaced", file.SpaceAfter)
	f.need("no-quotes", in.reading().NoQuotes)
	f.need("titles", in.linesToSkip(file) > 0)
	f.need("margin", in.Margin > 0)
	f.need("headerless", !file.HasHeader)
	f.need("folder", len(in.Files) > 1)
	f.need("utf16", strings.HasPrefix(file.Encoding, "utf-16"))
	f.need("recoded", file.Encoding != "utf-8")
	f.need("lax-codec", isLax(file.Encoding))
	f.need("skip-bad", in.source.BadRows == spec.SkipBadRows)
}

func (f features) addJoin(s *joining) {
	o := s.options
	left := &s.Inputs[spec.Left]
	for number, pass := range o.Passes() {
		f[string(pass.Condition().Kind)] = true
		f.need("closest", o.Match == spec.MatchOnce && pass.Condition().Kind == spec.NearestValue)
		f.need("match-blank", pass.MatchBlank)
		f.addRules(s.Passes[number][spec.Left].Forms)
	}
	f.need("passes", len(o.Or) > 0)
	f.need("pick", s.picks())
	f.need("once", o.Match == spec.MatchOnce)
	f.need("compare", o.How == spec.Compare)
	f.need("pairs", len(s.Verdicts) > 0)
	f.need("combine", len(o.LeftCombine)+len(o.RightCombine) > 0)
	f.need("tolerance", o.Tolerance != "")
	f.need("expect", o.Expect != "")
	f.need("guard", s.mayExplode())
	f.need("status", o.Status != "")
	f.need("input-tests", len(o.LeftWhere)+len(o.RightWhere) > 0)
	f.addTests(slices.Concat(left.Where, s.Inputs[spec.Right].Where))
	f.addRules(left.Compared.Forms)
}

func (f features) addRules(forms []keys.Form) {
	for _, form := range forms {
		for _, rule := range form.Rules {
			name, _, _ := strings.Cut(string(rule), ":")
			f[name] = true
		}
	}
}

func (f features) addTests(tests filter.Filter) {
	for _, test := range tests {
		f.need("text-tests", test.Kind == report.Text)
		f.need("ordering", test.Kind != report.Text)
		f.need("ignore-case", test.Is == spec.Contains)
	}
}

func (f features) addTotals(totals []spec.Total) {
	for _, total := range totals {
		f.need("extremes", total.Op == spec.Min || total.Op == spec.Max)
		f.need("distinct", total.Op == spec.Distinct)
		f.need("arithmetic", total.Op != spec.Distinct && total.Op != spec.Count)
	}
}

// hasBareNull reports whether JSON could have the text for missing cells without quotes.
func (s *joining) hasBareNull() bool { return codec.IsLiteral([]byte(*s.options.Null)) }

// picks is false for semi and anti joins, which ask only whether there is a partner.
func (s *joining) picks() bool {
	return (s.options.Match == spec.MatchFirst || s.options.Match == spec.MatchLast) && !s.options.How.Filters()
}

// mayExplode is false with one side unique, as the result then has no more rows than the inputs.
func (s *joining) mayExplode() bool {
	o := s.options
	return o.Match == spec.MatchAll && !o.How.Filters() && o.Expect == "" && !o.AllowLarge
}
