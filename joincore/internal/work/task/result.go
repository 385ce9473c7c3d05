package task

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/report"
)

// Result is what an attempt reports. Each Op fills the fields that it has.
type Result struct {
	// Attempt is the task as it was sent. The scheduler fills it in.
	Attempt *Task `json:"-"`
	// Fault is bad data or a full disk: running the task again would not help.
	Fault *fault.Error `json:",omitempty"`
	// NeedsWorkbook asks for a worker that has the xlsx code.
	NeedsWorkbook bool `json:",omitempty"`

	File       *File               `json:",omitempty"`
	Rows       [][]string          `json:",omitempty"`
	Candidates []report.Candidate  `json:",omitempty"`
	Dates      []keys.DateEvidence `json:",omitempty"`
	Keys       []string            `json:",omitempty"`

	Read     scan.Stats `json:",omitzero"`
	KeyStats keys.Stats `json:",omitzero"`
	// Traits are those of the right keys that were mapped, or of the unmatched keys that were counted.
	Traits keys.Traits `json:",omitempty"`
	// MissBytes is the size of one record for each of those unmatched keys.
	MissBytes int64 `json:",omitempty"`
	// Margin is the fewest empty cells with which a surveyed row starts.
	Margin int `json:",omitempty"`
	// Bad names the blob of the rows that were set aside.
	Bad string `json:",omitempty"`
	// HotRows counts the rows of each of Plan.HotKeys.
	HotRows []int64 `json:",omitempty"`
	// Segments are in Task.Out. Route, Hits and Misses are in Task.Aside.
	Segments, Route, Hits, Misses []shuffle.Segment `json:",omitempty"`

	Part Part `json:",omitzero"`
	// CutCells has a sentence for each sheet of a workbook whose long cells were cut.
	CutCells []string `json:",omitempty"`
	// HeldBack says that the task stopped writing and only counted its rows.
	HeldBack      bool       `json:",omitempty"`
	Held, Spilled int64      `json:",omitempty"`
	Tally         Tally      `json:",omitzero"`
	NearMisses    []NearMiss `json:",omitempty"`

	Origins []Origin `json:",omitempty"`
	Ways    []*Way   `json:",omitempty"`
}

// File is a source as UTF-8 text.
type File struct {
	scan.Head
	Blob string
	Size int64
	// Empty says that there is no row at all.
	Empty    bool
	Encoding string
	Gzip     bool
	Sheets   []string
	Sheet    string
	// Warning is a doubt about a sheet's values.
	Warning string `json:",omitempty"`
}

// Part is a run of result rows in plain form, each ended by LF.
type Part struct {
	Blob       string
	Rows, Size int64
	// Marks let a reader start in the middle.
	Marks []Mark `json:",omitempty"`
}

// Mark is where a row starts.
type Mark struct{ Row, Offset int64 }

// NearMiss is what one trial found.
type NearMiss struct {
	// Found has a bit for each sampled key, which is set if the key has a partner.
	Found    []byte
	Examples []report.Pair
}

// Origin is a traced row as its mapper saw it. Line counts within the split.
type Origin struct {
	ID      uint64
	Line    int64
	Cells   []string
	Key     string
	Reducer int
	Spread  bool
}

// Way is what happened to a traced row where it was joined. A meeting's
// Partner is still an ID, or 0.
type Way struct {
	ID         uint64
	Matched    bool
	Met, Wrote int64
	Meetings   []report.Meeting
}
