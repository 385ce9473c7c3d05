package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"mrjoin/joincore/spec"
)

func TestSeveralTasksWriteOneParquetFile(t *testing.T) {
	var text strings.Builder
	text.WriteString("id,kind\n")
	for id := range 140_000 {
		fmt.Fprintf(&text, "%d,k%d\n", id, id%7)
	}
	r := newRig(t)
	file, _ := r.written(r.through(r.table("t.csv", text.String()), "mappers:2 split-size:100000"), spec.Parquet)
	if groups := len(must(parquet.OpenFile(strings.NewReader(file), int64(len(file))))(t).RowGroups()); groups != 2 {
		t.Errorf("got %d row groups", groups)
	}
	r.gives(r.through(r.table("t.parquet", file), ""), spec.CSV, text.String(), "")
}

func TestLostAndRepeatedTasksChangeNoParquetFile(t *testing.T) {
	write := func(r *rig) string {
		file, _ := r.written(r.through(r.table("sales.parquet", parquetOf(t, manySales(100))), "split-size:9000"), spec.Parquet)
		r.wantEmptyStore()
		return file
	}
	want := write(newRig(t))
	var allLost []string
	for seed := range uint64(30) {
		r := newRig(t)
		lost := r.disturb(seed)
		if write(r) != want {
			t.Errorf("the file differs after losing %v", *lost)
		}
		allLost = append(allLost, *lost...)
	}
	for _, op := range []string{"begin-file", "write-piece", "end-file"} {
		if !slices.Contains(allLost, op) {
			t.Errorf("no %s task was lost", op)
		}
	}
}

func TestAMissingPartnerIsNullWhetherOrNotTheLookupHasBlanks(t *testing.T) {
	const times = 20
	left := "id\n" + strings.Repeat("1\n2\n3\n", times)
	for _, second := range []string{"", "y"} {
		r := newRig(t)
		right := "id,a,b\n1,x,x\n2,y," + second + "\n"
		inParquet, _ := r.written(r.through(r.table("right.csv", right), ""), spec.Parquet)
		want := strings.Repeat(`{"id":"1","a":"x","b":"x"}`+"\n"+`{"id":"2","a":"y","b":"`+second+`"}`+"\n"+`{"id":"3","a":null,"b":null}`+"\n", times)
		for _, lookup := range []string{right, inParquet} {
			r.gives(r.chain("on:id", left, lookup), spec.JSONL, want, "")
			file, _ := r.written(r.chain("on:id", left, lookup), spec.Parquet)
			r.gives(r.through(r.table("again.parquet", file), ""), spec.JSONL, want, "")
		}
	}
}
