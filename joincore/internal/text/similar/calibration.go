package similar

// DefaultConfidence is the least chance worth taking, in thousandths.
const DefaultConfidence = 600

// The most that a candidate gets with a different number, or with what seems another name.
// A small table cannot show that what the two share is common.
const otherNumberChance, otherNameChance = 300, 550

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

func (c Calibration) weigh(e Evidence) int { return int(e.odds) + c.Priors[e.kind] }

// Chances gives, for each rating of one query, the chance in thousandths that it is the partner.
// They lie from 0 to 999, and none is above the one before.
func (c Calibration) Chances(ratings []Rating) []int {
	chances, ceiling := make([]int, len(ratings)), 999
	for i, r := range ratings {
		all := 0
		for kind, total := range r.Evidence.totals {
			all = logSum(all, int(total)+c.Priors[kind])
		}
		if r.Evidence.isOtherNumber {
			ceiling = min(ceiling, otherNumberChance)
		}
		if r.Evidence.isOtherName {
			ceiling = min(ceiling, otherNameChance)
		}
		ceiling = min(ceiling, int(1000*exp2(min(c.weigh(r.Evidence)-all, 0))/certain))
		chances[i] = ceiling
	}
	return chances
}
