package match

import (
	"encoding/binary"
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/shuffle/index"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// Probe joins a batch of left records with the right rows in a table.
func (j *Joiner) Probe(right *partner.Table, buf []byte, records []shuffle.Record) {
	right.Find(buf, records, j.results)
	found := j.results.At[:len(records)]
	kind := j.rule.Kind()
	// Under these, a record without one partner may have several.
	inRanges := kind.HasRanges()
	inLists := kind == spec.NearestPlace || j.rule.EachKey
	j.Took(int64(len(records)))
	switch {
	case inRanges:
		j.sortOutRanges(right, found)
	case inLists:
		j.sortOutLists(&right.Index, found)
	case j.rule.Match == spec.MatchOnce:
		j.pairOff(&right.Index, found)
	default:
		j.sortOut(&right.Index, found)
	}
	if j.picked != nil && j.pick(buf, records, right.Arena, found) {
		return
	}

	quick := j.quickWay(!inRanges && !inLists)
	skipsSame := j.differ != nil && j.differ.rowsAlike
	for i := 0; i < len(records); i++ {
		if skipsSame {
			i += j.skipSame(buf, records[i:], right.Arena, found[i:])
		} else if quick != nil {
			i += j.Out.copyPairs(buf, records[i:], right.Arena, found[i:], quick)
		}
		if i == len(records) {
			break
		}
		switch left := (Row{&records[i], buf}); {
		case found[i] != 0:
			j.meet(left, &right.Index, int(found[i]))
		case inLists && len(j.results.Lists[i]) > 0:
			j.meetKeys(left, right, j.results.Lists[i])
		case !inRanges || j.results.Partners[i] == 0:
			j.LeftAlone(left)
		case j.mayWrite(int64(j.results.Partners[i])):
			j.meetAll(left, right.Arena, right.RowsIn(j.results.Intervals[i], j.results))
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

// sortOutRanges is sortOut for ranges, whose hits may be intervals.
func (j *Joiner) sortOutRanges(right *partner.Table, found []uint32) {
	j.Hits = j.Hits[:0]
	j.Misses = j.Misses[:0]
	countsIntervals := j.rule.CountsIntervals()
	for i, partners := range j.results.Partners[:len(found)] {
		switch {
		case partners == 0:
			j.Misses = append(j.Misses, i)
		case countsIntervals:
			j.Hits = right.AppendHits(j.Hits, j.results.Intervals[i])
		default:
			j.Hits = binary.LittleEndian.AppendUint32(j.Hits, right.Group(int(found[i])))
		}
		j.NotePartners(int64(partners))
	}
}

// sortOutLists is sortOut where a record may find several keys.
func (j *Joiner) sortOutLists(right *index.Index, found []uint32) {
	j.Hits = j.Hits[:0]
	j.Misses = j.Misses[:0]
	for i, at := range found {
		firstRows := j.results.Lists[i]
		if at != 0 {
			firstRows = found[i : i+1]
		}
		for _, first := range firstRows {
			j.Hits = binary.LittleEndian.AppendUint32(j.Hits, right.Group(int(first)))
		}
		if len(firstRows) == 0 {
			j.Misses = append(j.Misses, i)
		}
	}
}

// meetKeys joins a left row with several keys, given by their first rows. Those of a text keep its order.
func (j *Joiner) meetKeys(left Row, right *partner.Table, firstRows []uint32) {
	if j.plan.How.Filters() {
		firstRows = firstRows[:1]
	}
	var rows int64
	for _, at := range firstRows {
		first, last := j.Used(int64(max(len(right.Members(right.Group(int(at)))), 1)))
		rows += last - first
	}
	if !j.mayWrite(rows) {
		return
	}
	j.listed = j.listed[:0]
	for _, at := range firstRows {
		j.listed = right.AppendRows(j.listed, at)
	}
	if !j.rule.EachKey {
		slices.Sort(j.listed)
	}
	j.meetAll(left, right.Arena, j.listed)
}

// pairOff moves each record that found a key on to that key's first free row.
func (j *Joiner) pairOff(right *index.Index, found []uint32) {
	j.Hits, j.Misses, j.Unpaired = j.Hits[:0], j.Misses[:0], j.Unpaired[:0]
	var touched uint32
	for _, at := range found {
		if at != 0 {
			touched += j.Taken[right.Group(int(at))]
		}
	}
	j.touched = touched
	for i, at := range found {
		if at == 0 {
			j.Misses = append(j.Misses, i)
			continue
		}
		group := right.Group(int(at))
		if taken := int(j.Taken[group]); taken > 0 {
			if members := right.Members(group); taken < len(members) {
				found[i] = members[taken]
			} else {
				found[i] = 0
				j.Unpaired = append(j.Unpaired, i)
			}
		}
		j.Taken[group]++
	}
}

// spanned says how a row ends that is written as two spans.
type spanned struct {
	// ending has the bytes after a partner's value, up to the line end, and so many.
	ending     uint64
	endingSize int
	// nulls stands in for a missing partner's value and all of that ending but the line end. If it is nil, defers may be set.
	nulls  []byte
	defers bool
}

// quickWay is nil unless rows can be written so. isAlone says that a record without one partner has none.
func (j *Joiner) quickWay(isAlone bool) *spanned {
	shape := &j.plan.Shape
	endsWithPass := slices.Equal(shape.Ending, []Fact{Pass})
	if !shape.Whole || shape.Lead > 0 || shape.Ending != nil && !endsWithPass || j.plan.How == spec.AntiJoin {
		return nil
	}
	ending, nulls := "\n", j.nulls
	if endsWithPass {
		ending = "," + shape.Pass + "\n"
		nulls = word.Room(append(slices.Clone(nulls), ','), 0)
	}
	var padded [8]byte
	copy(padded[:], ending)
	j.quick = spanned{ending: binary.LittleEndian.Uint64(padded[:]), endingSize: len(ending), defers: isAlone && j.plan.Defers}
	if isAlone && !j.plan.Defers && j.differ == nil && j.plan.How.KeepsUnmatched(spec.Left) {
		j.quick.nulls = nulls
	}
	return &j.quick
}

// copyPairs is the fast path: rows with one partner, written as two spans. So are rows without
// one, where the way says how. It returns how many it took before one that needs more.
func (o *Output) copyPairs(buf []byte, records []shuffle.Record, arena []byte, found []uint32, way *spanned) int {
	out, end, frame := o.Buf, len(o.Buf), o.frame
	found = found[:len(records)]
	i, deferred := 0, 0
	for ; i < len(records); i++ {
		left, at := &records[i], int(found[i])
		head := word.Load(arena, at)
		right, rightStart, rightSize := arena, at+shuffle.HeaderSize+int(uint32(head)&shuffle.KeyLength), int(head>>32)
		ending, endingSize := way.ending, way.endingSize
		if at == 0 {
			if way.defers && left.Flags&shuffle.Traced == 0 && end+FrameSize+word.Slack <= cap(out) {
				word.Store32(out, end, Deferred)
				end += FrameSize
				deferred++
				continue
			}
			if way.nulls == nil {
				break
			}
			right, rightStart, rightSize = way.nulls, 0, len(way.nulls)
			ending, endingSize = '\n', 1
		}
		leftSize := int(left.Value.End - left.Value.Start)
		size := leftSize + rightSize + endingSize
		if (uint32(head)|left.Flags)&(shuffle.Traced|shuffle.Repeated) != 0 || size == 1 || end+size+FrameSize+word.Slack > cap(out) {
			break
		}
		word.Store32(out, end, uint32(size)) // Overwritten unless rows are framed.
		end += frame
		word.Copy(out, end, buf, int(left.Value.Start), leftSize)
		word.Copy(out, end+leftSize, right, rightStart, rightSize)
		end += size
		word.Store(out, end-endingSize, ending)
	}
	o.Buf = o.Buf[:end]
	o.Rows += int64(i - deferred)
	return i
}

// meet joins a left row with the group whose first record is at that offset, or with that record alone if it was picked.
func (j *Joiner) meet(left Row, right *index.Index, at int) {
	record := &j.partner
	record.Decode(right.Arena, at)
	if record.Flags&shuffle.Repeated == 0 || j.rule.Match == spec.MatchOnce || j.rule.Kind().HasRanges() {
		j.Pair(left, Row{record, right.Arena}, false)
		return
	}
	members := right.Members(record.Group())
	if first, last := j.Used(int64(len(members))); j.mayWrite(last - first) {
		j.meetAll(left, right.Arena, members[first:last])
	}
}

// mayWrite asks the guard. Only large groups can keep a batch going for long after a failure or a cancel.
func (j *Joiner) mayWrite(rows int64) bool {
	return j.Allows(rows) && (rows <= scan.BatchSize || j.Out.Err() == nil)
}

func (j *Joiner) meetAll(left Row, arena []byte, offsets []uint32) {
	for i, at := range offsets {
		j.partner.Decode(arena, int(at))
		j.Pair(left, Row{&j.partner, arena}, i+1 < len(offsets))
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
	keepsRight := j.plan.How.KeepsUnmatched(spec.Right)
	for range n {
		// The fast path: a key's only row, which is matched and not traced.
		if group := right.Group(at); keepsRight && group != index.NoGroup && counts[group] > 0 && right.Members(group) == nil &&
			word.Load32(right.Arena, at)&(shuffle.Traced|shuffle.Hot) == 0 {
			j.Out.none()
			j.Out.Drain()
			at += shuffle.SizeAt(right.Arena, at)
			continue
		}
		next := record.Decode(right.Arena, at)
		matched, used := false, true
		if group := record.Group(); group != index.NoGroup {
			matched = counts[group] > 0
			if members := right.Members(group); members != nil {
				first, last := j.Used(int64(len(members)))
				used = at >= int(members[first]) && at <= int(members[last-1])
				matched = matched && !isLeftOver(&j.rule, members, counts[group], at)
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
