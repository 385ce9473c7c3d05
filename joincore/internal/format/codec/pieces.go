package codec

import (
	"encoding/json"

	"mrjoin/joincore/internal/task"
)

// Pieces writes a file whose rows several tasks encode at once. Each function is a task, and the file is their main blobs in turn.
type Pieces struct {
	// Begin sees the whole sheet.
	Begin func(*task.Env, *Sheet) (Outline, error)
	// Write sees a run of its rows. It leaves its notes for End in the task's scratch blob.
	Write func(env *task.Env, rows *Sheet, columns json.RawMessage) (Piece, error)
	// End gets the pieces in order, the first being that of Begin.
	End func(env *task.Env, columns json.RawMessage, pieces []Piece) error
}

// Outline is what is settled about a file before its rows are written.
type Outline struct {
	Start Piece
	// Columns is in the codec's own words.
	Columns json.RawMessage
	// IsWide says that a task holds so much that only one should run.
	IsWide bool `json:",omitempty"`
	// Warnings tell of columns that could not keep their type.
	Warnings []string `json:",omitempty"`
}

// Piece is a stretch of a file.
type Piece struct {
	Blob  string
	Size  int64
	Notes string `json:",omitempty"`
}

// GroupRows is about how many rows a row group of a columnar file has.
const GroupRows = 1 << 18
