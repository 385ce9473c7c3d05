// Package workspace is the state of the join screen, in plain Go: two tables,
// the choices, and the latest run. All its methods are for the page's loop.
package workspace

import (
	"context"
	"slices"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Workspace is one user's work on the join screen.
type Workspace struct {
	Slots   [2]Slot
	Options spec.Options
	// Candidates ranks key pairs for the two tables. Suggested says that the key is the first, not the user's.
	Candidates []report.Candidate
	Suggested  bool
	// Recipe says where the choices came from, if they were loaded.
	Recipe string
	// OnWindows says that the equal command is for the shells of Windows.
	OnWindows bool

	// Activity is nil unless something runs.
	Activity *Activity
	Failure  *fault.Error
	Outcome  *Outcome

	host *host.Host
	// suggesting counts the requests for a suggestion; only the latest one's answer is wanted.
	suggesting int
	// keyPending says that a suggestion is on its way.
	keyPending bool
	// fromExample says that the choices are an example's, which the user's own files should not inherit.
	fromExample bool
	wanted      *wantedRun
	// retired tables may still be read by the outcome or a running job.
	retired []Slot
}

// Slot is one side's table.
type Slot struct {
	Table engine.Table
	// Size is in bytes, or 0 if it is not known.
	Size int64
	// Preview is nil until the table has been read, and Stale while it is being read.
	Preview *engine.Preview
	Stale   bool

	// reads identifies the latest request for a preview.
	reads *int
	// source is the earlier result that the table is made of, if any.
	source *engine.Result
}

// Filled reports whether the slot has a table.
func (s *Slot) Filled() bool { return s.Table.Name != "" }

// IsResult reports whether the table is an earlier result and nothing else. There is then no choice in how it is read.
func (s *Slot) IsResult() bool { return s.source != nil && len(s.Table.Files) == 1 }

// Readable reports whether the table's columns are known.
func (s *Slot) Readable() bool { return s.Preview != nil && !s.Stale && len(s.Preview.Columns) > 0 }

// New returns an empty workspace.
func New(h *host.Host) *Workspace { return &Workspace{host: h} }

func (w *Workspace) job() engine.Job {
	return engine.Job{Left: w.Slots[spec.Left].Table, Right: w.Slots[spec.Right].Table, Options: w.Options}
}

// Put gives a side a table. The choices stay, as next month's file needs the
// same; but those made for reading another file go, unless a recipe made them.
func (w *Workspace) Put(side spec.Side, table engine.Table, size int64) {
	if w.fromExample {
		w.Options, w.fromExample = spec.Options{}, false
	}
	w.retired = append(w.retired, w.Slots[side])
	if was := w.Slots[side].Table.Name; w.Recipe == "" && was != table.Name {
		*w.Options.Reading(side) = spec.Reading{}
	}
	w.Slots[side] = Slot{Table: table, Size: size}
	w.Cancel()
	w.dropOutcome()
	w.read(side)
}

// PutText gives a side a table of typed or pasted text.
func (w *Workspace) PutText(side spec.Side, name, text string) {
	table, err := w.host.TextTable(name, text)
	if err != nil {
		w.Fail(err)
		return
	}
	w.Put(side, table, int64(len(text)))
}

// Clear empties a side.
func (w *Workspace) Clear(side spec.Side) { w.Put(side, engine.Table{}, 0) }

// FreeSide is where a table goes that was not aimed at a side. ok is false if both are taken.
func (w *Workspace) FreeSide() (side spec.Side, ok bool) {
	if w.Slots[spec.Left].Filled() {
		side = spec.Right
	}
	return side, !w.Slots[side].Filled()
}

// LoadExample replaces the tables and the choices.
func (w *Workspace) LoadExample(example examples.Example) {
	w.Recipe, w.Suggested = "", false
	w.Clear(spec.Left)
	w.Clear(spec.Right)
	w.Options = example.Options
	for side, table := range example.Tables {
		w.PutText(spec.Side(side), table.Name, table.Text)
	}
	w.fromExample = true
}

// Swap exchanges the tables, with the choices that belong to each.
func (w *Workspace) Swap() {
	w.Cancel()
	w.dropOutcome()
	o := &w.Options
	w.Slots[0], w.Slots[1] = w.Slots[1], w.Slots[0]
	o.Left, o.Right, o.Select, o.On = o.Right, o.Left, nil, slices.Clone(o.On)
	o.LeftWhere, o.RightWhere = o.RightWhere, o.LeftWhere
	o.LeftCombine, o.RightCombine = o.RightCombine, o.LeftCombine
	for i, pair := range o.On {
		o.On[i] = spec.KeyPair{Left: pair.Right, Right: pair.Left}
	}
	if o.Expect != "" {
		o.Expect = o.Expect[2:] + ":" + o.Expect[:1]
	}
	w.read(spec.Left)
	w.read(spec.Right)
}

// Reread changes how a side is read. The preview follows.
func (w *Workspace) Reread(side spec.Side, change func(*spec.Reading)) {
	change(w.Options.Reading(side))
	w.read(side)
}

func (w *Workspace) read(side spec.Side) {
	slot, request, job := &w.Slots[side], new(int), w.job()
	w.Failure, w.Candidates, slot.reads = nil, nil, request
	w.wanted, w.keyPending = nil, false
	w.suggesting++
	if !slot.Filled() {
		return
	}
	slot.Stale = true
	w.host.Background(func() func() {
		preview, err := w.host.Engine.Preview(context.Background(), job, side)
		if err != nil {
			preview = &engine.Preview{Fault: fault.From(err)}
		}
		return func() {
			if slot.reads == request {
				slot.Preview, slot.Stale = preview, false
				w.settleKey()
				w.startWantedRun()
			}
		}
	})
}

// Trouble is the failure to show: the latest run's, or else what a preview found.
func (w *Workspace) Trouble() *fault.Error {
	for side := 0; w.Failure == nil && w.Outcome == nil && w.Activity == nil && side < len(w.Slots); side++ {
		if slot := &w.Slots[side]; slot.Preview != nil && !slot.Stale && slot.Preview.Fault != nil {
			return slot.Preview.Fault
		}
	}
	return w.Failure
}

// Fail shows an error.
func (w *Workspace) Fail(err error) { w.Failure = fault.From(err) }

// releaseRetired frees replaced tables once nothing reads them.
func (w *Workspace) releaseRetired() {
	if w.Activity != nil || w.Outcome != nil {
		return
	}
	for _, slot := range w.retired {
		w.host.Release(slot.Table)
		if slot.source != nil {
			slot.source.Close()
		}
	}
	w.retired = nil
}

// Append adds files to a side's table.
func (w *Workspace) Append(side spec.Side, files []engine.File, size int64) {
	w.Cancel()
	w.dropOutcome()
	slot := &w.Slots[side]
	slot.Table.Files, slot.Size = slices.Concat(slot.Table.Files, files), slot.Size+size
	w.read(side)
}
