package match

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/shuffle/index"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// Probe joins a batch of left records with the right rows in an index.
func (j *Joiner) Probe(right *index.Index, buf []byte, records []shuffle.Record) {
	found := j.found[:len(records)]
	j.warmth = right.Find(buf, records, found)
	j.Took(int64(len(records)))
	j.sortOut(right, found)
	if j.picked != nil && j.pick(buf, records, right.Arena, found) {
		return
	}

	shape := &j.plan.Shape
	direct := shape.Whole && shape.Lead == 0 && j.plan.How != spec.AntiJoin
	for i := 0; i < len(records); i++ {
		if direct {
			i += j.Out.copyPairs(buf, records[i:], right.Arena, found[i:])
			if i == len(records) {
				break
			}
		}
		if left := (Row{&records[i], buf}); found[i] == 0 {
			j.LeftAlone(left)
		} else {
			j.meet(left, right, int(found[i]))
		}
		j.Out.Drain()
	}
	j.Out.Drain()
}

// sortOut fills Hits and Misses. It writes to both and moves on in one, as a branch would be mispredicted.
func (j *Joiner) sortOut(right *index.Index, found []uint32) {
	hits, misses, missed := j.Hits, j.Misses[:scan.BatchSize], 0
	for i, at := range found {
		word.Store32(hits, 4*(i-missed), right.Group(int(at)))
		misses[missed] = i
		missed += int((uint64(at) - 1) >> 63)
	}
	j.Hits, j.Misses = hits[:4*(len(found)-missed)], misses[:missed]
}

// copyPairs is the fast path: rows with one partner, written as two spans. It
// returns how many it took before one that needs more.
func (o *Output) copyPairs(buf []byte, records []shuffle.Record, arena []byte, found []uint32) int {
	out, end, frame := o.Buf, len(o.Buf), o.frame
	found = found[:len(records)]
	i := 0
	for ; i < len(records); i++ {
		left, at := &records[i], int(found[i])
		head := word.Load(arena, at)
		leftSize, rightSize := int(left.Value.End-left.Value.Start), int(head>>32)
		size := leftSize + rightSize + 1
		if at == 0 || (uint32(head)|left.Flags)&(shuffle.Traced|shuffle.Repeated) != 0 ||
			size == 1 || end+size+FrameSize+word.Slack > cap(out) {
			break
		}
		word.Store32(out, end, uint32(size)) // Overwritten unless rows are framed.
		end += frame
		word.Copy(out, end, buf, int(left.Value.Start), leftSize)
		word.Copy(out, end+leftSize, arena, at+shuffle.HeaderSize+int(uint32(head)&shuffle.KeyLength), rightSize)
		end += size
		word.Store32(out, end-1, '\n')
	}
	o.Buf = o.Buf[:end]
	o.Rows += int64(i)
	return i
}

// meet joins a left row with the group whose first record is at that offset.
func (j *Joiner) meet(left Row, right *index.Index, at int) {
	partner := &j.partner
	partner.Decode(right.Arena, at)
	if partner.Flags&shuffle.Repeated == 0 {
		j.Pair(left, Row{partner, right.Arena}, false)
		return
	}
	members := right.Members(partner.Group())
	first, last := j.Used(int64(len(members)))
	// Only large groups can keep a batch going for long after a failure or a cancel.
	if !j.Allows(last-first) || last-first > scan.BatchSize && j.Out.Err() != nil {
		return
	}
	for i := first; i < last; i++ {
		partner.Decode(right.Arena, int(members[i]))
		j.Pair(left, Row{partner, right.Arena}, i+1 < last)
		j.Out.Drain()
	}
}

// CountHits adds the groups listed in hits, as Probe lists them, to counts.
func CountHits(counts []uint32, hits []byte) {
	for at := 0; at < len(hits); at += 4 {
		counts[word.Load32(hits, at)]++
	}
}

// RightRowsDone calls RightDone for the n records from an offset, and returns the offset after them.
func (j *Joiner) RightRowsDone(right *index.Index, counts []uint32, at int, n int64) int {
	var record shuffle.Record
	for range n {
		next := record.Decode(right.Arena, at)
		matched, used := false, true
		if group := record.Group(); group != index.NoGroup {
			matched = counts[group] > 0
			if members := right.Members(group); members != nil {
				first, last := j.Used(int64(len(members)))
				used = at >= int(members[first]) && at <= int(members[last-1])
			}
		}
		j.RightDone(Row{&record, right.Arena}, matched, used)
		j.Out.Drain()
		at = next
	}
	return at
}

// WatchesRight reports whether RightRowsDone has anything to do.
func (j *Joiner) WatchesRight() bool {
	return j.plan.How.KeepsUnmatched(spec.Right) || j.plan.Tracing.All || len(j.plan.Tracing.Follow) > 0
}
