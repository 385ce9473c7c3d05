// Package sample picks a few telling keys of a join that has run, and traces a few rows of each.
//
// The join's tally and its bits lead to the keys. One reading of the tables counts their rows, and the join runs again with some of them traced.
package sample

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/inspect/follow"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// sampler is a sample in the making.
type sampler struct {
	*join.Finished
	runner *task.Runner
	told   *report.Step
	keys   []*chosenKey
}

type chosenKey struct {
	report.SampledKey
	// raw is the key as it is shuffled. Under a condition, only the rows of one side have it.
	raw  []byte
	side spec.Side
}

// Take returns the keys and their traced rows. named, unless it is nil, has the cells of a further key, as KeyNames lists them.
func Take(r *task.Runner, f *join.Finished, told *report.Step, named []string) ([]report.SampledKey, []report.Record, error) {
	s := &sampler{Finished: f, runner: r, told: told}
	chooseNamed := func() error { return s.chooseNamed(named) }
	for _, do := range []func() error{chooseNamed, s.chooseHeaviest, s.chooseRepeated, s.chooseMatched, s.chooseUnmatched, s.count} {
		if err := do(); err != nil {
			return nil, nil, err
		}
	}
	var sampled []report.SampledKey
	var rows []report.InputRow
	for _, key := range s.keys {
		if len(key.Traced) > 0 {
			sampled = append(sampled, key.SampledKey)
			rows = append(rows, key.Traced...)
		}
	}
	if rows == nil {
		return nil, nil, nil
	}
	rows, err := s.withPartners(sampled, rows)
	if err != nil {
		return nil, nil, err
	}
	records, err := follow.Records(r, f, rows)
	return sampled, records, err
}

// choose gives a key a role. row is the one that earns it, if the role is not that of all its rows.
func (s *sampler) choose(role report.KeyRole, side spec.Side, raw []byte, row *report.InputRow) {
	at := slices.IndexFunc(s.keys, func(key *chosenKey) bool { return bytes.Equal(key.raw, raw) && s.canHave(key, side) })
	if at < 0 {
		at = len(s.keys)
		shown := keys.Show(string(s.Tables[side].Key.Readable(raw)))
		s.keys = append(s.keys, &chosenKey{SampledKey: report.SampledKey{Key: shown}, raw: raw, side: side})
	}
	key := s.keys[at]
	key.Roles = append(key.Roles, role)
	if row != nil {
		key.Traced = withRow(key.Traced, *row)
	}
}

func (s *sampler) canHave(key *chosenKey, side spec.Side) bool {
	return !s.Plan.HasCondition() || key.side == side
}

func withRow(rows []report.InputRow, row report.InputRow) []report.InputRow {
	if slices.Contains(rows, row) {
		return rows
	}
	return append(rows, row)
}

func (s *sampler) chooseHeaviest() error {
	if len(s.Tally.Heavy) == 0 {
		return nil
	}
	return s.chooseTallied(report.HeaviestKey, s.Tally.Heavy[0].Key)
}

// chooseRepeated prefers a key that multiplies left rows, and one that is not also the heaviest.
func (s *sampler) chooseRepeated() error {
	t := &s.Tally
	repeated := slices.Concat([]report.KeyCount{t.MostPartners}, t.Heavy, []report.KeyCount{t.MostRepeated[spec.Right], t.MostRepeated[spec.Left]})
	repeated = slices.DeleteFunc(repeated, func(key report.KeyCount) bool { return key.Right < 2 && (key.Left < 2 || s.Plan.HasCondition()) })
	if len(repeated) == 0 {
		return nil
	}
	other := slices.IndexFunc(repeated, func(key report.KeyCount) bool { return len(t.Heavy) == 0 || key.Key != t.Heavy[0].Key })
	return s.chooseTallied(report.RepeatedKey, repeated[max(other, 0)].Key)
}

// chooseTallied takes a key as the tally has it. Under a condition, that is a right row's in readable form.
func (s *sampler) chooseTallied(role report.KeyRole, key string) error {
	if !s.Plan.HasCondition() {
		s.choose(role, spec.Left, []byte(key), nil)
		return nil
	}
	_, err := s.chooseFirst(role, spec.Right, seekArgs{Probes: []probe{{s.Tables[spec.Right].Key, []byte(key)}}})
	return err
}

func (s *sampler) chooseMatched() error {
	if s.told.Left.Matched == 0 {
		return nil
	}
	_, err := s.chooseFirst(report.MatchedKey, spec.Left, seekArgs{Avoid: s.taken()})
	return err
}

func (s *sampler) chooseUnmatched() error {
	for _, side := range spec.Sides {
		if s.told.Table(side).Unmatched > 0 {
			_, err := s.chooseFirst(report.UnmatchedKey, side, seekArgs{WantsUnmatched: true, Avoid: s.taken()})
			return err
		}
	}
	return nil
}

// taken lists the keys that would show nothing new, with the blank one.
func (s *sampler) taken() [][]byte {
	taken := [][]byte{{}}
	for _, key := range s.keys {
		taken = append(taken, key.raw)
	}
	return taken
}

// withPartners adds some partners of each key's rows, where an equal key does not tell which they are.
func (s *sampler) withPartners(sampled []report.SampledKey, rows []report.InputRow) ([]report.InputRow, error) {
	const mostPartners = 2
	if s.Plan.IsPlain() {
		return rows, nil
	}
	partners, err := follow.Partners(s.runner, s.Finished, rows)
	for _, key := range sampled {
		most := mostPartners
		for _, row := range key.Traced {
			for _, partner := range partners[row][:min(len(partners[row]), most)] {
				rows = withRow(rows, partner)
			}
			most = 1
		}
	}
	return rows, err
}
