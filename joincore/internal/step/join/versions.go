package join

import (
	"encoding/binary"
	"errors"
	"hash/maphash"
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// errKeysRepeat ends a comparison that streams its old rows. It takes a sort to see all of one key's before any is paired.
var errKeysRepeat = errors.New("a compared key repeats")

// seeksSameRows reports whether, within a repeated key, the rows that are the same pair first.
func seeksSameRows(plan *match.Plan) bool {
	return plan.Comparison != nil && plan.Comparison.Names != nil && !plan.HasCondition()
}

// startAgain forgets the rows so far. They stay in the blob, but in no section of it.
func (r *reducer) startAgain() {
	out := r.joiner.Out
	out.Buf = out.Buf[:0]
	out.Rows = 0
	r.result.Framed = nil
	r.unmatched = [2]match.Bits{}
	r.joiner = match.NewJoiner(r.Plan, out, r.Unguarded)
}

// mostTried bounds the free new rows that one old row is held against. Only a tolerance or a currency makes it need more than one.
const mostTried = 256

// versions pairs off the old and the new rows of one key. The new ones are the join's group.
type versions struct {
	*sortedJoin
	olds group
	// paired marks rows of both sides by their places.
	paired match.Bits

	// sorter brings rows with equal compared cells together. alike has the new ones among
	// those, and passed the ones that it has given so far and that are still free, encoded.
	sorter *shuffle.Sorter
	alike  group
	passed [][]byte
	seed   maphash.Seed
	text   []byte
}

// newVersions takes three quarters of the memory of the join's group.
func newVersions(s *sortedJoin) *versions {
	s.group.budget /= 4
	files, name, budget := s.env.Files, s.env.Scratch, s.group.budget
	return &versions{sortedJoin: s, seed: maphash.MakeSeed(), sorter: shuffle.NewSorter(files, name+"cells", int64(budget)),
		olds: group{files: files, name: name + "olds", budget: budget}, alike: group{files: files, name: name + "alike", budget: budget}}
}

func (v *versions) isPaired(row match.Row) bool { return v.paired.Has(int64(row.Place())) }

func (v *versions) pair(old, current match.Row) {
	v.paired.Set(int64(old.Place()))
	v.paired.Set(int64(current.Place()))
	v.joiner.Pair(old, current, false)
	v.passOn(old)
}

func (v *versions) pairOff() {
	if v.olds.size > 1 || v.group.size > 1 {
		v.pairSame(true)
		if v.Plan.Comparison.Tolerance != "" {
			v.pairSame(false)
		}
	}
	v.olds.rewind(0)
	v.group.rewind(0)
	for v.nextFree(&v.olds) {
		if v.nextFree(&v.group) {
			v.pair(v.olds.row, v.group.row)
		} else {
			v.leaveAlone(v.olds.row)
		}
	}
	v.olds.clear()
}

func (v *versions) nextFree(rows *group) bool {
	for rows.next() {
		if !v.isPaired(rows.row) {
			return true
		}
	}
	return false
}

// pairSame gives each old row the first free new one that is the same, among those whose cells are equal with or without their numbers.
func (v *versions) pairSame(withNumbers bool) {
	v.sorter.Reset()
	v.sortFree(spec.Right, &v.group, withNumbers)
	v.sortFree(spec.Left, &v.olds, withNumbers)
	var latest uint64
	isRewound := false
	for record, buf := range v.sorter.Sorted() {
		if hash := binary.BigEndian.Uint64(record.KeyIn(buf)); hash != latest {
			latest = hash
			isRewound = false
			v.forgetAlike()
		}
		if record.Flags&shuffle.Right != 0 {
			v.alike.add(record, buf)
			continue
		}
		if !isRewound {
			v.alike.rewind(0)
			isRewound = true
		}
		v.seekSame(match.Row{Record: record, Buf: buf})
	}
	v.forgetAlike()
}

func (v *versions) forgetAlike() {
	v.alike.clear()
	v.passed = v.passed[:0]
}

// sortFree hands the sorter one side's free rows, each under a hash of its compared cells.
func (v *versions) sortFree(side spec.Side, rows *group, withNumbers bool) {
	const hashSize = 8
	for rows.rewind(0); v.nextFree(rows); {
		row := rows.row
		v.text = v.joiner.AppendCompared(v.text[:0], side, row, withNumbers)
		hash := maphash.Bytes(v.seed, v.text)
		v.text = word.Room(append(binary.BigEndian.AppendUint64(v.text[:0], hash), row.ValueIn(row.Buf)...), 0)
		record := shuffle.Whole(v.text, hashSize)
		record.Flags = row.Flags
		record.ID = row.ID
		record.SetPlace(row.Place())
		v.sorter.Add(&record, v.text)
	}
}

func (v *versions) seekSame(old match.Row) {
	for i, encoded := range v.passed {
		var record shuffle.Record
		record.Decode(encoded, 0)
		if current := (match.Row{Record: &record, Buf: encoded}); v.joiner.AreSame(old, current) {
			v.pair(old, current)
			v.passed = slices.Delete(v.passed, i, i+1)
			return
		}
	}
	for len(v.passed) < mostTried && v.alike.next() {
		current := v.alike.row
		if v.joiner.AreSame(old, current) {
			v.pair(old, current)
			return
		}
		v.passed = append(v.passed, current.Append(nil, current.Buf))
	}
}
