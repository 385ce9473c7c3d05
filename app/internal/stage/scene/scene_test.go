package scene

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/ran"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/stage/stagetest"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
	_ "mrjoin/joincore/starlark"
)

func overlap(a, b picture.Box) bool {
	return a.X < b.Right() && b.X < a.Right() && a.Y < b.Bottom() && b.Y < a.Bottom()
}

func (p panel) holds(c picture.Box) bool {
	return !p.hidden && c.X > p.X && c.Right() < p.Right() && c.Y >= p.Y+titleHeight && c.Bottom() < p.Bottom()
}

func TestNothingOverlapsAndEveryFrameHasTheSameShapes(t *testing.T) {
	h, _ := hosttest.New(t)
	rapid.Check(t, func(t *rapid.T) {
		result := stagetest.Run(t, h, stagetest.SmallJoin(t))
		wantTidyFrames(t, replay.New(ran.Last(&result.Report, &result.Trace)))
	})
}

func TestNothingOverlapsInASample(t *testing.T) {
	h, _ := hosttest.New(t)
	rapid.Check(t, func(t *rapid.T) {
		example := stagetest.SmallJoin(t)
		example.Tables[spec.Left].Text += strings.Repeat("a,more,1,2\nz,more,0,1\n", 10)
		result := stagetest.Run(t, h, example)
		sample, err := result.SampleKeys(t.Context(), 0, nil)
		if err != nil {
			t.Fatal(err)
		}
		join := ran.Last(&result.Report, &result.Trace)
		wantTidyFrames(t, replay.OfSample(join, sample))
		followed := rapid.SampledFrom(sample.Trace.Records).Draw(t, "followed")
		wantTidyFrames(t, replay.OfSample(join, result.SampleOf(0, []report.Record{followed})))
	})
}

func TestNothingOverlapsInAProgramsReplay(t *testing.T) {
	const (
		emits    = "def map(table, row):\n  for cell in row.values():\n    emit(cell[:1], 1)\n"
		reduces  = "def reduce(key, values):\n  write(key, sum(values))\n"
		combines = "def combine(key, values):\n  emit(key, sum(values))\n"
		mapSide  = "def setup(rows):\n  pass\ndef map(table, row):\n  write(table)\n"
	)
	h, _ := hosttest.New(t)
	rapid.Check(t, func(t *rapid.T) {
		job := stagetest.Job(t, h, examples.Employees())
		job.Options = spec.Options{Mappers: rapid.IntRange(1, 3).Draw(t, "mappers"), Reducers: rapid.IntRange(1, 7).Draw(t, "reducers")}
		code := rapid.SampledFrom([]string{emits + reduces, emits + combines + reduces, mapSide}).Draw(t, "code")
		result, err := h.Engine.RunProgram(t.Context(), job, spec.Program{Code: code}, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer result.Close()
		wantTidyFrames(t, replay.OfCalls(ran.Last(&result.Report, &result.Trace)))
	})
}

func wantTidyFrames(t *rapid.T, script *replay.Script) {
	narrow := rapid.Bool().Draw(t, "narrow")
	first := New(script, View{Narrow: narrow})
	for frame := range script.Frames {
		s := New(script, View{Frame: frame, Narrow: narrow})
		if s.height != first.height || len(s.panels) != len(first.panels) ||
			!slices.EqualFunc(s.chips, first.chips, func(a, b chip) bool { return slices.Equal(a.cells, b.cells) }) {
			t.Fatalf("frame %d has other shapes than the first, so it cannot be animated", frame)
		}
		for i, p := range s.panels {
			if !p.hidden && slices.ContainsFunc(s.panels[:i], func(o panel) bool { return !o.hidden && overlap(p.Box, o.Box) }) {
				t.Fatalf("frame %d: %+v overlaps another panel", frame, p)
			}
		}
		for _, b := range s.bars {
			s.chips = append(s.chips, chip{Box: b.Box, cells: []string{b.Label}, hidden: b.hidden})
		}
		for i, c := range s.chips {
			housed := slices.ContainsFunc(s.panels, func(p panel) bool { return p.holds(c.Box) })
			if !c.hidden && (!housed || slices.ContainsFunc(s.chips[:i], func(o chip) bool { return !o.hidden && overlap(c.Box, o.Box) })) {
				t.Fatalf("frame %d: %+v is outside the panels or on another chip", frame, c)
			}
		}
	}
}

func employees(t *testing.T) *replay.Script {
	h, _ := hosttest.New(t)
	example := examples.Employees()
	example.Options.Order = spec.KeyOrder
	result := stagetest.Run(t, h, example)
	return replay.New(ran.Last(&result.Report, &result.Trace))
}

// The reducers and the order of the keys are those that Hadoop 3.4.2 gave. It promises no order within a key.
func TestEmployeesLandAsOnHadoop(t *testing.T) {
	script := employees(t)
	s := New(script, View{Frame: len(script.Frames) - 1})
	for part, want := range map[string]string{
		"part-r-00000": "elong,xiaoming,2000 elong,ali,2000 jd,david,1600 jd,mike,1600 tengxun,xiaoming,2200 tengxun,lilei,2200",
		"part-r-00001": "xxx,aaa,null",
		"part-r-00002": "tb,mike,1800 tb,lucifer,1800",
	} {
		p := s.panels[slices.IndexFunc(s.panels, func(p panel) bool { return p.title == part && !p.hidden })]
		chips := slices.DeleteFunc(slices.Clone(s.chips), func(c chip) bool { return !p.holds(c.Box) })
		slices.SortFunc(chips, func(a, b chip) int { return a.Y - b.Y })
		var rows []string
		for _, c := range chips {
			rows = append(rows, strings.Join(c.cells, ","))
		}
		if got := strings.Join(rows, " "); got != want {
			t.Errorf("%s shows %s, want %s", part, got, want)
		}
	}
}

func TestFollowingLightsOnlyTheWay(t *testing.T) {
	script := employees(t)
	david, salary := script.Index(spec.Left, 0), script.Index(spec.Right, 0)
	for _, c := range []struct {
		followed []int
		want     string
	}{
		{[]int{david}, "jd,david|jd a:david|jd a:david|jd,david,1600"},
		{[]int{salary}, "jd,1600|jd b:1600|jd b:1600|jd,david,1600|jd,mike,1600"},
		{[]int{david, salary}, "jd,david|jd,1600|jd a:david|jd b:1600|jd a:david|jd b:1600|jd,david,1600"},
	} {
		s := New(script, View{Frame: len(script.Frames) - 1, Followed: c.followed})
		var lit []string
		for _, chip := range s.chips {
			if s.followed(chip.rows) {
				lit = append(lit, strings.Join(chip.cells, chip.separator))
			}
		}
		if got := strings.Join(lit, "|"); got != c.want {
			t.Errorf("following %v lights %s, want %s", c.followed, got, c.want)
		}
	}
}
