package hint

import (
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// soughtKeys is a few left keys, and the rule by which they seek partners.
type soughtKeys struct {
	Rule  partner.Rule
	Lefts [][]byte
}

// lookUp reads the right table once, and returns the neighbourhood of each key of each list.
func lookUp(r *task.Runner, right *input.Table, lists []soughtKeys) ([][]partner.Neighbourhood, error) {
	shares := shareOut(right, r.Workers)
	results := make([][][]partner.Neighbourhood, len(shares))
	calls := make([]*task.Call, len(shares))
	for i, stretches := range shares {
		args := lookUpArgs{rightShare{right.Plan, stretches}, lists}
		calls[i] = lookUpOp.Call(task.Named(report.Check, "look for partners"), task.Scratch, args, &results[i])
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	for _, result := range results[1:] {
		for list, neighbourhoods := range result {
			for i := range neighbourhoods {
				results[0][list][i].Merge(&neighbourhoods[i])
			}
		}
	}
	return results[0], nil
}

type lookUpArgs struct {
	rightShare
	Lists []soughtKeys
}

var lookUpOp = task.Define("look-up-keys", func(env *task.Env, args *lookUpArgs, result *[][]partner.Neighbourhood) error {
	var lookups []*partner.ReverseLookup
	var extractors []*keys.Extractor
	for _, list := range args.Lists {
		lookups = append(lookups, partner.NewReverseLookup(list.Rule, list.Lefts))
		extractors = append(extractors, keys.NewExtractor(*list.Rule.Key))
	}
	var spans [scan.BatchSize]keys.Span
	err := args.eachBatch(env, func(reader *scan.Reader) {
		for list, lookup := range lookups {
			size := len(reader.Buf)
			reader.Buf = extractors[list].Keys(reader.Buf, reader.Rows, spans[:])
			for i, row := range reader.Rows {
				appendCells := func(dst []byte) []byte { return extractors[list].AppendCells(dst, reader.Buf, row) }
				lookup.Add(reader.Buf[spans[i].Start:spans[i].End], appendCells)
			}
			reader.Buf = reader.Buf[:size]
		}
	})
	for _, lookup := range lookups {
		*result = append(*result, lookup.Finish())
	}
	return err
})

// tryByReverseLookup does what try does, for a few left keys. Unlike try, it can seek their partners under a
// condition.
func (q *Question) tryByReverseLookup(r *task.Runner, trials []Trial, missed [][]string) ([]partners, error) {
	lists := make([]soughtKeys, len(trials))
	for i := range trials {
		lists[i] = soughtKeys{partner.Rule{Key: &trials[i].Keys[spec.Right], Reach: trials[i].Reach}, trials[i].Keys[spec.Left].KeysOf(missed)}
	}
	neighbourhoods, err := lookUp(r, q.Tables[spec.Right], lists)
	if err != nil {
		return nil, err
	}
	found := make([]partners, len(trials))
	for i, list := range lists {
		p := &found[i]
		p.Found = make([]byte, (len(missed)+7)/8)
		for sample, left := range list.Lefts {
			cells, ok := list.Rule.Partner(left, &neighbourhoods[i][sample])
			if !ok {
				continue
			}
			p.set(int32(sample))
			p.AltersFigure = p.AltersFigure || cells != nil && trials[i].dropsMarks() && trials[i].altersFigure(missed[sample], scan.Strings(cells))
			if cells != nil && len(p.Examples) < maxExamples && !foundByFewerRules(trials, found, i, int32(sample)) {
				p.Examples = append(p.Examples, report.Pair{Left: keys.ShowParts(missed[sample]), Right: list.Rule.Key.ShowCells(scan.Strings(cells))})
			}
		}
	}
	return found, nil
}

func foundByFewerRules(trials []Trial, found []partners, i int, sample int32) bool {
	for fewer := range i {
		if trials[i].includes(&trials[fewer]) && found[fewer].has(sample) {
			return true
		}
	}
	return false
}
