package similar

// DefaultConfidence is the least chance worth taking, in thousandths.
const DefaultConfidence = 600

// The most that a candidate gets with a different number, or with what seems another name.
// A small table cannot show that what the two share is common.
const otherNumberChance, otherNameChance = 300, 550

// mostChance leaves certainty to equal keys and verdicts.
const mostChance = 999

// Calibration is what a whole job says about each of its keys.
type Calibration struct {
	// Priors are the odds of a partner of each kind against no partner, as logarithms in 256ths of a bit.
	Priors [Kinds]int
}

// usual orders candidates, which must be done before the job's own calibration is known.
var usual = Calibration{Priors: [Kinds]int{Respelt: 0, Extended: -bit / 2, Reworded: -bit}}

// Calibrate turns the traits of a job into its priors. They are not simply the estimated odds: between
// carefully kept lists a small difference often means another thing, and among many slips it seldom does.
func (n *Network) Calibrate(traits Traits) (c Calibration) {
	for kind, weights := range n.Priors {
		for i, weight := range weights {
			c.Priors[kind] += int(weight) * traits[i]
		}
		c.Priors[kind] /= Unit
	}
	return c
}

func (c Calibration) weigh(e evidence) int { return int(e.odds) + c.Priors[e.kind] }

func (e evidence) ceiling() int {
	switch {
	case e.isOtherNumber:
		return otherNumberChance
	case e.isOtherName:
		return otherNameChance
	}
	return mostChance
}

// Chances divides one query's chance between its ratings and the case that none is right. None is above the one before.
func (c Calibration) Chances(ratings []Rating) []Choice {
	if len(ratings) == 0 {
		return nil
	}
	all := 0
	for kind, total := range ratings[0].evidence.totals {
		all = logSum(all, int(total)+c.Priors[kind])
	}
	choices := make([]Choice, len(ratings))
	ceiling := mostChance
	for i, r := range ratings {
		ceiling = min(ceiling, r.evidence.ceiling(), c.shareOf(r.evidence, all))
		choices[i] = Choice{Row: r.Row, Chance: ceiling}
	}
	return choices
}

// chancesApart sets each rating only against the case that it is wrong, as several may be right.
func (c Calibration) chancesApart(ratings []Rating) []Choice {
	choices := make([]Choice, len(ratings))
	for i, r := range ratings {
		choices[i] = newChoice(r.Row, c.shareOf(r.evidence, logSum(0, c.weigh(r.evidence))), r.evidence.ceiling())
	}
	return bestFirst(choices)
}

// shareOf is in thousandths of all, which is a logarithm.
func (c Calibration) shareOf(e evidence, all int) int {
	return int(1000 * exp2(min(c.weigh(e)-all, 0)) / certain)
}
