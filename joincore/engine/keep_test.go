package engine_test

import (
	"archive/zip"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

const keepLeft, keepRight = "k,v\n1,a\n2,b\n3,c\n", "k,v,n\n1,x,5\n2,y,40\n2,\"z,\",7\n"

func TestKeep(t *testing.T) {
	for choices, want := range map[string]string{
		"keep:v_right,k":                                       "v_right,k\nx,1\ny,2\n\"z,\",2\n,3\n",
		"status:s keep:s,1":                                    "s,k\nboth,1\nboth,2\nboth,2\nleft_only,3\n",
		"where:n>5 keep:v_right":                               "v_right\ny\n\"z,\"\n",
		"sort:n:desc keep:v_right":                             "v_right\ny\n\"z,\"\nx\n\"\"\n",
		"group-by:v total:sum:n keep:sum_n":                    "sum_n\n5\n47\n\"\"\n",
		"where:n>99 keep:k":                                    "k\n",
		"where:n>5 keep:v_right,k then on:k=k how:semi keep:1": "v_right\ny\n\"z,\"\n",
	} {
		r := newRig(t)
		job := r.chain("on:k "+choices, []string{keepLeft, keepRight, keepLeft}[:2+strings.Count(choices, "then")]...)
		result := r.run(job)
		header, _, _ := strings.Cut(want, "\n")
		if got := r.export(result, spec.CSV); got != want || strings.Join(engine.Names(result.Columns), ",") != header {
			t.Errorf("%s gives %q and %v, want %q", choices, got, result.Columns, want)
		}
		var streamed strings.Builder
		job.Stream = &streamed
		r.run(job)
		if streamed.String() != want {
			t.Errorf("%s streams %q", choices, streamed.String())
		}
	}
}

func TestKeepIsCheckedBeforeAnyRowIsRead(t *testing.T) {
	r := newRig(t)
	counts := r.countTasks()
	r.refuses(r.chain("on:k then on:k keep:k,1", keepLeft, keepRight, keepLeft), fault.Usage, `"k" is kept twice`)
	r.refuses(r.chain("on:k total:count keep:k", keepLeft, keepRight), fault.Column, `no column "k" to keep`)
	if len(counts) != 1 {
		t.Errorf("these tasks ran: %v", counts)
	}
}

func TestKeepCostsAPlainJoinNoPass(t *testing.T) {
	r := newRig(t)
	counts := r.countTasks()
	r.run(r.chain("on:k keep:n", keepLeft, keepRight))
	if counts["keep"] > 0 {
		t.Errorf("these tasks ran: %v", counts)
	}
}

func TestKeepLeavesHadoopAPartForEachReducer(t *testing.T) {
	r := newRig(t)
	result := r.run(r.chain("on:k format:hadoop reducers:5 where:n>5 keep:n,k", keepLeft, keepRight))
	if outputs := must(result.Export(t.Context(), spec.Hadoop, nil))(t); len(outputs) != 6 || r.export(result, spec.Hadoop) != "40\t2\n7\t2\n" {
		t.Errorf("got %v with %q", outputs, r.export(result, spec.Hadoop))
	}
}

func TestKeptTotalsAreNumbersInAWorkbook(t *testing.T) {
	r := newRig(t)
	sheet := func(choices string) string {
		book := r.export(r.run(r.chain("on:k total:mean:n "+choices, "k\n1\n", "k,n\n1,5.50\n")), spec.XLSX)
		return string(must(fs.ReadFile(must(zip.NewReader(strings.NewReader(book), int64(len(book))))(t), "xl/worksheets/sheet1.xml"))(t))
	}
	if got, want := sheet("group-by:k keep:mean_n"), sheet(""); got != want || !strings.Contains(got, "<v>5.5") {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestRowsAreFollowedThroughKeep(t *testing.T) {
	r := newRig(t)
	records := must(r.run(r.chain("on:k keep:n", keepLeft, keepRight)).FollowOutput(t.Context(), 2))(t)
	if len(records) != 2 || records[0].Row != 1 || records[1].Row != 2 {
		t.Errorf("got %+v", records)
	}
	sorted := r.run(r.chain("on:k sort:v keep:n", keepLeft, keepRight))
	if record := must(sorted.Follow(t.Context(), spec.Left, 1))(t); !slices.Equal(record.Cells, []string{"2", "b"}) {
		t.Errorf("got %+v", record)
	}
}
