package source

import (
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/scan"
)

// stack gives the table its columns and its files.
func (t *Table) stack(r *task.Runner, log *remark.Log) error {
	if !areAlike(t.Opened) {
		if err := t.settleEach(r); err != nil {
			return err
		}
		return t.stackByName(log, t.Opened)
	}
	if err := t.stackAlike(r); err != nil || !slices.ContainsFunc(t.Opened, hasPathColumns) {
		return err
	}
	var named []*Opened
	for _, file := range t.Opened {
		named = append(named, file.withNames(t.Columns))
	}
	t.Headerless = t.Names == nil
	t.Table = &table.Table{Columns: t.Columns}
	return t.stackByName(log, named)
}

// settleEach finds the columns of each file by itself, and makes sure that they can be stacked by name.
func (t *Table) settleEach(r *task.Runner) error {
	if err := checkUnitable(t.Opened); err != nil {
		return err.About(t.Role)
	}
	for _, file := range t.Opened {
		if !hasTypes(file) {
			alone := &Table{Opened: []*Opened{file}, Table: &table.Table{Columns: t.Columns}}
			if err := alone.stackAlike(r); err != nil {
				return err
			}
			file.Names, file.Margin = alone.Names, alone.Margin
		}
	}
	return nil
}

// stackByName takes the table's files, or copies of them that have other names for their columns.
func (t *Table) stackByName(log *remark.Log, files []*Opened) error {
	for _, file := range files {
		if err := file.checkFileColumn(); err != nil {
			return err
		}
	}
	u := unite(nil, files)
	if u.Count > scan.MaxColumns {
		return fault.New(fault.Limit, "its files have %s in all, and the limit is %s", human.Count(u.Count, "column"), human.Number(scan.MaxColumns)).
			In(t.Label).About(t.Role).Try("Check that they are parts of one table.")
	}
	t.Names, t.Count, t.Types = u.Names, u.Count, u.types
	t.NamesAreSure = !slices.ContainsFunc(t.Opened, func(file *Opened) bool { return file.Format() == "" })
	t.Opened[0].File.TableNames = t.Names // Keys are suggested from its head.
	for position, m := range u.members {
		for _, piece := range m.allPieces() {
			piece.Position = position
			m.arrange(&piece.Layout, piece.places, t.Count)
			piece.Kinds = m.kinds(t.Count)
			if m.Layout.Sheet {
				m.addStyles(&piece.File, m.places, t.Count)
				for _, place := range m.pathPlaces {
					piece.Kinds[place] = kind.Text
				}
			}
			t.Files = append(t.Files, &piece.File)
			t.Size += piece.Size - piece.Layout.Start
			t.Rows += piece.rows
		}
	}
	u.sayHowStacked(log, t.Label)
	t.nameAsText()
	return nil
}

// areAlike reports whether files are all text, and have the same columns in the same places.
func areAlike(files []*Opened) bool {
	widest := widestOf(files)
	return !slices.ContainsFunc(files, func(file *Opened) bool { return hasTypes(file) || !sameColumns(file, widest) })
}

func widestOf(files []*Opened) *Opened {
	return slices.MaxFunc(files, func(a, b *Opened) int { return a.Layout.Columns - b.Layout.Columns })
}

// stackAlike gives such files one width.
func (t *Table) stackAlike(r *task.Runner) error {
	t.Columns = widestOf(t.Opened).describeAs(t.Label, t.Role)
	for _, file := range t.Opened {
		t.Margin = min(t.Margin, file.Margin)
		t.Size += file.Size - file.Layout.Start
		t.Rows += file.estimatedRows()
	}
	t.widen(t.Count)
	return t.settleWidth(r)
}

func (o *Opened) estimatedRows() int64 { return (o.Size - o.Layout.Start) / int64(max(o.RowSize, 1)) }

func (o *Opened) asTableFile() table.File {
	return table.File{Name: o.File.Name, Blob: o.Blob, Size: o.Size, Layout: o.Layout, Member: o.File.Member, Edges: o.Edges,
		Reading: o.File.Reading}
}

func (o *Opened) allPieces() []piece {
	if o.JSON != nil {
		return o.pieces
	}
	return []piece{{o.asTableFile(), table.Every(o.Layout.Columns), o.estimatedRows()}}
}

func sameColumns(file, widest *Opened) bool {
	if file.Names == nil {
		return file.Layout.Columns+file.Layout.Unnamed >= widest.Layout.Columns
	}
	for i, name := range widest.Names {
		other := ""
		if i < len(file.Names) {
			other = file.Names[i]
		}
		if !strings.EqualFold(strings.TrimSpace(name), strings.TrimSpace(other)) {
			return false
		}
	}
	return true
}

// checkUnitable refuses to go by names that are missing, that may be a row, or that show a file to be another table.
func checkUnitable(files []*Opened) *fault.Error {
	widest := widestOf(files)
	first := files[0]
	for _, file := range files {
		switch {
		case file.Names == nil && !sameColumns(file, widest):
			return otherColumns(file, widest, "One has "+human.Count(file.Layout.Columns, "column")+", the other "+human.Number(widest.Layout.Columns)+".")
		case (file.Names == nil) != (first.Names == nil):
			return otherColumns(file, first, "Only one of the two has a header, so they cannot be stacked by column name.")
		}
	}
	known := &table.Columns{}
	for _, file := range files {
		before := known.Count
		shared := 0
		for _, place := range known.Unite(file.Names, false) {
			if place < before && known.Names[place] != "" {
				shared++
			}
		}
		// A header with years or months in it looks like data too, but most of it comes again.
		mayBeRows := (file.NamesLookLikeData || first.NamesLookLikeData) && 2*shared <= len(file.Names)
		if file != first && (shared == 0 || mayBeRows) {
			return otherColumns(file, first, "It has "+human.List(file.Names)+" instead of "+human.List(first.Names)+
				". The files of one table need headers that share columns, or none. If this one is no part of it, take it out.")
		}
	}
	return nil
}

func otherColumns(file, other *Opened, advice string) *fault.Error {
	return file.File.Member.Blame(fault.New(fault.Input, "its columns are not those of %s", other.File.Name).In(file.File.Name).Try(advice))
}
