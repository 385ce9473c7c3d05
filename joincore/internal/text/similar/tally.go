package similar

// Outcomes counts the kinds of partner and, last, having none.
const Outcomes = int(Kinds) + 1

// Presumed are the keys of each outcome that every job is thought to have besides its own,
// so that a job of five rows does not leap to conclusions.
var Presumed = [Outcomes]int{4, 2, 1, 3}

const (
	// A profile says of each outcome by how many bits, up to farBehind, its odds lie behind the best.
	profileBits = 4
	farBehind   = 1<<profileBits - 1
	// wholeKey stands for one key, where keys are divided between outcomes.
	wholeKey = 1 << 12
	// rounds stop the estimate before it drives a doubtful share to nothing.
	rounds = 30
)

// Tally gathers the evidence of a whole job. The zero value is empty.
type Tally struct {
	// Profiles counts the searched keys by their rounded odds. It has fewer than 15,000 entries, and mostly some hundreds.
	Profiles map[uint16]int64
	// Likely counts the keys with a likely partner, and Slips those of them that misspell or shorten it.
	Likely, Slips int64
	// Equal counts the keys that had an equal partner.
	Equal int64
}

// Add counts one searched key by its ratings, of which there may be none.
func (t *Tally) Add(ratings []Rating) {
	odds, best := [Outcomes]int{}, 0
	for kind := range Kinds {
		odds[kind] = -maxLogOdds
		if len(ratings) > 0 {
			odds[kind] = int(ratings[0].evidence.totals[kind])
		}
		best = max(best, odds[kind])
	}
	profile := 0
	for outcome, own := range odds {
		profile |= min((best-own+bit/2)/bit, farBehind) << (outcome * profileBits)
	}
	t.count(uint16(profile), 1)
	if len(ratings) > 0 && usual.weigh(ratings[0].evidence) > bit {
		t.Likely++
		t.Slips += int64(oneIf(ratings[0].evidence.hasSlip))
	}
}

func (t *Tally) count(profile uint16, keys int64) {
	if t.Profiles == nil {
		t.Profiles = map[uint16]int64{}
	}
	t.Profiles[profile] += keys
}

// Traits describe a whole job, in 256ths: the odds in bits of each kind of partner against none,
// the share of partners with slips, and the constant 1.
type Traits [Kinds + 2]int

// Traits sums up the tally.
func (t *Tally) Traits() (traits Traits) {
	const least, most, presumedLikely = -9 * bit, 4 * bit, 4
	keys := t.outcomes()
	for kind := range Kinds {
		traits[kind] = min(max(log2(keys[kind])-log2(keys[Kinds]), least), most)
	}
	traits[Kinds], traits[Kinds+1] = int(min(bit*t.Slips/(t.Likely+presumedLikely), bit*2/3)), bit
	return traits
}

// outcomes estimates how many keys have each outcome, by expectation maximisation: it divides every
// key between the outcomes by the present shares, and takes the sums as the next shares.
func (t *Tally) outcomes() [Outcomes]uint64 {
	var presumed [Outcomes]uint64
	for outcome, keys := range Presumed {
		presumed[outcome] = uint64(keys) * wholeKey
	}
	// Equal keys show that the tables belong together, but say little about the keys that are left.
	presumed[Respelt] += uint64(min(t.Equal, 2)) * wholeKey
	sums := presumed
	for range rounds {
		var all uint64
		for _, sum := range sums {
			all += sum
		}
		var shares [Outcomes]uint64
		for outcome, sum := range sums {
			shares[outcome] = sum<<16/all + 1
		}
		sums = presumed
		for profile, keys := range t.Profiles {
			for outcome, part := range divide(profile, shares) {
				sums[outcome] += part * uint64(keys)
			}
		}
	}
	return sums
}

// divide splits a wholeKey between the outcomes.
func divide(profile uint16, shares [Outcomes]uint64) (parts [Outcomes]uint64) {
	var all uint64
	for outcome, share := range shares {
		parts[outcome] = share << (farBehind - profile>>(outcome*profileBits)&farBehind)
		all += parts[outcome]
	}
	for outcome := range parts {
		parts[outcome] = parts[outcome] * wholeKey / all
	}
	return parts
}
