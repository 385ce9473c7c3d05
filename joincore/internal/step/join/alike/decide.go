package alike

import (
	"encoding/binary"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/similar"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// decide gives each query its alias, if it gets one, and sorts the proposals.
func (f *finder) decide(rated [][]shuffle.Segment, calibration similar.Calibration) error {
	least := f.Options.Confidence.Least(DefaultConfidence)
	f.Report.Confidence = float64(least) / float64(spec.Certain)
	share := f.Report.SoughtKeys/int64(f.Workers) + 1
	shares := batches(slices.Concat(rated...), func(_, records int64) bool { return records <= share })
	results, calls := make([]decideResult, len(shares)), make([]*task.Call, len(shares))
	for i, segments := range shares {
		args := decideArgs{f.shared, segments, calibration, least, len(f.Aliases)}
		calls[i] = decideOp.Call(task.Numbered(report.Prepare, "score pairs", fault.NoTable, i), task.Scratch, args, &results[i])
	}
	if err := f.Run(calls...); err != nil || len(calls) == 0 {
		return err
	}
	var proposals []shuffle.Segment
	for _, result := range results {
		for _, segment := range result.Aliases {
			f.Aliases[segment.Partition] = append(f.Aliases[segment.Partition], segment)
		}
		told, counts := &f.Report, result.Counts
		told.Keys, told.Rows, told.UnsureKeys = told.Keys+counts.Keys, told.Rows+counts.Rows, told.UnsureKeys+counts.UnsureKeys
		told.ConfirmedKeys, told.ConfirmedRows = told.ConfirmedKeys+counts.ConfirmedKeys, told.ConfirmedRows+counts.ConfirmedRows
		proposals = append(proposals, result.Proposals...)
	}
	var sorted table.Collector
	_, _, err := sorting.WriteInOrder(f.Runner, report.Prepare, "sort pairs", [][]shuffle.Segment{proposals}, &sorted)
	f.proposals = sorted.Parts
	return err
}

type decideArgs struct {
	Shared      shared
	Rated       []shuffle.Segment
	Calibration similar.Calibration
	Least       spec.Chance
	LeftSplits  int
}

func (a decideArgs) Reads() []string { return append(shuffle.BlobsOf(a.Rated), a.Shared.Verdicts) }

type decideResult struct {
	// Aliases are partitioned by left split.
	Aliases, Proposals []shuffle.Segment
	Counts             report.Similar
}

var decideOp = task.Define("decide-pairs", func(env *task.Env, args *decideArgs, result *decideResult) error {
	book, err := args.Shared.book(env)
	if err != nil {
		return err
	}
	limit := sorting.BufferSize(env.Memory)
	aliases, proposals := newOutput(env, env.Kept+"aliases", args.LeftSplits, limit), newOutput(env, env.Out, 1, limit)
	for key, value := range records(env, args.Rated) {
		p, splits, partnerKeys := args.propose(value)
		// The most rows come first, and then the order is the file's.
		order := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, ^uint64(p.Rows)), uint64(p.Row))
		proposals.start(string(order))
		proposals.buf = appendProposal(proposals.buf, &p)
		proposals.send(0)

		forms := keys.SplitParts(string(key), args.Shared.parts())
		book.Mark(&p, forms)
		taken, chance := args.choose(&p, book.targetOf(forms) != nil, &result.Counts)
		for i := 0; taken >= 0 && i < len(splits); i++ {
			aliases.alias(string(key), Alias{partnerKeys[taken], chance}).send(int(splits[i]))
		}
	}
	result.Aliases, result.Proposals = aliases.Finish(), proposals.Finish()
	return nil
})

// propose reads what a search task wrote of one query.
func (a *decideArgs) propose(value fields) (p report.Proposal, splits []int64, partnerKeys []string) {
	sightingIn := func(text string) sighting { return new(fields(text)).sighting(a.Shared.parts()) }
	left := sightingIn(value.text())
	p = report.Proposal{Cells: left.cells, Row: left.row, Rows: left.rows}
	ratings := make([]similar.Rating, value.number())
	for i := range ratings {
		partnerKeys = append(partnerKeys, value.text())
		right := sightingIn(value.text())
		ratings[i].Evidence, _ = similar.ReadEvidence([]byte(value.text()))
		p.Partners = append(p.Partners, report.Partner{Cells: right.cells, Row: right.row})
	}
	for i, chance := range a.Calibration.Chances(ratings) {
		p.Partners[i].Chance = spec.Chance(chance)
	}
	return p, left.splits, partnerKeys
}

// choose returns the partner that is to be the key's alias, or -1. hasAlias says that a mapper has written one already.
func (a *decideArgs) choose(p *report.Proposal, hasAlias bool, counts *report.Similar) (int, spec.Chance) {
	switch taken := p.Taken(a.Least); {
	case hasAlias:
	case p.Confirmed != nil:
		counts.ConfirmedKeys, counts.ConfirmedRows = counts.ConfirmedKeys+1, counts.ConfirmedRows+p.Rows
		return slices.IndexFunc(p.Partners, func(partner report.Partner) bool { return partner.IsConfirmed }), spec.Certain
	case taken >= 0:
		counts.Keys, counts.Rows = counts.Keys+1, counts.Rows+p.Rows
		return taken, p.Partners[taken].Chance
	case p.IsUnsure(a.Least):
		counts.UnsureKeys++
	}
	return -1, 0
}
