package source

import (
	"bytes"
	"cmp"
	"errors"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/decode"
	"mrjoin/joincore/internal/format/jsonfile"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

// headWriter takes the start of a text: headSize bytes, or more to hold a few lines.
type headWriter struct {
	data  []byte
	lines int
	// least is a size that it takes in any case.
	least int64
}

func (h *headWriter) Write(p []byte) (int, error) {
	h.data = append(h.data, p...)
	h.lines += bytes.Count(p, []byte("\n")) + bytes.Count(p, []byte("\r"))
	if int64(len(h.data)) <= h.least {
		return len(p), nil
	}
	// JSON may be all on one line.
	if len(h.data) > headSize && (h.lines > 8 || h.data[0] == '[' || h.data[0] == '{') || len(h.data) > scan.MaxRowSize {
		return 0, decode.ErrEnough
	}
	return len(p), nil
}

// readHead calls visit with the first rows of the file, until it returns false.
func (f *File) readHead(env *task.Env, skipBad bool, text *Text, visit func([]string) bool) error {
	err := f.readStart(env, 0, skipBad, text, visit)
	if errors.Is(err, errWantsMore) {
		*text = Text{}
		return f.readStart(env, jsonfile.MaxHeld, skipBad, text, visit)
	}
	return err
}

// errWantsMore says that the usual head does not show the rows of a file of JSON.
var errWantsMore = errors.New("the head is too short")

// readStart is readHead, and looks at more than the usual head if least is not 0.
func (f *File) readStart(env *task.Env, least int64, skipBad bool, text *Text, visit func([]string) bool) error {
	blob, err := f.open(env)
	if err != nil {
		return err
	}
	head := headWriter{least: least}
	text.Outcome, err = f.decode(blob, &head)
	isCut := errors.Is(err, decode.ErrEnough)
	switch {
	case err != nil && !isCut:
		return err
	case text.Archive != nil:
		return f.readHeadInside(env, skipBad, text, visit)
	case text.Converted:
		blob = storage.Bytes(head.data)
	}
	blob, fromRows := f.layOutHead(env, blob, least, isCut, text)
	if text.Layout.Columns == 0 {
		return fromRows
	}
	in := table.Input{Layout: text.Layout, Split: scan.Split{From: text.Layout.Start, To: text.Layout.Start + headSize/2, Exact: true}}
	in.Layout.Columns += in.Layout.Unnamed
	fromRows = cmp.Or(f.arrangeHead(text, &in.Layout), fromRows)
	if text.isByPosition() {
		text.Names = nil
	}
	env.Reader.Chunk = 64 << 10
	env.Reader.SkipBad = skipBad
	if err := in.OpenOn(env, blob); err != nil {
		return err
	}
	err = visitHead(env.Reader, &text.Layout, visit)
	// Where the head was cut, an open quote may well close later.
	if known, ok := errors.AsType[*fault.Error](err); ok && isCut && known.Kind == fault.Quote {
		return nil
	}
	return cmp.Or(err, fromRows)
}

// layOutHead describes a text by its head, and returns the blob that has its rows. If the layout has columns, a fault lies in later rows.
func (f *File) layOutHead(env *task.Env, blob storage.Blob, least int64, isCut bool, text *Text) (storage.Blob, error) {
	if text.Columnar != "" {
		return blob, text.describe(blob)
	}
	err := f.findJSON(blob, max(least, jsonfile.GlanceSize), isCut, text)
	switch d := text.JSON; {
	case d != nil && d.WantsMore && least == 0:
		return nil, errWantsMore
	case err != nil:
		return nil, err
	case d != nil && d.Doubt != nil:
		return nil, f.question(d)
	case d != nil:
		return text.headOfJSON(env, blob, isCut)
	}
	if head, ok := blob.(storage.Bytes); ok && isCut {
		blob = head[:bytes.LastIndexAny(head, "\r\n")+1]
	}
	if err := f.sniff(blob, text); err != nil {
		return nil, err
	}
	return f.tidyHead(env, blob, isCut, text)
}

func visitHead(reader *scan.Reader, layout *scan.Layout, visit func([]string) bool) error {
	for reader.Next() {
		for _, row := range reader.Rows {
			if !visit(scan.Strings(reader.Bytes(row))[:layout.Columns]) {
				return nil
			}
		}
	}
	if known, ok := errors.AsType[*fault.Error](reader.Err()); ok && known.Line > 0 {
		known.Line += layout.Lines
	}
	return reader.Err()
}

// readHeadInside reads the first file in a zip file that has rows. Its sheets give way to the zip file's tables, if those are several.
func (f *File) readHeadInside(env *task.Env, skipBad bool, text *Text, visit func([]string) bool) (err error) {
	listing := text.Archive
	for _, entry := range withExample(env, f.entries(listing)) {
		*text = Text{}
		if err = entry.blame(entry.readHead(env, skipBad, text, visit)); !text.Empty {
			break
		}
	}
	if err == nil && len(listing.Chosen) > 1 {
		err = f.checkHeadsInside(env, listing)
	}
	text.Archive = listing
	if len(listing.Tables) > 1 {
		text.Sheets = listing.Tables
		text.Sheet = ""
		if len(listing.Chosen) == 1 {
			text.Sheet = listing.Chosen[0].Name
		}
	}
	return err
}
