package source

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/jsonfile"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/storage"
)

// findJSON sets text.JSON if the text is that. A separator that the user gave overrules its looks, but not its name.
func (f *File) findJSON(blob storage.Blob, limit int64, isCut bool, text *Text) (err error) {
	if text.SheetWidth > 0 || f.Reading.Separator != "" && jsonfile.Named(f.Name) == nil {
		return nil
	}
	search := jsonfile.Search{Name: f.Name, Wanted: f.Reading.Sheet, NoHeader: f.Reading.NoHeader,
		HasSiblings: f.Member.HasSiblings || f.ZippedParts > 1, Limit: limit, IsCut: isCut}
	if text.JSON, err = search.Find(blob); text.JSON == nil {
		return err
	}
	text.JSON.Settle(f.Example)
	text.showChoices()
	if header := text.JSON.Header; header != nil && header.LooksLikeData {
		text.NamesLookLikeData = true
	}
	return err
}

// isByPosition reports whether the text is JSON whose columns have numbers in place of names.
func (t *Text) isByPosition() bool { return t.JSON != nil && t.JSON.IsByPosition() }

// hasSureNames reports whether the format states them, so that no row was taken for a header.
func (t *Text) hasSureNames() bool {
	return t.Format() != "" && !t.isByPosition() && (t.JSON == nil || !t.NamesLookLikeData)
}

func (t *Text) headerLine() int64 {
	if t.JSON != nil {
		return t.JSON.Header.Line
	}
	return int64(t.Skipped) + 1
}

// nameAsText gives a table of arrays the header that a text would have, once its files are stacked.
func (t *Table) nameAsText() {
	first := t.Opened[0]
	if first.JSON == nil || first.hasSureNames() {
		return
	}
	t.NamesAreSure = false
	t.NamesLookLikeData = first.NamesLookLikeData
	if first.isByPosition() {
		t.Names = nil
	}
}

// convertHead writes the rows of the first objects, and describes the text by them.
func (t *Text) convertHead(env *task.Env, blob storage.Blob, size int64, w io.Writer) (jsonfile.Piece, error) {
	job := jsonfile.Job{Document: t.JSON, Split: scan.Split{From: t.JSON.Start, To: t.JSON.Start + size, Exact: true}, IsHead: true}
	piece, err := job.Convert(env.Ctx, blob, 64<<10, w)
	t.Names, t.Types = describePiece(&piece)
	return piece, err
}

func describePiece(piece *jsonfile.Piece) (names []string, types []codec.Type) {
	for _, column := range piece.Columns {
		names = append(names, column.Name)
		types = append(types, column.Type)
	}
	return names, types
}

// seedNames finds names with which all pieces start, so that most need no rearranging. Faults are for the conversion to report.
func (t *Text) seedNames(env *task.Env, blob storage.Blob) {
	if t.JSON.End-t.JSON.Start > table.MinSplit && !t.JSON.IsHeld() && t.JSON.Doubt == nil {
		_, _ = t.convertHead(env, blob, 64<<10, io.Discard)
	}
}

// headOfJSON returns the first rows of a text, and the first fault among them. isCut says that blob is only its start.
func (t *Text) headOfJSON(env *task.Env, blob storage.Blob, isCut bool) (storage.Blob, error) {
	var rows bytes.Buffer
	piece, err := t.convertHead(env, blob, headSize/2, &rows)
	if known, ok := errors.AsType[*fault.Error](err); ok && known.Line > 0 {
		known.Line += t.JSON.Lines
	}
	if isCut && errors.Is(err, jsonfile.ErrCutShort) {
		err = nil
	}
	if t.Names == nil {
		t.Empty = err == nil
		return nil, err
	}
	t.Layout = piece.Layout()
	t.Size = int64(rows.Len())
	t.Layout.Lines = t.JSON.Lines + piece.Lead
	return storage.Bytes(rows.Bytes()), err
}

// jsonCounts is what the pieces of a file of JSON add up to.
type jsonCounts struct {
	rows, values           int64
	short, headers, failed scan.Finding
}

type convertArgs struct {
	Blob string
	jsonfile.Job
}

func (a convertArgs) Reads() []string { return []string{a.Blob} }

type converted struct {
	table.Progress
	Piece jsonfile.Piece
	Blob  string
	Size  int64
}

var convertOp = task.Define("convert-json", func(env *task.Env, args *convertArgs, result *converted) error {
	blob, err := env.Open(args.Blob)
	if err != nil {
		return err
	}
	out := env.Create(env.Out)
	result.Piece, err = args.Convert(env.Ctx, blob, env.Chunk, out)
	result.Read = result.Piece.Read
	result.Blob = out.Name
	result.Size = out.Size
	return err
})

// convertJSON has the workers turn a table's files of JSON into pieces of plain rows, as only the whole of a file shows all its columns.
func (g *Given) convertJSON(r *task.Runner, log *remark.Log, files []*Opened) error {
	if err := settleJSON(files); err != nil {
		return err
	}
	documents := &table.Table{Columns: &table.Columns{Role: g.Side.Table()}}
	sources := map[*table.File]*Opened{}
	for _, file := range files {
		if d := file.JSON; d != nil {
			document := &table.File{Name: file.File.Name, Blob: file.Blob, Size: d.End, Layout: scan.Layout{Start: d.Start, Lines: d.Lines}, Member: file.File.Member}
			documents.Files = append(documents.Files, document)
			documents.Size += d.End - d.Start
			sources[document] = file
		}
	}
	if len(sources) == 0 {
		return nil
	}
	splits := documents.CutEvenly(&r.Budget)
	united := map[*Opened]*table.Columns{}
	for _, file := range sources {
		united[file] = &table.Columns{}
		file.Types = nil
	}
	pass := table.Pass[convertArgs, converted]{Op: convertOp, Phase: report.Prepare, Verb: "read JSON", Folder: task.Kept,
		Args: func(s *table.Split) convertArgs {
			return convertArgs{s.Blob, jsonfile.Job{Document: sources[s.File].JSON, Split: s.Split, Names: sources[s.File].Names}}
		},
		Proved: func(s *table.Split, result *converted) error {
			return sources[s.File].addPiece(united[sources[s.File]], s, result)
		}}
	if err := pass.Run(r, splits, make([]converted, len(splits))); err != nil {
		return err
	}
	for file, columns := range united {
		file.Names = columns.Names
		file.Layout.Columns = columns.Count
		file.Empty = columns.Count == 0
		if file.Converted {
			r.Store.Remove(file.Blob)
		}
	}
	(&Table{Opened: files}).sayHowJSONRead(log)
	return nil
}

// addPiece takes in the next piece of a file of JSON, whose columns so far are united.
func (o *Opened) addPiece(united *table.Columns, s *table.Split, result *converted) error {
	o.short.Add(result.Read.Short, s.Line)
	o.failed.Add(result.Piece.Failed, s.Line)
	o.headers.Add(result.Read.Headers, s.Line)
	// Columns that the file names are there even without a row.
	if result.Read.Rows == 0 && (len(result.Piece.Columns) == 0 || s.Split.From != o.JSON.Start) {
		return nil
	}
	names, types := describePiece(&result.Piece)
	places := united.Unite(names, true)
	o.rows += result.Read.Rows
	o.values += result.Piece.Values
	if err := jsonfile.CheckColumns(united.Names, o.rows, o.values); err != nil {
		return o.File.blame(err)
	}
	o.Types = addTypes(o.Types, united.Count, places, types, len(o.pieces) > 0)
	file := table.File{Name: o.File.Name, Blob: result.Blob, Size: result.Size, Layout: result.Piece.Layout(), Member: o.File.Member,
		Reading: o.File.Reading}
	if result.Size == 0 {
		file.Blob = "" // Nothing was stored.
	}
	file.Layout.Lines = s.Line + result.Piece.Lead
	o.pieces = append(o.pieces, piece{file, places, result.Read.Rows})
	return nil
}

// addTypes takes in the types of further rows, whose columns stand at places among count. Where either they or earlier rows lack a column, it has nulls.
func addTypes(all []codec.Type, count int, places []int, types []codec.Type, hasEarlierRows bool) []codec.Type {
	all = append(all, slices.Repeat([]codec.Type{{Nulls: hasEarlierRows}}, count-len(all))...)
	added := slices.Repeat([]codec.Type{{Nulls: true}}, count)
	for i, place := range places {
		if place != scan.Blank {
			added[place] = types[i]
		}
	}
	for column := range all {
		all[column].Add(added[column])
	}
	return all
}
