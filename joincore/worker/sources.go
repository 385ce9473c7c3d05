package worker

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/decode"
	"mrjoin/joincore/internal/source/suggest"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/storage"
)

// How much of a file's head is looked at before the run.
const (
	headSize    = 1 << 20
	previewRows = 8
	sampleCells = 40_000
)

// prepare makes a whole source UTF-8 text, if it is not, and finds its layout.
func (w *Worker) prepare(t *task.Task, files *shuffle.Files, result *task.Result) error {
	source := t.Sources[0]
	result.File = &task.File{Blob: source.Blob}
	blob, err := files.Open(source.Blob)
	if err != nil {
		return named(err, source)
	}
	out := files.Create(t.Out)
	buffered := bufio.NewWriterSize(out, decode.BufferSize(blob, files.Chunk))
	outcome, err := w.decode(blob, source, buffered, result.File)
	if err = cmp.Or(err, buffered.Flush()); err != nil {
		return named(err, source)
	}
	if outcome.Converted {
		out.Finish()
		if blob, result.File.Blob = storage.Bytes(nil), out.Name; out.Size > 0 {
			if blob, err = files.Open(out.Name); err != nil {
				return err
			}
		}
	}
	return sniff(blob, source, outcome, result.File)
}

func (w *Worker) decode(blob storage.Blob, source task.Source, to io.Writer, file *task.File) (decode.Outcome, error) {
	if source.Known != nil {
		file.Encoding = "utf-8"
		return decode.Outcome{}, nil
	}
	return decode.Text(blob, source, w.workbooks.Read, to, file)
}

func sniff(blob storage.Blob, source task.Source, outcome decode.Outcome, file *task.File) (err error) {
	if source.Known != nil {
		file.Head, file.Size = *source.Known, blob.Size()
		return nil
	}
	file.Head, err = scan.Sniff(blob, scan.Clues{Reading: source.Reading, SheetWidth: outcome.SheetWidth, Keys: source.Keys})
	file.Size = blob.Size() - file.Layout.Trailer
	if file.Empty = errors.Is(err, scan.ErrEmpty); file.Empty {
		return nil
	}
	return named(err, source)
}

// named puts the source's name into a fault that is about it.
func named(err error, source task.Source) error {
	if known, ok := errors.AsType[*fault.Error](err); ok && known.File == "" && known.Kind != fault.Storage {
		known.File = source.Name
	}
	return err
}

// headWriter takes the start of a text: headSize bytes, or more to hold a few lines.
type headWriter struct {
	data  []byte
	lines int
}

func (h *headWriter) Write(p []byte) (int, error) {
	h.data, h.lines = append(h.data, p...), h.lines+bytes.Count(p, []byte("\n"))+bytes.Count(p, []byte("\r"))
	if len(h.data) > headSize && h.lines > 8 || len(h.data) > scan.MaxRowSize {
		return 0, decode.ErrEnough
	}
	return len(p), nil
}

// readHead calls visit with the first rows of a source, until it returns false.
func (w *Worker) readHead(source task.Source, files *shuffle.Files, skipBad bool, file *task.File, visit func([]string) bool) error {
	blob, err := files.Open(source.Blob)
	if err != nil {
		return named(err, source)
	}
	var head headWriter
	outcome, err := w.decode(blob, source, &head, file)
	cut := errors.Is(err, decode.ErrEnough)
	if err != nil && !cut {
		return named(err, source)
	}
	if cut {
		head.data = head.data[:bytes.LastIndexAny(head.data, "\r\n")+1]
	}
	if outcome.Converted {
		blob = storage.Bytes(head.data)
	}
	if err := sniff(blob, source, outcome, file); err != nil || file.Empty {
		return err
	}
	layout, reader := file.Layout, &w.buffers.Reader
	layout.Columns += layout.Unnamed
	reader.Chunk, reader.SkipBad = 64<<10, skipBad
	reader.Reset(files.Ctx, blob, layout, scan.Split{From: layout.Start, To: layout.Start + headSize/2, Exact: true})
	for reader.Next() {
		for _, row := range reader.Rows {
			if !visit(scan.Strings(reader.Bytes(row))[:file.Layout.Columns]) {
				return nil
			}
		}
	}
	// Where the head was cut, an open quote may well close later.
	if known, ok := errors.AsType[*fault.Error](reader.Err()); ok && known.Line > 0 {
		if known.Line += layout.Lines; cut && known.Kind == fault.Quote {
			return nil
		}
	}
	return named(reader.Err(), source)
}

func (w *Worker) preview(t *task.Task, files *shuffle.Files, result *task.Result) error {
	result.File = &task.File{}
	seen := 0
	return w.readHead(t.Sources[0], files, t.Plan.SkipBad, result.File, func(cells []string) bool {
		if seen++; seen <= previewRows {
			result.Rows = append(result.Rows, cells)
		}
		return seen*len(cells) < sampleCells/4
	})
}

func (w *Worker) suggest(t *task.Task, files *shuffle.Files, result *task.Result) error {
	var samples [2]*suggest.Sample
	for side, source := range t.Sources {
		var file task.File
		var rows [][]string
		err := w.readHead(source, files, true, &file, func(cells []string) bool {
			rows = append(rows, cells)
			return len(rows)*len(cells) < sampleCells
		})
		// Faults in the rows are for the run to report.
		if file.Layout.Columns == 0 {
			return err
		}
		samples[side] = suggest.NewSample(table.Set{File: source.Name, Names: file.Names, Count: file.Layout.Columns}, file.Sheet)
		for _, cells := range rows {
			samples[side].Add(cells)
		}
	}
	result.Candidates = suggest.Rank(samples[0], samples[1])
	return nil
}
