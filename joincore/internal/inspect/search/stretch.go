package search

import (
	"slices"

	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/word"
)

// stretch is a run of whole rows in a part, short enough to be read at once.
type stretch struct {
	// Row is the number of its first row in the table.
	Row  int64 `json:"r"`
	From int64 `json:"f"`
	To   int64 `json:"t"`
	Hits int64 `json:"h,omitempty"`
}

// stretches are some of one part, in order.
type stretches struct {
	Blob string
	List []stretch
}

// Reads implements task.Args.
func (s stretches) Reads() []string { return []string{s.Blob} }

func (s stretches) hits() (hits int64) {
	for _, stretch := range s.List {
		hits += stretch.Hits
	}
	return hits
}

// largestShare keeps a task so short that the next search can wait for it to end.
const largestShare = 8 << 20

// shareOut cuts parts at their marks, and gives each task some neighbouring stretches.
// The first task has only one, so that the first hits come soon.
func shareOut(parts []table.Part) []stretches {
	var shares []stretches
	var firstRow int64
	for _, part := range parts {
		var start table.Mark
		for _, end := range slices.Concat(part.Marks, []table.Mark{{Offset: part.Size}}) {
			if end.Offset == start.Offset {
				continue
			}
			if start.Offset == 0 || len(shares) == 1 || end.Offset-shares[len(shares)-1].List[0].From > largestShare {
				shares = append(shares, stretches{Blob: part.Blob})
			}
			share := &shares[len(shares)-1]
			share.List = append(share.List, stretch{Row: firstRow + start.Row, From: start.Offset, To: end.Offset})
			start = end
		}
		firstRow += part.Rows
	}
	return shares
}

// buffer is a worker's room for one stretch.
type buffer struct{ rows []byte }

// eachHit calls visit with each hit, its number in the table and its offset in the part, until it returns false.
func (s stretches) eachHit(env *task.Env, m *matcher, visit func(number, offset int64, row []byte) bool) error {
	held := task.Cached[buffer](env.Own)
	wanted := true
	for _, stretch := range s.List {
		size := int(stretch.To - stretch.From)
		held.rows = word.Room(held.rows[:0], size)[:size]
		if !wanted || !env.ReadAt(held.rows, s.Blob, stretch.From) {
			break
		}
		m.eachHit(held.rows, func(place int64, start, end int) bool {
			wanted = visit(stretch.Row+place, stretch.From+int64(start), held.rows[start:end])
			return wanted
		})
	}
	return env.Err()
}
