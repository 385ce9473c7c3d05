package chart

import (
	"fmt"
	"strings"
	"testing"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/ran"
	"mrjoin/app/internal/stage/stagetest"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// check counts the shapes, and reports a box that leaves the picture.
func check(t *testing.T, p picture.Picture, shapes []picture.Shape, origin picture.Point) (count int) {
	for _, s := range shapes {
		at := origin
		if s.At != nil {
			at = picture.Point{X: at.X + s.At.X, Y: at.Y + s.At.Y}
		}
		if a := s.Attributes; s.Tag == "rect" {
			if box := (picture.Box{X: at.X + a[1].(int), Y: at.Y + a[3].(int), W: a[5].(int), H: a[7].(int)}); box.X < 0 || box.W < 0 || box.Right() > p.Width || box.Bottom() > p.Height {
				t.Errorf("%+v leaves a picture of %d by %d", box, p.Width, p.Height)
			}
		}
		count += 1 + check(t, p, s.Children, at)
	}
	return count
}

func TestChartsStayBoundedHoweverManyTasks(t *testing.T) {
	h, _ := hosttest.New(t)
	var table strings.Builder
	table.WriteString("key,value\n")
	for i := range 5000 {
		fmt.Fprintf(&table, "k%d,v\n", i)
	}
	for _, options := range []spec.Options{
		{Strategy: spec.ReduceSide, Reducers: 200, SplitSize: 200, Mappers: 4},
		{Strategy: spec.ReduceSide, Reducers: 1},
		{Strategy: spec.MapSide, SplitSize: 200, Mappers: 20},
	} {
		options.On = []spec.KeyPair{{Left: "key", Right: "key"}}
		result := stagetest.Run(t, h, examples.Example{Options: options,
			Tables: [2]examples.Table{{Name: "a.csv", Text: table.String()}, {Name: "b.csv", Text: table.String()}}})
		for _, narrow := range []bool{false, true} {
			p := Sheet(narrow, AtScale(ran.Last(&result.Report, &result.Trace))...)
			if shapes := check(t, p, p.Shapes, picture.Point{}); shapes > 2500 || p.Height > 2200 {
				t.Errorf("%+v: %d shapes, %d high", options, shapes, p.Height)
			}
			c := result.Report.Counters
			if moved := human.Size(max(c.ReduceShuffleBytes, c.HeldBytes)); !strings.Contains(p.Label, moved) {
				t.Errorf("the label does not say that %s moved: %s", moved, p.Label)
			}
		}
	}
}

func TestALoneFlowIsALabelledArrow(t *testing.T) {
	h, _ := hosttest.New(t)
	example := examples.Employees()
	example.Options = spec.Options{On: example.Options.On}
	result := stagetest.Run(t, h, example)
	file := Sheet(false, Flows(&result.Report, &result.Trace, 0)).File()
	for _, want := range []string{"to 1 mapper.", ">right table<", ">4 rows<", ">mapper 0<"} {
		if !strings.Contains(file, want) {
			t.Errorf("no %q in %s", want, file)
		}
	}
}
