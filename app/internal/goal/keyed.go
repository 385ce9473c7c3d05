package goal

import (
	"regexp"
	"strconv"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/formula"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

func lookUp(p *plan.Plan, samples []sample) Proposal {
	return onOneKey(p, samples, "", "Each row of your table gets the columns of the row that has its key in the lookup table.")
}

func findMissing(p *plan.Plan, samples []sample) Proposal {
	return onOneKey(p, samples, spec.AntiJoin, "The result has the rows of the full list whose key the other list lacks.")
}

// onOneKey takes the suggested key, unless that is in doubt and one table quotes the other's codes.
func onOneKey(p *plan.Plan, samples []sample, how spec.Kind, says string) Proposal {
	join := p.Joins()[0]
	on := join.InForce.On
	var left, right column
	if on != nil {
		left = samples[spec.Left].named(on[0].Left)
		right = samples[spec.Right].named(on[0].Right)
	}
	inDoubt := on == nil || join.Key.InDoubt || !left.tellsRowsApart() && !right.tellsRowsApart()
	if quoted := quotedCodes(samples); inDoubt && quoted != nil {
		return quoted.propose(join, how, says)
	}
	var rules []spec.Rule
	if gainsByIgnoringCase(left, right) {
		rules = []spec.Rule{spec.IgnoreCase}
		says += " Capitals and small letters count as the same."
	}
	if inDoubt {
		says += " No key is certain, so please check which columns should match."
	}
	return Proposal{Says: says, InDoubt: inDoubt, Edit: join.Choose(func(o *spec.Options) {
		o.How = how
		o.Keys = rules
	})}
}

// gainsByIgnoringCase reports whether more left keys would match, while no two right ones became one.
func gainsByIgnoringCase(left, right column) bool {
	exact, folded := setOf(right.filled()), setOf(lists.Map(right.filled(), strings.ToLower))
	gained := lists.Only(left.filled(), func(key string) bool { return !exact[key] && folded[strings.ToLower(key)] })
	return gained != nil && len(exact) == len(folded)
}

// quoting is a column whose texts hold the codes of the other table, as a payment's reference does an invoice's number.
type quoting struct {
	side        spec.Side
	text, codes string
	// pattern finds a code, and name is for the column that gets it.
	pattern, name string
	// rows counts those that quote a known code, and hasSeveral says that some quote more than one.
	rows       int
	hasSeveral bool
}

// quotedCodes is nil if no column quotes codes in a fifth of its rows.
func quotedCodes(samples []sample) (best *quoting) {
	for _, side := range spec.Sides {
		for _, codes := range lists.Only(samples[1-side], column.tellsRowsApart) {
			pattern := patternOf(codes)
			if pattern == "" {
				continue
			}
			for _, text := range samples[side] {
				q := &quoting{side: side, text: text.ref, codes: codes.ref, pattern: pattern, name: samples[side].freeName(codes.ref)}
				q.count(text, codes)
				if share(q.rows, len(text.cells)) >= 0.2 && (best == nil || q.rows > best.rows) {
					best = q
				}
			}
		}
	}
	return best
}

// patternOf is "" unless all codes are the same start and some digits, and too long to stand in a text by chance.
func patternOf(codes column) string {
	const leastLength = 5
	start := func(code string) string { return strings.TrimRight(code, "0123456789") }
	starts := lists.Distinct(lists.Map(codes.filled(), start))
	if len(starts) != 1 || len(codes.filled()[0]) < leastLength {
		return ""
	}
	if starts[0] == "" {
		return `\b[0-9]{` + strconv.Itoa(len(codes.filled()[0])) + `,}\b`
	}
	return "(?i)" + regexp.QuoteMeta(starts[0]) + "[0-9]+"
}

func (q *quoting) count(text, codes column) {
	known, finder := setOf(lists.Map(codes.filled(), strings.ToLower)), regexp.MustCompile(q.pattern)
	for _, cell := range text.cells {
		found := finder.FindAllString(strings.ToLower(cell), 2)
		if found != nil && found[0] != strings.ToLower(cell) && known[found[0]] {
			q.rows++
			q.hasSeveral = q.hasSeveral || len(found) > 1
		}
	}
}

func (q *quoting) propose(join *plan.Step, how spec.Kind, says string) Proposal {
	says += " The key is " + human.Quote(q.codes) + ", as it stands within " + human.Quote(q.text) + "."
	if q.hasSeveral {
		says += " Some rows name several there, and only the first counts, so please check those."
	}
	pair := spec.KeyPair{Left: q.codes, Right: q.name}
	if q.side == spec.Left {
		pair = spec.KeyPair{Left: q.name, Right: q.codes}
	}
	cut := spec.Addition{Name: q.name, Formula: "REGEXEXTRACT(" + formula.Column(q.text) + ", " + formula.Text(q.pattern) + ")"}
	return Proposal{Says: says, InDoubt: q.hasSeveral, Edit: func(d *document.Document) {
		d.Step(join.ID).Options = spec.Options{How: how, On: []spec.KeyPair{pair}, Keys: []spec.Rule{spec.IgnoreCase}}
		join.Input(q.side).Add(spec.AddStep, spec.Options{Add: []spec.Addition{cut}})(d)
	}}
}
