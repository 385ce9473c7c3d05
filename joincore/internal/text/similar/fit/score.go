package main

import (
	"fmt"
	"slices"

	"mrjoin/joincore/internal/text/similar"
)

var (
	confidences = [...]int{500, similar.DefaultConfidence, 700, 800, 900}
	// bands are the lower ends of the rows of the reliability table.
	bands = [...]int{0, 100, 300, 500, 600, 750, 850, 950}
)

type mean struct{ sum, count float64 }

func (m *mean) add(part, whole int) {
	if whole > 0 {
		m.sum, m.count = m.sum+float64(part)/float64(whole), m.count+1
	}
}

func (m mean) String() string {
	if m.count == 0 {
		return "    -"
	}
	return fmt.Sprintf("%.3f", m.sum/m.count)
}

// figures are means over the jobs of one name.
type figures struct {
	name              string
	listed, best      mean
	wronglyTaken      mean
	precision, recall [len(confidences)]mean
}

type scoreboard struct {
	rows []*figures
	// claimed and right are over the best candidates of all jobs that have partners.
	claimed, right [len(bands)]mean
}

func (s *scoreboard) row(name string) *figures {
	if at := slices.IndexFunc(s.rows, func(f *figures) bool { return f.name == name }); at >= 0 {
		return s.rows[at]
	}
	s.rows = append(s.rows, &figures{name: name})
	return s.rows[len(s.rows)-1]
}

// verdict is the chance that a query's best candidate got, and 1 if that was right.
type verdict struct{ chance, right int }

func verdicts(network *similar.Network, j job) (all []verdict) {
	ratings, traits := j.rate(network.Rater())
	calibration := network.Calibrate(traits)
	for i, q := range j.questions {
		if len(ratings[i]) == 0 {
			continue
		}
		v := verdict{chance: calibration.Chances(ratings[i])[0].Chance}
		if q.answer >= 0 && ratings[i][0].Row == q.pairs[q.answer].Row {
			v.right = 1
		}
		all = append(all, v)
	}
	return all
}

func (s *scoreboard) add(network *similar.Network, j job) {
	f, all := s.row(j.name), verdicts(network, j)
	count := func(confidence int) (taken, right int) {
		taken, right = j.equal, j.equalRight
		for _, v := range all {
			if v.chance >= confidence {
				taken, right = taken+1, right+v.right
			}
		}
		return taken, right
	}
	listed := j.equalRight
	for _, q := range j.questions {
		listed += min(q.answer+1, 1)
	}
	f.listed.add(listed, j.partnered)
	_, right := count(0)
	f.best.add(right, j.partnered)
	taken, right := count(similar.DefaultConfidence)
	f.wronglyTaken.add(taken-right, j.equal+len(j.questions))
	if j.partnered == 0 {
		return
	}
	for i, confidence := range confidences {
		taken, right := count(confidence)
		f.precision[i].add(right, taken)
		f.recall[i].add(right, j.partnered)
	}
	for _, v := range all {
		above, _ := slices.BinarySearch(bands[:], v.chance+1)
		s.claimed[above-1].add(v.chance, 1000)
		s.right[above-1].add(v.right, 1)
	}
}

func (s *scoreboard) print() {
	fmt.Printf("%-34s listed best  wrong  precision/recall at %v\n", "", confidences)
	for _, f := range s.rows {
		fmt.Printf("%-34s %v  %v %v", f.name, f.listed, f.best, f.wronglyTaken)
		for i := range confidences {
			fmt.Printf("  %v/%v", f.precision[i], f.recall[i])
		}
		fmt.Println()
	}
	fmt.Println("score from  pairs  mean score  right")
	for i, band := range bands {
		fmt.Printf("%10d %6.0f  %10v  %v\n", band, s.right[i].count, s.claimed[i], s.right[i])
	}
}
