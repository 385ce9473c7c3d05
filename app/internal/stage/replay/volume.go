package replay

import (
	"slices"

	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Others is the number of the one split, reducer or part that stands for all those without a drawn row.
const Others = -3

// Volume is rows or records that are not drawn.
type Volume struct {
	Count int64
	// KeyNumber is NoKey unless they all have one key.
	KeyNumber int
	Label     string
}

// Rest is the volume of those among so many that are not drawn, if there are any.
func Rest(all int64, drawn int, noun string) []Volume {
	count := all - int64(drawn)
	if count <= 0 {
		return nil
	}
	return []Volume{{count, NoKey, "+ " + human.Count(count, noun)}}
}

// Undrawn counts a table's rows that are not among Rows.
func (s *Script) Undrawn(side spec.Side) int64 {
	return s.Table(side).Rows - int64(len(s.Select(side, WholeTable)))
}

// Unread is what a mapper takes besides its Rows.
func (t *Task) Unread(noun string) []Volume { return Rest(t.Load, len(t.Rows), noun) }

// RestOfReducer is what a reducer gets besides its Pairs: first of each sampled key that is all its own, and then of any other.
func (s *Script) RestOfReducer(place int) (rest []Volume) {
	reducer := &s.Reducers[place]
	load := reducer.Load
	for _, key := range s.Keys {
		first := s.FirstOf(key)
		if s.Plan.Condition != nil || first.Spread || first.Reducer != s.Loads[place].First {
			continue
		}
		if count := key.Rows[spec.Left] + key.Rows[spec.Right] - int64(s.DrawnOf(key)); count > 0 {
			rest = append(rest, Volume{count, first.KeyNumber, "+ " + human.Number(count) + " of this key"})
			load -= count
		}
	}
	return append(rest, Rest(load, len(reducer.Pairs), "record")...)
}

// FirstOf returns the row for which a key was sampled.
func (s *Script) FirstOf(key report.SampledKey) Row {
	return s.Rows[s.Index(key.Traced[0].Side, key.Traced[0].Row)]
}

// DrawnOf counts the Rows that have a sampled key.
func (s *Script) DrawnOf(key report.SampledKey) int {
	return len(s.where(func(row Row) bool { return row.Key == key.Key && key.Rows[row.Side] > 0 }))
}

func (s *Script) keyOf(record *report.Record) *report.SampledKey {
	if i := slices.IndexFunc(s.Keys, func(key report.SampledKey) bool { return key.Key == record.Key }); i >= 0 {
		return &s.Keys[i]
	}
	return nil
}

// Part is what one task wrote. Of its Rows, so many are Drawn.
type Part struct {
	Number int
	Rows   int64
	Drawn  int
}

// Rest is what is not drawn of it.
func (p Part) Rest() []Volume { return Rest(p.Rows, p.Drawn, "row") }

// Parts has one for each reducer or, without any, for each split.
func (s *Script) Parts() (parts []Part) {
	for _, load := range s.Loads {
		parts = append(parts, Part{Number: load.First, Rows: load.Output})
	}
	for i := 0; !s.Shuffles && i < len(s.Splits); i++ {
		parts = append(parts, Part{Number: s.Splits[i].First, Rows: s.Splits[i].Output})
	}
	for _, written := range s.Written {
		parts[written.Part].Drawn++
	}
	for i := 0; !s.IsSample && i < len(parts); i++ {
		parts[i].Rows = int64(parts[i].Drawn) // Only a sample has the Output of every kind of task.
	}
	return parts
}

// AllParts adds them up.
func (s *Script) AllParts() (all Part) {
	for _, part := range s.Parts() {
		all.Rows += part.Rows
		all.Drawn += part.Drawn
	}
	return all
}

func (s *Script) splitCount() (count int) {
	for _, split := range s.Splits {
		count += split.Count
	}
	return count
}

// gatherUndrawn makes one of each table's splits that have no drawn row, and one of such reducers. A lone one stays itself.
func (s *Script) gatherUndrawn() {
	all := s.Splits
	s.Splits = nil
	for _, side := range spec.Sides {
		s.Splits = append(s.Splits, s.gatherSplits(side, all)...)
	}
	s.Loads = s.gatherReducers()
}

func (s *Script) gatherSplits(side spec.Side, all []report.Split) []report.Split {
	all = slices.DeleteFunc(slices.Clone(all), func(split report.Split) bool { return split.Side != side })
	var drawn []report.Split
	others := report.Split{Side: side, First: Others}
	for _, split := range all {
		if s.Select(side, split.First) != nil {
			drawn = append(drawn, split)
			continue
		}
		others.Count++
		others.Rows += split.Rows
		others.Output += split.Output
	}
	if others.Count <= 1 {
		return all
	}
	return append(drawn, others)
}

func (s *Script) gatherReducers() []report.Reducer {
	var drawn []report.Reducer
	others := report.Reducer{First: Others}
	for _, load := range s.Loads {
		if slices.ContainsFunc(s.Rows, func(row Row) bool { return row.Reducer == load.First }) {
			drawn = append(drawn, load)
			continue
		}
		others.Count++
		others.Records += load.Records
		others.Bytes += load.Bytes
		others.Output += load.Output
	}
	if others.Count <= 1 {
		return s.Loads
	}
	return append(drawn, others)
}
