// Package replay cuts the trace of a small run, or a sample of any, into frames. It decides nothing
// about the join: every key, reducer, partner and result row is the trace's.
// Tasks that ran at the same time are shown one after another.
package replay

import (
	"fmt"
	"slices"
	"strings"

	"mrjoin/app/internal/stage/ran"
	"mrjoin/internal/few"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Beyond these a run no longer reads row by row.
const (
	maxRows     = 40
	maxSplits   = 14
	maxReducers = 8
)

// Phase is a run of frames.
type Phase string

// The phases. A map-side join has Broadcast and Probe in place of those from Map to Reduce.
const (
	Files     Phase = "Files"
	Split     Phase = "Split"
	Map       Phase = "Map"
	Combine   Phase = "Combine"
	Partition Phase = "Partition"
	Shuffle   Phase = "Shuffle"
	Group     Phase = "Group"
	Reduce    Phase = "Reduce"
	Broadcast Phase = "Broadcast"
	Probe     Phase = "Probe"
	Output    Phase = "Output"
)

// Frame is one moment of the replay.
type Frame struct {
	Phase    Phase
	Sentence string
	// Line is the lit line of the pseudocode, and CodeLine that of a user's code.
	Line     Action
	CodeLine int
	// Rows and Pairs are those it is about, as indexes into the script's.
	Rows, Pairs []int
	// Task is the reducer, or on the map side the mapper, that is at work, as an index into the script's.
	Task     int
	Counters report.Counters
}

// NoTask is the Task of a frame that is about them all.
const NoTask = -1

// Row is an input row.
type Row struct {
	*report.Record
	// KeyNumber counts keys in the order they first appear. It is NoKey for a row that gave none.
	KeyNumber int
	// Mapped is the frame at which a mapper reads it.
	Mapped int
}

// NoKey is the KeyNumber of what has none.
const NoKey = -1

// Pair is a key and a value that a mapper emitted. In a join, each row has one, at its own index.
type Pair struct {
	Key, Value         string
	KeyNumber, Reducer int
	// Rows are the input rows that it stands for, and From the pairs that a combiner made it of.
	Rows, From []int
	// These are frames. Addressed is 0 for a pair that a combiner took, and Combined for any other.
	Emitted, Combined, Addressed int
}

// Unknown is the Worker of a task that the trace does not list, and of several tasks.
const Unknown = -1

// Task is a mapper or a reducer. In a sample, one stands for all those that have no drawn row.
type Task struct {
	Name string
	// Worker is Unknown if the trace does not tell.
	Worker int
	// Load counts the rows that a mapper read of Splits, or the records that a reducer got. Not all need be drawn.
	Load int64
	// Rows are those that a mapper reads. Pairs are those that it emits or that a reducer gets, in the order they came.
	Rows, Pairs []int
	// Groups is how a reducer arranges its pairs.
	Groups [][]int
	// Filled is the frame at which a reducer gets its pairs, or a mapper its copy of the right table.
	Filled int
}

// Written is a row of the output.
type Written struct {
	Cells []string
	// From lists the rows that made it, left first.
	From []int
	// Task wrote it into Part at Frame. Source is the pair that it came from or, without a shuffle, the row.
	Task, Part, Frame, Source int
}

// Script is the whole replay.
type Script struct {
	ran.Join
	// Calls is set if the script tells those, and not the join.
	Calls *report.Calls
	// IsSample says that only some rows are drawn. Keys has those by which they were chosen, if they were.
	IsSample bool
	Keys     []report.SampledKey
	// Splits are those that mappers read, and Shuffles says whether reducers follow. Loads has an entry for each of Reducers.
	Splits   []report.Split
	Loads    []report.Reducer
	Shuffles bool
	// Cached says that the right table goes whole to every mapper.
	Cached bool

	Frames            []Frame
	Rows              []Row
	Pairs             []Pair
	Mappers, Reducers []Task
	// Written is in the order of the frames.
	Written []Written

	// counted is how far the counters have come.
	counted report.Counters
}

// New returns the replay of a join, or nil if it is too large for one.
func New(j ran.Join) *Script {
	if !readable(j) {
		return nil
	}
	return ofJoin(j, nil)
}

// OfSample returns the replay of a sample's rows.
func OfSample(j ran.Join, sample *report.JoinSample) *Script {
	return ofJoin(j.Sampled(sample), sample.Keys)
}

func ofJoin(j ran.Join, sampled []report.SampledKey) *Script {
	s := &Script{Join: j, Keys: sampled, Splits: mappedSplits(j, j.MapSide()), Loads: j.Trace.Reducers, Shuffles: !j.MapSide(), Cached: j.MapSide()}
	s.IsSample = !readable(j)
	var keys []string
	for i := range j.Trace.Records {
		record := &j.Trace.Records[i]
		key := sharedKey(j, record)
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
		s.Rows = append(s.Rows, Row{Record: record, KeyNumber: slices.Index(keys, key)})
	}
	alike := "with the same key"
	if j.Plan.Condition != nil {
		alike = "that could be partners"
	}
	drawn := ""
	if s.IsSample {
		s.gatherUndrawn()
		drawn = fmt.Sprintf(" The stage draws %s, and bars stand for any others.", human.Count(len(s.Rows), "row"))
	}
	s.add(Frame{Phase: Files}, "%s and %s.%s Rows %s share a colour and a mark.", s.size(spec.Left), s.size(spec.Right), drawn, alike)
	if s.MapSide() {
		s.scriptMapSide()
	} else {
		s.scriptReduceSide(len(keys))
	}
	return s
}

func mappedSplits(j ran.Join, isCached bool) []report.Split {
	return slices.DeleteFunc(slices.Clone(j.Trace.Splits), func(split report.Split) bool { return isCached && split.Side == spec.Right })
}

func (s *Script) size(side spec.Side) string {
	words := s.opening(side) + " has " + human.Count(s.Table(side).Rows, "row")
	if s.Table(side).FilteredRows > 0 {
		words += " after its filter"
	}
	return words
}

// opening names a table at the start of a sentence. A file's name keeps its case.
func (s *Script) opening(side spec.Side) string {
	name := s.Name(side)
	if s.ReadsFile(side) {
		return name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// onward says where the joined rows go, if they are not the result.
func (s *Script) onward() string {
	if s.MakesResult() {
		return ""
	}
	next := " Next: " + s.Onward() + "."
	if s.Totals != nil {
		return " Under totals, a joined row has only the columns that are needed." + next
	}
	return next
}

func readable(j ran.Join) bool {
	t := j.Trace
	cutShort := func(record report.Record) bool { return record.Side == spec.Left && record.Met > report.MaxMeetings }
	copies := int64(0)
	if j.MapSide() {
		copies = j.Right.Rows * int64(j.Plan.MappersRun)
	}
	return t.Complete && len(t.Records) <= maxRows && j.JoinedRows <= maxRows && copies <= maxRows &&
		len(mappedSplits(j, j.MapSide())) <= maxSplits && j.Plan.Reducers <= maxReducers && !slices.ContainsFunc(t.Records, cutShort)
}

// Sorted reports whether the reducers got their records in key order, as Hadoop's do.
func (s *Script) Sorted() bool { return s.InParts() || s.Trace.Swept }

// InParts reports whether the reducers' rows stay apart, as Hadoop's do.
func (s *Script) InParts() bool { return s.Plan.Order == spec.KeyOrder || s.Calls != nil && s.Shuffles }

// Phases lists the run's phases in order.
func (s *Script) Phases() []Phase {
	var phases []Phase
	for _, frame := range s.Frames {
		phases = append(phases, frame.Phase)
	}
	return slices.Compact(phases)
}

// End is the last frame of a phase, or of the run if it has no such phase.
func (s *Script) End(phase Phase) int {
	for i, frame := range slices.Backward(s.Frames) {
		if frame.Phase == phase {
			return i
		}
	}
	return len(s.Frames) - 1
}

// hasBegun reports whether a phase has by some frame. It is also true of one that the run lacks.
func (s *Script) hasBegun(phase Phase, frame int) bool {
	return slices.IndexFunc(s.Frames, func(f Frame) bool { return f.Phase == phase }) <= frame
}

// Select lists the rows of a side, or with split from 0 only those of that split.
func (s *Script) Select(side spec.Side, split int) []int {
	return s.where(func(row Row) bool { return row.Side == side && (split == WholeTable || row.Split == split) })
}

// WholeTable makes Select take every split.
const WholeTable = -1

// Index finds an input row among Rows, or is -1.
func (s *Script) Index(side spec.Side, row int64) int {
	return slices.IndexFunc(s.Rows, func(drawn Row) bool { return drawn.Side == side && drawn.Row == row })
}

// InFileOrder lists the indexes of Written as the merge of an input-order join leaves them.
func (s *Script) InFileOrder() []int {
	order := make([]int, len(s.Written))
	for i := range order {
		order[i] = i
	}
	few.Sort(order, func(a, b int) int { return s.Written[a].From[0] - s.Written[b].From[0] })
	return order
}

func (s *Script) where(wanted func(Row) bool) []int {
	var rows []int
	for i, row := range s.Rows {
		if wanted(row) {
			rows = append(rows, i)
		}
	}
	return rows
}

// next is the number of the frame that add will make.
func (s *Script) next() int { return len(s.Frames) }

func (s *Script) add(frame Frame, format string, args ...any) {
	frame.Sentence, frame.Counters = fmt.Sprintf(format, args...), s.counted
	if s.IsSample {
		frame.Counters = s.Counters // Counting the drawn rows would give figures that the job never had.
	}
	if s.Calls == nil {
		frame.Pairs = frame.Rows
	}
	s.Frames = append(s.Frames, frame)
}

// worker is where the attempt that counted ran.
func (s *Script) worker(phase report.Phase, table fault.Table, number int) int {
	for _, span := range slices.Backward(s.JobSpans) {
		if span.Step == s.Number && span.Phase == phase && span.Table == table && span.Number == number && !span.Lost {
			return span.Worker
		}
	}
	return Unknown
}

// decide adds the frame in which a row meets its partners, or finds none.
func (s *Script) decide(phase Phase, index, task, part int) {
	row := s.Rows[index]
	frame := Frame{Phase: phase, Line: writeAlone, Rows: []int{index}, Task: task}
	if row.Side == spec.Right {
		frame.Line = 0 // Unless the join keeps such a row, no line deals with it.
		if s.Plan.How.KeepsUnmatched(spec.Right) {
			frame.Line = writeRightAlone
		}
	}
	for _, meeting := range s.drawnMeetings(row) {
		from := []int{index}
		if !meeting.Alone {
			frame.Line = writePair
		}
		if partner := s.Index(spec.Right, meeting.Partner); partner >= 0 && !meeting.Alone {
			from = append(from, partner)
			frame.Rows = append(frame.Rows, partner)
		}
		if meeting.Output != nil {
			s.Written = append(s.Written, Written{Cells: meeting.Output, From: from, Task: task, Part: part, Frame: s.next(), Source: index})
		}
	}
	if phase == Reduce {
		s.counted.ReduceOutputRecords = int64(len(s.Written))
	} else {
		s.counted.MapOutputRecords = int64(len(s.Written))
	}
	s.add(frame, "%s: %s %s", Quote(row.Cells), Met(s.Join, row.Record), Wrote(s.Join, row.Record))
}

// drawnMeetings lists those with a drawn partner or, if there are none, the first.
func (s *Script) drawnMeetings(row Row) []report.Meeting {
	drawn := slices.DeleteFunc(slices.Clone(row.Meetings), func(m report.Meeting) bool { return s.Index(spec.Right, m.Partner) < 0 })
	if len(drawn) == 0 {
		return row.Meetings[:min(len(row.Meetings), 1)]
	}
	return drawn
}
