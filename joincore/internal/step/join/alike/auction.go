package alike

import (
	"encoding/binary"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// bid is a left key that asks for the rows of a right one. Where rows are paired off, the higher score goes first.
type bid struct {
	key   string
	left  Sighting
	alias Alias
	// free counts the right key's rows that neither an equal key nor a verdict takes.
	free     int64
	proposal report.Proposal
	// partner is the right key's place in the proposal.
	partner int
}

// bid starts a record that sorts by right key, and then by falling chance and by row.
func (o *output) bid(b *bid) *output {
	order := binary.BigEndian.AppendUint64(nil, uint64(b.proposal.Partners[b.partner].Row))
	order = binary.BigEndian.AppendUint16(order, uint16(spec.Certain-b.alias.Chance))
	order = binary.BigEndian.AppendUint64(order, uint64(b.left.Row))
	o.start(string(order)).texts(b.key).sighting(&b.left).texts(b.alias.Key).number(int64(b.alias.Chance))
	return o.number(max(b.free, 0)).texts(string(appendProposal(nil, &b.proposal))).number(int64(b.partner))
}

func (f *fields) bid(parts int) bid {
	return bid{key: f.text(), left: f.sighting(parts), alias: Alias{Key: f.text(), Chance: spec.Chance(f.number())}, free: f.number(),
		proposal: parseProposal(scan.Strings(f.bytes()), parts), partner: int(f.number())}
}

func (f *finder) holdAuctions(common decision, bidders []decided) ([]decided, error) {
	var bids []shuffle.Segment
	for _, result := range bidders {
		bids = append(bids, result.Bids...)
	}
	if bids == nil {
		return nil, nil
	}
	results := make([]decided, common.Auctions)
	calls := make([]*task.Call, common.Auctions)
	for i, segments := range shuffle.ByPartition(common.Auctions, bids) {
		args := auctionArgs{sorting.Partition{Segments: segments}, common}
		calls[i] = auctionOp.Call(task.Numbered(report.Prepare, "pair similar keys off", fault.NoTable, i), task.Scratch, args, &results[i])
	}
	return results, f.Run(calls...)
}

type auctionArgs struct {
	sorting.Partition
	Decision decision
}

var auctionOp = task.Define("pair-similar-off", func(env *task.Env, args *auctionArgs, result *decided) error {
	sorter := args.Sort(env)
	d := args.Decision.newDecider(env, result)
	var free int64
	row := int64(-1)
	for record, buf := range sorter.Sorted() {
		b := new(fields(record.ValueIn(buf))).bid(args.Decision.Shared.parts())
		right := &b.proposal.Partners[b.partner]
		if right.Row != row {
			row = right.Row
			free = b.free
		}
		rows := min(free, b.left.Rows)
		free -= rows
		if rows > 0 {
			d.give(b.key, b.left.splits, b.alias, rows)
		} else {
			right.IsUsedUp = true
			d.Counts.UnsureKeys++
		}
		d.propose(&b.proposal)
	}
	d.finish()
	return nil
})
