package source

import (
	"bytes"
	"errors"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/decode"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/storage"
)

// How much of a file's head is looked at before the run.
const (
	headSize    = 1 << 20
	previewRows = 8
	sampleCells = 40_000
)

// Preview is how the head of a file reads.
type Preview struct {
	Text
	Rows [][]string
	// Fault is the first trouble in the head. The other fields hold what came before it.
	Fault *fault.Error `json:"-"`
}

// Preview reads the head of the table's first file that has rows. file is that one.
func (g *Given) Preview(r *task.Runner) (preview *Preview, file File, err error) {
	preview = &Preview{Text: Text{Empty: true}}
	for i := 0; i < len(g.Files) && preview.Empty; i++ {
		file = g.Files[i]
		call := previewOp.Call(task.Named(report.Prepare, "preview"), task.Scratch, previewArgs{file, g.SkipBad}, preview)
		call.Done = func(failure *fault.Error) ([]*task.Call, error) {
			preview.Fault = failure
			return nil, nil
		}
		if err := r.Run(call); err != nil {
			return nil, file, err
		}
	}
	if preview.Empty {
		preview.Fault = g.isEmpty(&preview.Text)
	}
	return preview, file, nil
}

type previewArgs struct {
	File
	SkipBad bool
}

var previewOp = task.Define("preview", func(env *task.Env, args *previewArgs, preview *Preview) error {
	seen := 0
	return args.blame(args.readHead(env, args.SkipBad, &preview.Text, func(cells []string) bool {
		seen++
		if seen <= previewRows {
			preview.Rows = append(preview.Rows, cells)
		}
		return seen*len(cells) < sampleCells/4
	}))
})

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

// readHead calls visit with the first rows of the file, until it returns false.
func (f *File) readHead(env *task.Env, skipBad bool, text *Text, visit func([]string) bool) error {
	blob, err := env.Open(f.Blob)
	if err != nil {
		return err
	}
	var head headWriter
	text.Outcome, err = f.decode(env, blob, &head)
	cut := errors.Is(err, decode.ErrEnough)
	if err != nil && !cut {
		return err
	}
	if cut {
		head.data = head.data[:bytes.LastIndexAny(head.data, "\r\n")+1]
	}
	if text.Converted {
		blob = storage.Bytes(head.data)
	}
	if err := f.sniff(blob, text); err != nil || text.Empty {
		return err
	}
	layout, reader := text.Layout, env.Reader
	layout.Columns += layout.Unnamed
	reader.Chunk, reader.SkipBad = 64<<10, skipBad
	reader.Reset(env.Ctx, blob, layout, scan.Split{From: layout.Start, To: layout.Start + headSize/2, Exact: true})
	for reader.Next() {
		for _, row := range reader.Rows {
			if !visit(scan.Strings(reader.Bytes(row))[:text.Layout.Columns]) {
				return nil
			}
		}
	}
	if known, ok := errors.AsType[*fault.Error](reader.Err()); ok && known.Line > 0 {
		known.Line += layout.Lines
		// Where the head was cut, an open quote may well close later.
		if cut && known.Kind == fault.Quote {
			return nil
		}
	}
	return reader.Err()
}
