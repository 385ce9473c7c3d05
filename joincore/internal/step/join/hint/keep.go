package hint

import (
	"regexp"
	"slices"

	"mrjoin/internal/few"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// effect is what a trial in the place of the join's key could do to the pairs that the join has made.
type effect int

const (
	keepsPairs effect = iota
	mayMovePairs
	// misreads says that it finds keys in texts that plainly name others, so that its new pairs are in doubt too.
	misreads
)

// neighbouringNumbers run together once marks and spaces are dropped, as in "INV-104, 5 boxes".
var neighbouringNumbers = regexp.MustCompile(`\d[^\pL\d]+\d`)

// offer returns a trial's near miss, as a further pass if it might otherwise undo a pair or add to a matched row's.
// It is nil where no way is safe.
func (q *Question) offer(r *task.Runner, t *Trial, found partners, sampled int64) ([]report.NearMiss, error) {
	miss := q.nearMiss(t, found, sampled)
	effect, err := q.effectOf(r, t)
	if err != nil || effect == misreads {
		return nil, err
	}
	if effect == keepsPairs {
		return []report.NearMiss{miss}, nil
	}
	return q.asPass(miss, &t.options), nil
}

// asPass keeps a near miss to the unmatched rows. It is nil for a join that can have no further pass.
func (q *Question) asPass(miss report.NearMiss, options *spec.Options) []report.NearMiss {
	pass := spec.NewPass("Match the rest that way", options)
	for _, change := range miss.Remedy.Changes {
		if !spec.IsForPass(fault.Remedy{Changes: []fault.Change{change}}) {
			pass.Changes = append(pass.Changes, change)
		}
	}
	withPass := *q.Options
	if withPass.Apply(pass) != nil {
		return nil
	}
	if _, err := withPass.Resolved(); err != nil {
		return nil
	}
	miss.Remedy = pass
	miss.IsPass = true
	return []report.NearMiss{miss}
}

func (q *Question) effectOf(r *task.Runner, t *Trial) (effect, error) {
	switch {
	case q.Report.Left.Matched == 0:
		return keepsPairs, nil
	case t.condition != nil:
		return q.effectOfCondition(t), nil
	case q.Options.Condition().Kind == spec.InText:
		return q.effectOnTexts(r, t)
	case q.mayPartEqualKeys(t):
		return mayMovePairs, nil
	}
	return q.effectOfMerging(r, t)
}

// effectOfCondition knows that a value is its own nearest, starts its range, and is the longest key that it contains.
func (q *Question) effectOfCondition(t *Trial) effect {
	tail := t.Keys[spec.Right].Tail
	part := slices.Index(q.Tables[spec.Right].Key.Columns, tail.Columns[0])
	if q.pairsOff() || part < 0 || t.Moves != nil || q.Tables[spec.Left].Key.Forms[part].Rules != nil || q.Options.MatchBlank {
		return mayMovePairs
	}
	return keepsPairs
}

// mayPartEqualKeys reports whether two keys that are equal now could differ under a trial's rules.
func (q *Question) mayPartEqualKeys(t *Trial) bool {
	for part, old := range q.Tables[spec.Left].Key.Forms {
		left, right := &t.Keys[spec.Left].Forms[part], &t.Keys[spec.Right].Forms[part]
		if slices.Equal(old.Rules, left.Rules) {
			continue
		}
		isCut := slices.ContainsFunc(old.Rules, func(rule spec.Rule) bool { return rule.Characters() > 0 })
		readsAnew := slices.ContainsFunc(keys.ValueRules, func(rule spec.Rule) bool { return old.Has(rule) != left.Has(rule) })
		readsApart := left.Contradicts(&right.Notation) || left.Compact != right.Compact || left.Twin != 0 || right.Twin != 0
		switch {
		case isCut, old.Has(keys.ValueRules...) && (readsAnew || left.Has(spec.Digits)):
			return true
		case readsAnew && (readsApart || old.Has(spec.IgnorePunctuation, spec.Digits)):
			return true
		}
	}
	return false
}

// effectOfMerging looks for right keys that a trial makes one, or blank. Where rows are paired off, left ones would compete too.
func (q *Question) effectOfMerging(r *task.Runner, t *Trial) (effect, error) {
	sides := []spec.Side{spec.Right}
	if q.pairsOff() {
		sides = append(sides, spec.Left)
	}
	for _, side := range sides {
		old, loosened := q.Tables[side].Key, t.Keys[side]
		old.Tail = nil
		loosened.Tail = nil
		found, err := findVariety(r, q.Tables[side], q.Report.Table(side).Rows, loosened, old)
		// A join that only picks left rows minds no further partner. But a search that ended early may have missed a key that turns blank.
		mindsMerging := q.pairsOff() || !q.Options.How.Filters()
		if err != nil || found.Emptied || !found.isNone() && (mindsMerging || t.dropsMarks() || q.Options.BlankKeys != nil) {
			return mayMovePairs, err
		}
	}
	return keepsPairs, nil
}

// effectOnTexts counts the keys in the first left texts, with and without a trial's rules. That proves nothing of a longer table.
func (q *Question) effectOnTexts(r *task.Runner, t *Trial) (effect, error) {
	left := q.Tables[spec.Left]
	rows, err := Head(r, left)
	if err != nil {
		return mayMovePairs, err
	}
	for i, row := range rows {
		rows[i] = few.Pick(row, left.Key.CellColumns())
	}
	without := soughtKeys{partner.Rule{Key: &q.Tables[spec.Right].Key}, left.Key.KeysOf(rows)}
	with := soughtKeys{partner.Rule{Key: &t.Keys[spec.Right]}, t.Keys[spec.Left].KeysOf(rows)}
	neighbourhoods, err := lookUp(r, q.Tables[spec.Right], []soughtKeys{without, with})
	if err != nil {
		return mayMovePairs, err
	}
	found := keepsPairs
	if q.pairsOff() || len(rows) == headRows || int64(len(rows)) != q.Report.Left.Rows {
		found = mayMovePairs
	}
	for i, was := range neighbourhoods[0] {
		switch now := &neighbourhoods[1][i]; {
		case was.Matches == 0:
		case now.Matches > was.Matches && t.dropsMarks() && neighbouringNumbers.MatchString(rows[i][len(rows[i])-1]):
			return misreads, nil
		case was.Matches > 1 || now.Matches != 1:
			found = mayMovePairs
		}
	}
	return found, nil
}
