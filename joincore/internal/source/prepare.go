package source

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"path"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/decode"
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/jsonfile"
	"mrjoin/joincore/internal/format/zipfile"
	"mrjoin/joincore/internal/source/tidy"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// File is a file as the user gave it.
type File struct {
	Blob, Name string
	// Role is the place of its table in its join.
	Role    fault.Table
	Member  table.Member
	Reading spec.Reading
	// Keys are its key columns as the user named them.
	Keys []string `json:",omitempty"`
	// DoubtsEncoding says that the one in Reading was chosen for another file.
	DoubtsEncoding bool `json:",omitempty"`
	// Entry is set for a file inside the zip file that Blob holds.
	Entry *zipfile.Entry `json:",omitempty"`
	// ZippedTables counts the tables of that zip file, and ZippedParts those that are read.
	ZippedTables, ZippedParts int `json:",omitempty"`
	// Example, if set, is what the rows of JSON in its table's other files are like.
	Example *jsonfile.Example `json:",omitempty"`
	// TableNames, if set, are the columns in which its head is wanted.
	TableNames []string `json:",omitempty"`
}

// Reads implements task.Args.
func (f File) Reads() []string { return []string{f.Blob} }

// Text is a file as UTF-8 text, or a columnar one, and what was learnt of it on the way.
type Text struct {
	scan.Head
	decode.Outcome
	Widened
	// Tidied is what was done to a report to make it a plain table.
	Tidied tidy.Findings `json:",omitzero"`
	Blob   string
	Size   int64
	// Print is equal for files with the same bytes. It is 0 for a file that is alone in its table.
	Print uint64 `json:",omitempty"`
	// Empty says that there is no row at all.
	Empty bool
	// Types is nil for a file without types. In JSON, they and the names are those of its head until it is converted.
	Types []codec.Type       `json:",omitempty"`
	JSON  *jsonfile.Document `json:",omitempty"`
	// Edges are those of a table.File.
	Edges []int64 `json:",omitempty"`
}

// Format is "" for a file without types.
func (t *Text) Format() spec.Format {
	switch {
	case t.JSON == nil:
		return spec.Format(t.Columnar)
	case t.JSON.Brackets > 0 || t.JSON.Only != nil && !t.JSON.Only.IsLine:
		return spec.JSON
	}
	return spec.JSONL
}

// prepareOp makes a whole file UTF-8 text, if it is not, and finds its layout.
var prepareOp = task.Define("prepare", func(env *task.Env, file *File, text *Text) error {
	return file.blame(file.prepare(env, text))
})

func (f *File) prepare(env *task.Env, text *Text) error {
	blob, err := f.open(env)
	if err != nil {
		return err
	}
	out := env.Create(env.Out)
	buffered := bufio.NewWriterSize(out, decode.BufferSize(blob, env.Chunk))
	text.Outcome, err = f.decode(blob, buffered)
	if err == nil && f.Entry != nil && text.Columnar != "" {
		err = unpack(blob, buffered, &text.Outcome)
	}
	if err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil || text.Archive != nil {
		return err
	}
	out.Finish()
	switch {
	case !text.Converted:
		text.Blob = f.Blob
	case out.Size == 0:
		blob = storage.Bytes(nil)
	default:
		text.Blob = out.Name
		blob, err = env.Open(out.Name)
	}
	if err != nil {
		return err
	}
	if f.Member.HasSiblings || f.ZippedParts > 1 {
		if text.Print, err = fingerprint(blob); err != nil {
			return err
		}
	}
	if text.Columnar != "" {
		return cmp.Or(f.refuseReportChoices(), text.describe(blob))
	}
	if err := f.findJSON(blob, 0, false, text); err != nil {
		return err
	}
	if text.JSON != nil {
		text.seedNames(env, blob)
		return f.refuseReportChoices()
	}
	if err := f.sniff(blob, text); err != nil {
		return err
	}
	return f.tidyWhole(env, blob, text)
}

func (f *File) open(env *task.Env) (storage.Blob, error) {
	blob, err := env.Open(f.Blob)
	switch {
	case err != nil:
		return nil, err
	case f.Entry == nil:
		return &keptEnds{Blob: blob}, nil
	}
	return zipfile.Open(blob, *f.Entry)
}

func (f *File) decode(blob storage.Blob, to io.Writer) (decode.Outcome, error) {
	outcome, err := decode.Text(blob, f.Reading, to)
	if f.DoubtsEncoding && outcome.AsUTF8 != nil {
		return outcome, seemsUTF8(outcome)
	}
	switch {
	// Without its directory, only its name tells a zip file from a workbook.
	case err != nil && outcome.SheetWidth > 0 && strings.EqualFold(path.Ext(f.Name), ".zip") && zipfile.IsDamaged(blob):
		return outcome, zipfile.Damaged()
	case f.Entry != nil && outcome.Archive != nil:
		return decode.Outcome{}, fault.New(fault.Input, "this is a zip file inside a zip file").Try("Unzip the outer one.")
	case f.Entry != nil && err == nil && !outcome.Converted && outcome.Columnar == "":
		err = unpack(blob, to, &outcome)
	}
	return outcome, err
}

// describe takes the layout of a columnar file from what it says of itself.
func (t *Text) describe(blob storage.Blob) error {
	code, err := codec.For(format.Named(t.Columnar))
	if err != nil {
		return err
	}
	d, err := code.Describe(blob)
	if err != nil {
		return err
	}
	t.Warning = d.Warning
	t.Empty = d.Names == nil
	columnar := &scan.Columnar{Format: t.Columnar, Stride: int64(d.RowSize)}
	if len(d.Edges) > 0 {
		columnar.Rows = d.Edges[len(d.Edges)-1]
	}
	t.Head = scan.Head{Layout: scan.Plain(len(d.Names)), Names: d.Names, RowSize: d.RowSize}
	t.Layout.Columnar = columnar
	t.Types = d.Types
	t.Edges = d.Edges
	t.Size = columnar.Rows * columnar.Stride
	return nil
}

func (f *File) sniff(blob storage.Blob, text *Text) (err error) {
	text.Head, err = scan.Sniff(blob, scan.Clues{Reading: f.Reading, SheetWidth: text.SheetWidth, Keys: f.Keys, Merges: text.Merges})
	text.Size = blob.Size() - text.Layout.Trailer
	text.Empty = errors.Is(err, scan.ErrEmpty)
	if text.Empty {
		return nil
	}
	return err
}

// blame puts the file's name and table into a fault that is about it.
func (f *File) blame(err error) error {
	if known, ok := errors.AsType[*fault.Error](err); ok && known.Kind != fault.Storage {
		// err stays as it is, as what wraps the fault may ask for another worker.
		*known = *f.Member.Blame(known).In(cmp.Or(known.File, f.Name)).About(f.Role)
	}
	return err
}

func seemsUTF8(outcome decode.Outcome) error {
	err := fault.New(fault.Encoding, "it was to be read as %s, as the file before it was, but it looks like UTF-8", outcome.Encoding).
		Try("Say which it is.").Offer(fault.Set("It is UTF-8", "encoding", "utf-8"), fault.Set("It is "+outcome.Encoding, "encoding", outcome.Encoding))
	err.Bytes = outcome.AsUTF8
	return err
}
