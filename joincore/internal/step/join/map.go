package join

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

type mapResult struct {
	record.SplitResult
	Segments []shuffle.Segment `json:",omitempty"`
	// Route lists each row's reducer, if the rows are to be woven back into their order.
	Route []shuffle.Segment `json:",omitempty"`
	// HotRows counts the rows of each of the plan's hot keys.
	HotRows []int64 `json:",omitempty"`
}

// mapOp partitions a split's records for the reducers. Without reducers they all
// go to one partition, which is the table to broadcast.
var mapOp = task.Define("map", func(env *task.Env, args *record.SplitArgs, result *mapResult) error {
	s, err := record.Open(env, args, &result.SplitResult)
	if err != nil {
		return err
	}
	s.SetBadRowsAside(env)
	plan, out := args.Plan, &task.Cached[buffers](env.Own).mapped
	// Segments of a megabyte are cheap to read, and a smaller buffer is cheaper to fill.
	limit := min(max(plan.Reducers, 8), 32) << 20
	if plan.Reducers == 0 {
		limit = env.Chunk
	}
	out.Reset(env.Create(env.Out), plan.Reducers+1, int((args.Split.To-args.Split.From)*8/5), min(int(env.Memory/6), limit))
	p := record.NewPartitioner(args, &result.SplitResult)
	routed := plan.Reducers > 0 && plan.Order == spec.InputOrder && (args.Side == spec.Left || plan.How.KeepsUnmatched(spec.Right))
	routeFile := env.Create(env.Scratch + "route")
	var route []byte
	var reducers [scan.BatchSize]uint16
	for s.Next() {
		to := reducers[:len(s.Batch)]
		if plan.Reducers > 0 {
			p.ChooseAll(s.Batch, s.Buf, to)
		}
		out.AddAll(to, s.Batch, s.Buf)
		if routed {
			route = appendRoute(route, to, plan.Reducers)
		}
		if len(route) >= env.Chunk {
			routeFile.Put(route)
			route = route[:0]
		}
	}
	routeFile.Put(route)
	if routeFile.Size > 0 {
		result.Route = []shuffle.Segment{{Blob: routeFile.Name, Size: routeFile.Size}}
	}
	result.Segments, result.HotRows = out.Finish(), p.HotRows
	// Every mapper is sent the list of a broadcast table's segments, so they are made one.
	if plan.Reducers == 0 && len(result.Segments) > 1 {
		size, records := shuffle.Total(result.Segments)
		result.Segments = []shuffle.Segment{{Blob: env.Out, Size: size, Records: records}}
	}
	return s.Finish()
})

// appendRoute leaves out the rows that go to all reducers.
func appendRoute(route []byte, to []uint16, reducers int) []byte {
	route, end := word.Room(route, 2*len(to)), len(route)
	for _, reducer := range to {
		if int(reducer) < reducers {
			word.Store32(route, end, uint32(reducer))
			end += 2
		}
	}
	return route[:end]
}
