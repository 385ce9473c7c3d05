package record

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/task"
)

// Stretch is the bits for some of a split's rows: the next Count that went to
// one partition. They lie in the bits of the task that joined them, from From.
type Stretch struct {
	Partition   int
	Bits        match.StoredBits
	From, Count int64
}

// StretchOf returns no stretch past the last marked place, as a row without a bit counts as matched.
func StretchOf(partition int, bits match.StoredBits, from, count int64) []Stretch {
	if count == 0 || from >= 8*bits.Size {
		return nil
	}
	return []Stretch{{partition, bits, from, count}}
}

// Choice is the arguments of a task that finds the matched or the unmatched rows of a split.
type Choice struct {
	SplitArgs
	Stretches []Stretch
	// Unmatched says which rows are meant: those whose bit is set, or the others.
	Unmatched bool
}

// Reads implements task.Args.
func (a Choice) Reads() []string {
	blobs := a.Input.Reads()
	for _, stretch := range a.Stretches {
		blobs = append(blobs, stretch.Bits.Blob)
	}
	return blobs
}

// Each visits the chosen rows until that returns false.
func (a *Choice) Each(env *task.Env, result *SplitResult, visit func(s *Reader, i int) bool) error {
	return a.EachRow(env, result, func(s *Reader, i int, isUnmatched bool) bool { return isUnmatched != a.Unmatched || visit(s, i) })
}

// EachRow is Each for all rows. It partitions the split just as its mapper did, and so finds each row's bit.
func (a *Choice) EachRow(env *task.Env, result *SplitResult, visit func(s *Reader, i int, isUnmatched bool) bool) error {
	bits := loadBits(env.Files, a.Stretches, a.Plan.Reducers+1)
	s, err := Open(env, &a.SplitArgs, result)
	if err != nil {
		return err
	}
	p := NewPartitioner(&a.SplitArgs, result)
	taken := make([]int64, len(bits))
	for s.Next() {
		for i := range s.Rows {
			partition := 0
			if a.Plan.Reducers > 0 {
				partition = p.choose(&s.Batch[i], s.Buf)
			}
			if !visit(s, i, bits[partition].Has(taken[partition])) {
				return nil
			}
			taken[partition]++
		}
	}
	result.Read = s.Stats
	return s.Err()
}

// MarkMatched sets the places of the matched rows among so many, counted as by Reader.Place. Unless they were shuffled, it reads none.
func (a *Choice) MarkMatched(env *task.Env, rows int64, matched *match.Bits) error {
	if a.Plan.Reducers > 0 {
		return a.EachRow(env, &SplitResult{}, func(s *Reader, i int, isUnmatched bool) bool {
			if !isUnmatched {
				matched.Set(s.Place(i))
			}
			return true
		})
	}
	gone := match.LoadBits(env.Files, a.Gone)
	unmatched := loadBits(env.Files, a.Stretches, 1)[0]
	for row, place := int64(0), int64(0); row < rows; place++ {
		if gone.Has(place) {
			continue
		}
		if !unmatched.Has(row) {
			matched.Set(place)
		}
		row++
	}
	return nil
}

// loadBits strings the stretches of each partition together.
func loadBits(files *shuffle.Files, stretches []Stretch, partitions int) []match.Bits {
	bits := make([]match.Bits, partitions)
	lengths := make([]int64, partitions)
	for _, s := range stretches {
		offset := s.From / 8
		loaded := make(match.Bits, min((s.From+s.Count+7)/8, s.Bits.Size)-offset)
		files.ReadAt(loaded, s.Bits.Blob, offset)
		for place := range s.Count {
			if loaded.Has(s.From%8 + place) {
				bits[s.Partition].Set(lengths[s.Partition] + place)
			}
		}
		lengths[s.Partition] += s.Count
	}
	return bits
}
