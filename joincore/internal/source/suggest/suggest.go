// Package suggest ranks pairs of columns as keys, from a sample of each table.
// It weighs their names, whether they tell rows apart, and how many more values
// they share than chance would give.
package suggest

import (
	"cmp"
	"math"
	"slices"

	"mrjoin/internal/few"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// pair is a left column l and a right column r.
type pair struct {
	report.Candidate
	l, r int
	// names is their likeness.
	names float64
	// ownKeys says that both are called "id" or the like, as columns are that merely number the rows.
	ownKeys bool
	// contained is the share of the column with fewer values that the other has too.
	// covered is the same share of the column with more values.
	contained, covered float64
	// byChance says that chance would give as many shared values.
	byChance bool
}

// Rank returns the few best pairs, best first.
func Rank(left, right *Sample) []report.Candidate {
	pairs := judgeAll(left, right)
	byScore := func(a, b pair) int { return cmp.Compare(b.Score, a.Score) }
	few.Sort(pairs, byScore)
	if len(pairs) > 0 {
		weighRivals(pairs)
		few.Sort(pairs, byScore)
	}
	var best []report.Candidate
	for _, p := range pairs[:min(len(pairs), 5)] {
		p.Pair = spec.KeyPair{Left: left.Ref(p.l), Right: right.Ref(p.r)}
		best = append(best, p.Candidate)
	}
	return best
}

func judgeAll(left, right *Sample) []pair {
	for _, c := range slices.Concat(left.columns, right.columns) {
		slices.Sort(c.wholes)
	}
	holders := map[string][]int{}
	for r, c := range right.columns {
		for value := range c.values {
			holders[value] = append(holders[value], r)
		}
	}
	names := namings(left, right)
	copies := holdsCopies(&names)
	var pairs []pair
	for l, c := range left.columns {
		shared := make([]int, len(right.columns))
		for value := range c.values {
			for _, r := range holders[value] {
				shared[r]++
			}
		}
		for r := range right.columns {
			p := pair{l: l, r: r, names: likeness(&names, l, r)}
			p.ownKeys = names[0].columns[l] == names[1].columns[r] && slices.Contains(keyWords, names[0].columns[l])
			p.judge(left, right, shared[r])
			if copies && p.names == sameName {
				p.Score *= 0.4
			}
			if p.Score >= 0.02 {
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func (p *pair) judge(left, right *Sample, shared int) {
	a, b := &left.columns[p.l], &right.columns[p.r]
	p.Overlap = share(shared, len(a.values))
	p.SameName = p.names >= sameName
	p.contained = share(shared, min(len(a.values), len(b.values)))
	if p.names == reference || p.names == namedReference {
		p.contained = share(shared, min(a.inReachOf(b), b.inReachOf(a)))
	}
	p.covered = share(shared, max(len(a.values), len(b.values)))
	values := (2*p.contained + p.covered) / 3
	values *= 0.4 + 0.6*values // A fuller overlap counts for more than its share.

	// What chance gives, and two standard deviations more, is no evidence.
	chance := sharedByChance(a, b)
	beyondChance := max(1-(chance+2*math.Sqrt(chance))/float64(max(shared, 1)), 0)
	p.byChance = beyondChance < 0.5 && shared > 0
	if p.SameName {
		values *= max(beyondChance, 0.7) // The values at least agree with the names.
	} else {
		values *= max(beyondChance, 0.2)
	}
	// A key tells rows apart, on one side at least.
	distinct := max(share(len(a.values), left.rows), share(len(b.values), right.rows))
	if left.rows == 0 || right.rows == 0 {
		distinct = 1
	}
	p.Score = (values + 0.6*p.names) * (0.3 + 0.7*distinct)

	switch {
	case (a.isMeasure() || b.isMeasure()) && p.names <= sameName:
		p.Score *= 0.2
		p.Doubt = "they look like measurements"
	case p.names == reference && p.contained < 0.5:
		p.Score *= 0.5
		p.Doubt = "they share few values"
	case p.names == namedReference && shared == 0 && left.rows > 0 && right.rows > 0:
		p.Doubt = "they share few values"
	case distinct < 0.5 && p.names <= sameName:
		p.Doubt = "their values repeat in both tables"
	case p.SameName:
	case p.byChance:
		p.Doubt = "such small numbers overlap by chance"
	case 2*a.dates > len(a.values) && p.contained < 0.9:
		p.Doubt = "any dates of one period overlap"
	}
}

// weighRivals moves the other pairs close to the best one, if they could as well be meant, and away from it, if they cannot.
func weighRivals(pairs []pair) {
	best := pairs[0]
	for i := 1; i < len(pairs); i++ {
		p := &pairs[i]
		sharesColumn := p.l == best.l || p.r == best.r
		switch {
		case sharesColumn && p.ownKeys && best.names == namedReference && best.contained >= 0.5:
			p.Score *= 0.7
		case p.Doubt != "" || p.contained < 0.75*best.contained:
		case sharesColumn && best.ownKeys && p.names == reference && best.covered >= 0.9 && p.covered < 0.3:
			// Both tables have just the same ids, and "dept_id" reaches few of them: it refers to a third table.
			p.Score = min(p.Score, 0.8*best.Score)
		case sharesColumn && best.ownKeys && p.names >= reference:
			// "customer_id" is more likely to link the tables than the numbers of their rows are.
			p.Score = 1.05 * best.Score
		case p.r == best.r && p.names >= best.names-overlapping:
			// An origin and a destination both are airports.
			p.Score = max(p.Score, 0.95*best.Score)
		case !p.SameName && p.Score >= 0.7 && (best.ownKeys && best.byChance || best.names == sameName && p.contained > best.contained+0.2):
			// The best pair has its names for it, but this one has the values.
			p.Score = max(p.Score, 0.9*best.Score)
		}
	}
}
