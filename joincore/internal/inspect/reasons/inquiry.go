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

// Inquiry is all that a task needs to explain rows of one side. The task holds their keys, and reads the other
// table once.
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

// lookup is a reverse lookup of the held keys, with the extractor that makes the other table's keys for it.
type lookup struct {
	*partner.ReverseLookup
	extractor *keys.Extractor
	held      [][]byte
	// equal looks up the equal parts alone, if the key also has a condition.
	equal *lookup
}

func newLookup(rule partner.Rule, own keys.Spec, rows [][]string) lookup {
	held := own.KeysOf(rows)
	return lookup{ReverseLookup: partner.NewReverseLookup(rule, held), extractor: keys.NewExtractor(*rule.Key), held: held}
}

func (l *lookup) addBatch(reader *scan.Reader) {
	var spans [scan.BatchSize]keys.Span
	size := len(reader.Buf)
	reader.Buf = l.extractor.Keys(reader.Buf, reader.Rows, spans[:])
	for _, span := range spans[:len(reader.Rows)] {
		l.Add(reader.Buf[span.Start:span.End], func(noCells []byte) []byte { return noCells })
	}
	reader.Buf = reader.Buf[:size]
	if l.equal != nil {
		l.equal.addBatch(reader)
	}
}

// Answer says why each of some rows has no partner.
func (q *Inquiry) Answer(env *task.Env, rows [][]string) ([]string, error) {
	var lookups []lookup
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
		lookups = append(lookups, newLookup(p.rule(q.Side), own, cells[i]))
		if own.Tail != nil && len(own.Columns) > 0 {
			own.Tail = nil
			other.Tail = nil
			lookups[len(lookups)-1].equal = new(newLookup(partner.Rule{Key: &other}, own, equalCells))
		}
	}
	if err := q.readOther(env, lookups); err != nil {
		return nil, err
	}
	clauses := make([][]string, len(rows))
	for i := range q.Passes {
		p := &q.Passes[i]
		whole := lookups[i]
		doubts := p.loadDoubts(env, whole.held)
		rule := p.rule(q.Side)
		neighbourhoods := whole.Finish()
		ofEqualParts := neighbourhoods
		if whole.equal != nil {
			ofEqualParts = whole.equal.Finish()
		}
		for k, key := range whole.held {
			r := reasoner{pass: p, rule: rule, side: q.Side, other: q.OtherName, cells: cells[i][k], key: key,
				neighbourhood: &neighbourhoods[k], hasEqual: ofEqualParts[k].Matches > 0, doubt: doubts[string(key)]}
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

// rule returns the rule by which one side's keys are looked up among the other's. For right keys, a lookup can
// tell only the nearest left value, and whether their equal parts occur.
func (p *pass) rule(side spec.Side) partner.Rule {
	seen := p.Keys[side.Other()].Clone()
	rule := partner.Rule{Key: &seen, Reach: p.Reach}
	if side == spec.Right {
		rule.Direction = map[spec.Direction]spec.Direction{spec.Before: spec.After, spec.After: spec.Before, spec.Either: spec.Either}[p.Reach.Direction]
		rule.StreamsLeftRows = true
	}
	return rule
}

func (q *Inquiry) readOther(env *task.Env, lookups []lookup) error {
	for _, in := range q.Other {
		reader, err := q.OtherPlan.Open(env, in)
		if err != nil {
			return err
		}
		for reader.Next() {
			for _, l := range lookups {
				l.addBatch(reader.Reader)
			}
		}
		if err := reader.Err(); err != nil {
			return err
		}
	}
	return nil
}

// loadDoubts returns, for each of the held keys, why its rows are in no sum.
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
