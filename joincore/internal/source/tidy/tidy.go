// Package tidy makes a plain table of a report: it leaves out total rows and
// small print, and repeats the values that are written once for several rows.
//
// It goes through a file row by row, which is slow, so it does that only where
// the file's two ends or the user's choices give it cause. Lines keep their numbers.
//
// One reading tries several ideas of what the totals look like. The bolder ones need a grand total as proof.
package tidy

import (
	"context"
	"slices"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// File is a text whose header has been found.
type File struct {
	Ctx  context.Context
	Blob storage.Blob
	// Head gets a longer Trailer where the last lines are left out.
	Head    *scan.Head
	Reading spec.Reading
	Shape   codec.Shape
	// IsCut says that Blob is only the start of the file.
	IsCut bool
	// Reach, unless 0, is how many bytes of rows are searched for totals and written.
	Reach int64
}

// Findings is what was left out of a file or added to it, and what is in doubt.
type Findings struct {
	// Totals and SmallPrint were left out. SmallPrint counts lines as Reading.SkipLast does.
	Totals, SmallPrint Lines `json:",omitzero"`
	// SkipsRow says that the lines which the user chose to skip start with what looks like a row.
	SkipsRow bool `json:",omitempty"`
	// Headers counts the rows that repeat a part of a header of several rows.
	Headers Lines `json:",omitzero"`
	// OddEnd is like SmallPrint, but was read, as it could be rows.
	OddEnd Lines `json:",omitzero"`
	// EndsInOtherSum says that the last of those is labelled as a total, but is not the sum of the rows.
	EndsInOtherSum bool    `json:",omitempty"`
	Doubts         []Doubt `json:",omitempty"`
	// Merged lists the columns in which merged cells were repeated, and MergedNumbers those where they were numbers.
	Merged, MergedNumbers []int `json:",omitempty"`
	// Blocks lists the columns that seem to have a label once for each block of rows.
	Blocks []int `json:",omitempty"`
}

// Lines counts some rows or lines, and shows the first.
type Lines struct {
	Count int
	// First is the line of the first, if that is known.
	First int64    `json:",omitempty"`
	Texts []string `json:",omitempty"`
}

const shownLines = 20

func (l *Lines) add(line int64, text string) {
	if l.Count == 0 {
		l.First = line
	}
	l.Count++
	if text != "" && len(l.Texts) < shownLines {
		l.Texts = append(l.Texts, text)
	}
}

// textOf shows a record's cells on one line.
func textOf(record *scan.Record) string {
	const longest = 120
	var text strings.Builder
	for column := 0; column < len(record.Cells) && text.Len() < 4*longest; column++ {
		cell := record.Cell(column)
		if len(cell) > 0 && text.Len() > 0 {
			text.WriteString(", ")
		}
		text.Write(cell[:min(len(cell), 4*longest)])
	}
	return human.Clip(strings.ToValidUTF8(text.String(), "\ufffd"), longest)
}

// Plan is what is to be done to a file's rows.
type Plan struct {
	Findings
	file *File
	// end has the file's last rows, and printStart is the place among them of the small print.
	end        []scan.Record
	printStart int
	// omitted has the offsets of the rows to leave out, in order.
	omitted []int64
	// fillDown has the columns that the user wants filled, and merges the cells that are merged down over rows of data.
	fillDown []int
	merges   []scan.Area
	usual    columnSet
}

// Survey decides what to do with a file. fillDown has the columns of its Reading.FillDown.
func Survey(f *File, fillDown []int) (*Plan, error) {
	p := &Plan{file: f, fillDown: fillDown, merges: f.mergesDown()}
	head, err := f.firstRows()
	if err != nil {
		return nil, err
	}
	var last []scan.Record
	if !f.IsCut {
		last, err = p.cutSmallPrint()
		if err != nil {
			return nil, err
		}
	}
	p.usual = p.usualColumns(slices.Concat(head, last))
	candidates := slices.Concat(p.candidatesIn(head), p.candidatesIn(last))
	if c := p.unlabelledEnd(last); c != nil {
		candidates = append(candidates, c)
	}
	mayHaveTotals := f.Shape.TotalRows != nil || len(candidates) > 0
	if mayHaveTotals && !f.Reading.KeepTotals || f.Head.HeaderRows > 1 {
		if err := p.findTotals(candidates, last); err != nil {
			return nil, err
		}
	}
	if !f.Reading.KeepTotals {
		p.doubtBalances(head, last)
	}
	p.Blocks = p.findBlocks(head)
	return p, nil
}

func (f *File) records(from int64) *scan.Records {
	return scan.NewRecords(f.Ctx, f.Blob, &f.Head.Layout, from)
}

func (f *File) end() int64 { return f.Blob.Size() - f.Head.Layout.Trailer }

// endAt leaves out all from an offset on.
func (f *File) endAt(offset int64) { f.Head.Layout.Trailer = f.Blob.Size() - offset }

// width counts the table's columns, without its margin.
func (f *File) width() int { return f.Head.Layout.Columns - f.Head.Margin }

func (f *File) reaches(offset int64) bool {
	return f.Reach == 0 || offset < f.Head.Layout.Start+f.Reach
}
