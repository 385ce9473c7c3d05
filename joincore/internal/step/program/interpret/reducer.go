package interpret

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/program"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func reducePartition(env *task.Env, args *program.ReduceArgs, result *program.Result) error {
	w := newWorker(env, args.Plan, result)
	defer w.finish()
	sorter := shuffle.NewSorter(env.Files, env.Scratch, env.Memory/2)
	var stream shuffle.Stream
	var record shuffle.Record
	for stream.Reset(env.Files, args.Segments, env.Chunk); stream.Next(&record); {
		w.guard.input += int64(record.Size())
		sorter.Add(&record, stream.Buf)
	}
	result.Groups = w.callForEachKey(report.ReduceFunction, sorter)
	return nil
}

// numbered is a value as it travelled, with the number of its record in the trace.
type numbered struct {
	encoded []byte
	id      int
}

// maxValues keeps one key's list within the memory that the code may hold.
const maxValues = 500_000

// callForEachKey returns how many keys there were.
func (w *worker) callForEachKey(function report.Function, sorter *shuffle.Sorter) (count int64) {
	var key []byte
	var values []numbered
	endKey := func() {
		if len(values) > 0 && w.isWell() {
			w.callWithValues(function, string(key), values)
			count++
		}
		values = values[:0]
	}
	for record, buf := range sorter.Sorted() {
		if !bytes.Equal(key, record.KeyIn(buf)) {
			endKey()
			key = append(key[:0], record.KeyIn(buf)...)
		}
		if len(values) == maxValues {
			w.result.Mistake = &program.Mistake{IsLimit: true, Advice: "Choose a key that parts the rows further, or add a combiner and more mappers.",
				Problem: fmt.Sprintf("the key %s has more than the limit of %s", human.Quote(string(key)), human.Count(maxValues, "value"))}
		}
		if !w.isWell() {
			break
		}
		values = append(values, numbered{bytes.Clone(record.ValueIn(buf)), int(record.Place())})
	}
	endKey()
	return count
}

func (w *worker) callWithValues(function report.Function, key string, values []numbered) {
	switch w.plan.Values {
	case spec.AsEmitted:
	case spec.Reversed:
		slices.Reverse(values)
	default:
		random := rand.New(rand.NewPCG(uint64(keys.HadoopHash([]byte(key))), 1))
		random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	}
	call, list := report.Call{Function: function, Key: key}, make([]starlark.Value, len(values))
	for i, v := range values {
		list[i], _ = cutValue(v.encoded)
		if w.result.Log != nil {
			call.Took = append(call.Took, v.id-program.RecordID(w.mapper, 0))
		}
	}
	given := func() string {
		const most = 6
		var shown []string
		for _, v := range values[:min(len(values), most)] {
			// The code may have changed the value since.
			asGiven, _ := cutValue(v.encoded)
			shown = append(shown, show(asGiven))
		}
		if len(values) > most {
			shown = append(shown, "…")
		}
		return fmt.Sprintf("the key %s and the values [%s]", human.Quote(key), strings.Join(shown, ", "))
	}
	w.key = key
	w.run(call, len(list), given, starlark.String(key), starlark.NewList(list))
}
