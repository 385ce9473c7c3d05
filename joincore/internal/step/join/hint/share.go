package hint

import (
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
)

// rightShare is the part of the right table that one task reads.
type rightShare struct {
	Right     input.Plan
	Stretches []table.Input
}

func (s rightShare) Reads() (blobs []string) {
	for _, stretch := range s.Stretches {
		blobs = append(blobs, stretch.Blob)
	}
	return blobs
}

func (s *rightShare) eachBatch(env *task.Env, visit func(*scan.Reader)) error {
	return s.eachBatchWhile(env, func(reader *scan.Reader) bool {
		visit(reader)
		return true
	})
}

func (s *rightShare) eachBatchWhile(env *task.Env, goesOn func(*scan.Reader) bool) error {
	for _, stretch := range s.Stretches {
		reader, err := s.Right.Open(env, stretch)
		if err != nil {
			return err
		}
		for reader.Next() {
			if !goesOn(reader.Reader) {
				return nil
			}
		}
		if err := reader.Err(); err != nil {
			return err
		}
	}
	return nil
}

// shareOut deals the proved splits out to a few tasks, as each must first load the sample.
func shareOut(right *input.Table, workers int) [][]table.Input {
	const smallest, largest, mostFiles = 512 << 10, 256 << 20, 100
	limit := min(max(right.Size/int64(workers)+1, smallest), largest)
	var shares [][]table.Input
	var share []table.Input
	var size int64
	for _, s := range right.Splits {
		if s.Read.Rows == 0 {
			continue
		}
		splitSize := s.Read.End - s.Read.Begin
		if size > 0 && size+splitSize/2 > limit || len(share) == mostFiles {
			shares = append(shares, share)
			share = nil
			size = 0
		}
		if last := len(share) - 1; last >= 0 && share[last].Blob == s.Blob && share[last].Split.To <= s.Split.To {
			share[last].Split.To = s.Split.To
		} else {
			share = append(share, s.Input)
		}
		size += splitSize
	}
	return append(shares, share)
}
