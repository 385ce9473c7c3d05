package reasons

import (
	"encoding/json"
	"slices"
	"strings"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/step/join/sums"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Inquiry is all that a task needs to explain rows of one side. It holds their keys, and watches the other table go by.
type Inquiry struct {
	Side spec.Side
	// Columns are those of a row that Answer takes: the key's of each pass in turn.
	Columns []int
	Passes  []pass

	Other     []table.Input
	OtherPlan input.Plan
	OtherName string
}

// pass is one way in which the rows sought partners.
type pass struct {
	// Keys and Names have those of each side.
	Keys  [2]keys.Spec
	Names [2][]string
	Reach partner.Reach
	Match spec.Match
	// Limit is the greatest distance in words.
	Limit string `json:",omitempty"`
	// IsJudged says that a key may stand for another, by similarity or by a verdict.
	IsJudged bool `json:",omitempty"`
	// IsContested says that a left row which fits a right one may have taken another.
	IsContested bool              `json:",omitempty"`
	Doubts      []shuffle.Segment `json:",omitempty"`
}

// NewInquiry is for one side of a join that has run.
func NewInquiry(f *join.Finished, side spec.Side) *Inquiry {
	other := f.Tables[side.Other()]
	q := &Inquiry{Side: side, OtherPlan: other.Plan, OtherName: other.Label}
	var otherColumns []int
	for number, one := range f.Passes() {
		p := pass{Reach: one.Plan.Reach, Match: one.Plan.Match, IsJudged: one.Alike() != nil,
			Doubts: shuffle.ByPartition(len(spec.Sides), one.Doubts)[side]}
		p.IsContested = number > 0 || p.Match != spec.MatchAll || one.Options().Contains != spec.KeyPair{} && !p.Reach.EachKey
		p.Limit = (&report.Condition{Condition: one.Options().Condition(), Within: p.Reach.Within}).Limit()
		for _, of := range spec.Sides {
			p.Keys[of] = one.Tables[of].Key
			for _, column := range p.Keys[of].AllColumns() {
				p.Names[of] = append(p.Names[of], one.Tables[of].Named.Name(column))
			}
		}
		q.Passes = append(q.Passes, p)
		q.Columns = append(q.Columns, p.Keys[side].CellColumns()...)
		otherColumns = append(otherColumns, p.Keys[side.Other()].AllColumns()...)
	}
	for _, split := range other.Splits {
		if split.Read.Rows > 0 {
			q.Other = append(q.Other, other.ForKeys(split.Input, otherColumns...).Input)
		}
	}
	return q
}

// Reads implements task.Args.
func (q Inquiry) Reads() (blobs []string) {
	for _, in := range q.Other {
		blobs = append(blobs, in.Reads()...)
	}
	for _, p := range q.Passes {
		blobs = append(blobs, shuffle.BlobsOf(p.Doubts)...)
	}
	return blobs
}

// AppendCells appends some cells of a row, each with a comma after it.
func AppendCells(dst, buf []byte, row scan.Row, columns []int) []byte {
	for _, column := range columns {
		dst = append(append(dst, scan.CellAt(buf, int(row.Start), int(row.End), column)...), ',')
	}
	return dst
}

// lookout is a watch, and what makes the keys that it sees.
type lookout struct {
	*partner.Watch
	extractor *keys.Extractor
	held      [][]byte
	// equal is for the equal parts alone, of a key that also has a condition.
	equal *lookout
}

func newLookout(rule partner.Rule, own keys.Spec, rows [][]string) lookout {
	held := own.KeysOf(rows)
	return lookout{Watch: partner.NewWatch(rule, held), extractor: keys.NewExtractor(*rule.Key), held: held}
}

func (l *lookout) see(reader *scan.Reader) {
	var spans [scan.BatchSize]keys.Span
	size := len(reader.Buf)
	reader.Buf = l.extractor.Keys(reader.Buf, reader.Rows, spans[:])
	for _, span := range spans[:len(reader.Rows)] {
		l.See(reader.Buf[span.Start:span.End], func(noCells []byte) []byte { return noCells })
	}
	reader.Buf = reader.Buf[:size]
	if l.equal != nil {
		l.equal.see(reader)
	}
}

// Answer says why each of some rows has no partner.
func (q *Inquiry) Answer(env *task.Env, rows [][]string) ([]string, error) {
	var lookouts []lookout
	cells := make([][][]string, len(q.Passes))
	first := 0
	for i := range q.Passes {
		p := &q.Passes[i]
		own, other := p.Keys[q.Side], p.Keys[q.Side.Other()]
		equalCells := make([][]string, len(rows))
		for k, row := range rows {
			cells[i] = append(cells[i], row[first:first+len(p.Names[q.Side])])
			equalCells[k] = cells[i][k][:len(own.Columns)]
		}
		first += len(p.Names[q.Side])
		lookouts = append(lookouts, newLookout(p.rule(q.Side), own, cells[i]))
		if own.Tail != nil && len(own.Columns) > 0 {
			own.Tail = nil
			other.Tail = nil
			lookouts[len(lookouts)-1].equal = new(newLookout(partner.Rule{Key: &other}, own, equalCells))
		}
	}
	if err := q.watch(env, lookouts); err != nil {
		return nil, err
	}
	clauses := make([][]string, len(rows))
	for i := range q.Passes {
		p, whole := &q.Passes[i], lookouts[i]
		sights, doubts, rule := whole.Sights(), p.loadDoubts(env, whole.held), p.rule(q.Side)
		equalSights := sights
		if whole.equal != nil {
			equalSights = whole.equal.Sights()
		}
		for k, key := range whole.held {
			r := reasoner{pass: p, rule: rule, side: q.Side, other: q.OtherName, cells: cells[i][k], key: key,
				sight: &sights[k], hasEqual: equalSights[k].Fits > 0, doubt: doubts[string(key)]}
			if why := r.why(); !slices.Contains(clauses[k], why) {
				clauses[k] = append(clauses[k], why)
			}
		}
	}
	answers := make([]string, len(rows))
	for k := range answers {
		answers[k] = strings.Join(clauses[k], "; ")
	}
	return answers, nil
}

// rule is that by which one side's keys watch the other's. Right keys can tell only the nearest left value, and their equal parts.
func (p *pass) rule(side spec.Side) partner.Rule {
	seen := p.Keys[side.Other()].Clone()
	rule := partner.Rule{Key: &seen, Reach: p.Reach}
	if side == spec.Right {
		rule.Direction = map[spec.Direction]spec.Direction{spec.Before: spec.After, spec.After: spec.Before, spec.Either: spec.Either}[p.Reach.Direction]
		rule.SeesLeftRows = true
	}
	return rule
}

func (q *Inquiry) watch(env *task.Env, lookouts []lookout) error {
	for _, in := range q.Other {
		reader, err := q.OtherPlan.Open(env, in)
		if err != nil {
			return err
		}
		for reader.Next() {
			for _, l := range lookouts {
				l.see(reader.Reader)
			}
		}
		if err := reader.Err(); err != nil {
			return err
		}
	}
	return nil
}

// loadDoubts has those on some keys.
func (p *pass) loadDoubts(env *task.Env, held [][]byte) map[string]*sums.Doubt {
	if p.Doubts == nil {
		return nil
	}
	doubts := map[string]*sums.Doubt{}
	for _, key := range held {
		doubts[string(key)] = nil
	}
	var stream shuffle.Stream
	var record shuffle.Record
	for stream.Reset(env.Files, p.Doubts, env.Chunk); stream.Next(&record); {
		if _, isHeld := doubts[string(record.KeyIn(stream.Buf))]; isHeld {
			doubt := &sums.Doubt{}
			env.Fail(json.Unmarshal(record.ValueIn(stream.Buf), doubt))
			doubts[string(record.KeyIn(stream.Buf))] = doubt
		}
	}
	return doubts
}
