package engine

import (
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// delivery collects the result's parts, which are finished in any order.
type delivery struct {
	parts []task.Part
	ready []bool
	// streamed counts the parts that Job.Stream has had.
	streamed int
}

func (r *run) beginDelivery(parts int) error {
	r.delivery = delivery{parts: make([]task.Part, parts), ready: make([]bool, parts)}
	if r.job.Stream == nil || !r.hasHeader() {
		return nil
	}
	_, err := r.job.Stream.Write(sink.Header(Names(r.columns), spec.CSV))
	return err
}

func (r *run) deliver(number int, part task.Part) error {
	d := &r.delivery
	d.parts[number], d.ready[number] = part, true
	for ; r.job.Stream != nil && d.streamed < len(d.parts) && d.ready[d.streamed]; d.streamed++ {
		if next := d.parts[d.streamed]; next.Size > 0 {
			if err := storage.Copy(r.job.Stream, r.Store, next.Blob); err != nil {
				return err
			}
			r.Store.Remove(next.Blob)
		}
		d.parts[d.streamed] = task.Part{}
	}
	return nil
}
