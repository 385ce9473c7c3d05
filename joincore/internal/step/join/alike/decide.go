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
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// decide gives each query its alias, if it gets one, and sorts the proposals.
func (f *finder) decide(scored, reference []shuffle.Segment) error {
	common := decision{Shared: f.shared, Least: f.Options.Confidence.Least(DefaultConfidence), LeftSplits: len(f.Aliases)}
	f.Report.Confidence = float64(common.Least) / float64(spec.Certain)
	size, _ := shuffle.Total(scored)
	if f.Options.Match == spec.MatchOnce {
		common.Auctions = sorting.Reducers(&f.Budget, &table.Table{Size: 3 * size, Rows: f.Report.SoughtKeys})
	}
	// A task holds the partners of its queries, each of about a query's size.
	const heldForPartner = 200
	share := f.Report.SoughtKeys/int64(f.Workers) + 1
	shares := batches(scored, func(size, records int64) bool {
		return records <= share && mostPartners*(size+heldForPartner*records) <= f.TaskMemory/2
	})
	results := make([]decided, len(shares))
	calls := make([]*task.Call, len(shares))
	for i, segments := range shares {
		args := decideArgs{common, segments, reference}
		calls[i] = decideOp.Call(task.Numbered(report.Prepare, "score pairs", fault.NoTable, i), task.Scratch, args, &results[i])
	}
	if err := f.Run(calls...); err != nil || len(calls) == 0 {
		return err
	}
	auctioned, err := f.holdAuctions(common, results)
	if err != nil {
		return err
	}
	var proposals []shuffle.Segment
	for _, result := range append(results, auctioned...) {
		for _, segment := range result.Aliases {
			f.Aliases[segment.Partition] = append(f.Aliases[segment.Partition], segment)
		}
		f.Report.Keys += result.Counts.Keys
		f.Report.Rows += result.Counts.Rows
		f.Report.UnsureKeys += result.Counts.UnsureKeys
		f.Report.ConfirmedKeys += result.Counts.ConfirmedKeys
		f.Report.ConfirmedRows += result.Counts.ConfirmedRows
		proposals = append(proposals, result.Proposals...)
	}
	var sorted table.Collector
	_, _, err = sorting.WriteInOrder(f.Runner, report.Prepare, "sort pairs", [][]shuffle.Segment{proposals}, &sorted)
	f.proposals = sorted.Parts
	return err
}

// decision is part of the arguments of the tasks that decide.
type decision struct {
	Shared     shared
	Least      spec.Chance
	LeftSplits int
	// Auctions is how many tasks share out the right rows, where those are paired off.
	Auctions int
}

type decideArgs struct {
	decision
	Scored, Reference []shuffle.Segment
}

func (a decideArgs) Reads() []string {
	return append(shuffle.BlobsOf(a.Scored, a.Reference), a.Shared.Verdicts)
}

type decided struct {
	// Aliases are partitioned by left split, and Bids by auction.
	Aliases, Proposals, Bids []shuffle.Segment
	Counts                   report.Similar
}

// decider writes what becomes of queries.
type decider struct {
	*decided
	aliases   *AliasWriter
	proposals *output
}

func (d *decision) newDecider(env *task.Env, result *decided) *decider {
	aliases := NewAliasWriter(env, env.Kept+"aliases", d.LeftSplits)
	return &decider{result, aliases, newOutput(env, env.Out, 1, sorting.BufferSize(env.Memory))}
}

func (d *decider) finish() {
	d.Aliases = d.aliases.Finish()
	d.Proposals = d.proposals.Finish()
}

func (d *decider) propose(p *report.Proposal) {
	// The most rows come first, and then the order is the file's.
	order := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, ^uint64(p.Rows)), uint64(p.Row))
	d.proposals.start(string(order))
	d.proposals.buf = appendProposal(d.proposals.buf, p)
	d.proposals.send(0)
}

// give lets the first so many rows of a key take an alias.
func (d *decider) give(key string, splits []splitRows, alias Alias, rows int64) {
	if alias.Chance == spec.Certain {
		d.Counts.ConfirmedKeys++
		d.Counts.ConfirmedRows += rows
	} else {
		d.Counts.Keys++
		d.Counts.Rows += rows
	}
	for _, in := range splits {
		alias.Rows = min(in.rows, rows)
		rows -= alias.Rows
		if alias.Rows > 0 {
			d.aliases.add(key, alias, int(in.split))
		}
	}
}

// partner is a right key.
type partner struct {
	key string
	Sighting
}

var decideOp = task.Define("decide-pairs", func(env *task.Env, args *decideArgs, result *decided) error {
	verdicts, err := args.Shared.verdicts(env)
	if err != nil {
		return err
	}
	partners := args.fetchPartners(env)
	d := args.newDecider(env, result)
	bids := newOutput(env, env.Scratch+"bids", max(args.Auctions, 1), sorting.BufferSize(env.Memory))
	for q := range EachScored(env, args.Scored, args.Shared.parts()) {
		p := report.Proposal{Cells: q.Cells, Row: q.Row, Rows: q.Rows}
		for _, choice := range q.Choices[:min(len(q.Choices), mostPartners)] {
			right := partners[choice.Row]
			p.Partners = append(p.Partners, report.Partner{Cells: right.Cells, Row: right.Row, Chance: spec.Chance(choice.Chance)})
		}
		forms := keys.SplitParts(q.Key, args.Shared.parts())
		verdicts.book.Mark(&p, forms)
		taken, chance := args.choose(&p, verdicts.book.targetOf(forms) != nil, &result.Counts)
		if taken < 0 {
			d.propose(&p)
			continue
		}
		right := partners[q.Choices[taken].Row]
		alias := Alias{Key: right.key, Chance: chance}
		if args.Auctions > 0 {
			bids.bid(&bid{q.Key, q.Sighting, alias, right.Rows - right.claimed, p, taken}).send(int(right.Row) % args.Auctions)
			continue
		}
		d.propose(&p)
		d.give(q.Key, q.splits, alias, q.Rows)
	}
	d.finish()
	result.Bids = bids.Finish()
	return nil
})

func (a *decideArgs) fetchPartners(env *task.Env) map[uint32]partner {
	var wanted rowSet
	for q := range EachScored(env, a.Scored, a.Shared.parts()) {
		for _, choice := range q.Choices[:min(len(q.Choices), mostPartners)] {
			wanted.add(choice.Row)
		}
	}
	return fetch(env, a.Reference, wanted, func(key []byte, value fields) partner {
		return partner{string(key), value.sighting(a.Shared.parts())}
	})
}

// choose returns the partner that is to be the key's alias, or -1. hasAlias says that a mapper has written one already.
func (d *decision) choose(p *report.Proposal, hasAlias bool, counts *report.Similar) (int, spec.Chance) {
	switch taken := p.Taken(d.Least); {
	case hasAlias:
	case p.Confirmed != nil:
		return slices.IndexFunc(p.Partners, func(partner report.Partner) bool { return partner.IsConfirmed }), spec.Certain
	case taken >= 0:
		return taken, p.Partners[taken].Chance
	case p.IsUnsure(d.Least):
		counts.UnsureKeys++
	}
	return -1, 0
}
