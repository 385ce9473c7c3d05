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

// watched is a few left keys, and the way in which they seek partners.
type watched struct {
	Rule  partner.Rule
	Lefts [][]byte
}

// watch reads the right table once, and returns a sight for each key of each list.
func watch(r *task.Runner, right *input.Table, lists []watched) ([][]partner.Sight, error) {
	shares := shareOut(right, r.Workers)
	results, calls := make([][][]partner.Sight, len(shares)), make([]*task.Call, len(shares))
	for i, stretches := range shares {
		calls[i] = watchOp.Call(task.Named(report.Check, "look for partners"), task.Scratch, watchArgs{rightShare{right.Plan, stretches}, lists}, &results[i])
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	for _, result := range results[1:] {
		for list, sights := range result {
			for i := range sights {
				results[0][list][i].Add(&sights[i])
			}
		}
	}
	return results[0], nil
}

type watchArgs struct {
	rightShare
	Lists []watched
}

var watchOp = task.Define("watch-keys", func(env *task.Env, args *watchArgs, result *[][]partner.Sight) error {
	var watches []*partner.Watch
	var extractors []*keys.Extractor
	for _, list := range args.Lists {
		watches, extractors = append(watches, partner.NewWatch(list.Rule, list.Lefts)), append(extractors, keys.NewExtractor(*list.Rule.Key))
	}
	var spans [scan.BatchSize]keys.Span
	err := args.eachBatch(env, func(reader *scan.Reader) {
		for list, w := range watches {
			size := len(reader.Buf)
			reader.Buf = extractors[list].Keys(reader.Buf, reader.Rows, spans[:])
			for i, row := range reader.Rows {
				w.See(reader.Buf[spans[i].Start:spans[i].End], func(dst []byte) []byte { return extractors[list].AppendCells(dst, reader.Buf, row) })
			}
			reader.Buf = reader.Buf[:size]
		}
	})
	for _, w := range watches {
		*result = append(*result, w.Sights())
	}
	return err
})

// tryByWatching is try for the few keys of a glance, which may seek their partners under a condition.
func (q *Question) tryByWatching(r *task.Runner, trials []Trial, missed [][]string) ([]partners, error) {
	lists := make([]watched, len(trials))
	for i := range trials {
		lists[i] = watched{partner.Rule{Key: &trials[i].Keys[spec.Right], Reach: trials[i].Reach}, trials[i].Keys[spec.Left].KeysOf(missed)}
	}
	sights, err := watch(r, q.Tables[spec.Right], lists)
	if err != nil {
		return nil, err
	}
	found := make([]partners, len(trials))
	for i, list := range lists {
		p := &found[i]
		p.Found = make([]byte, (len(missed)+7)/8)
		for sample, left := range list.Lefts {
			cells, ok := list.Rule.Partner(left, &sights[i][sample])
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
