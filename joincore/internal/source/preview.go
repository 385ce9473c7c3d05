package source

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/zipfile"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// How much of a file's head is looked at before the run.
const (
	headSize    = 1 << 20
	sampleCells = 40_000
)

// Extent says how much of a head a preview keeps.
type Extent struct{ Rows, Cells int }

var (
	// FewRows are for the screen. The cells after them are only searched for faults.
	FewRows = Extent{Rows: 8, Cells: sampleCells / 4}
	// ManyRows are enough to tell what a column holds.
	ManyRows = Extent{Rows: 2000, Cells: sampleCells / 2}
)

// Preview is how the head of a file reads.
type Preview struct {
	Text
	Rows [][]string
	// Notes name the files that are left out, or may be.
	Notes []string `json:"-"`
	// IsPartial says that the rest of the table may have further columns.
	IsPartial bool `json:"-"`
	// Fault is the first trouble in the head. The other fields hold what came before it.
	Fault *fault.Error `json:"-"`
}

// Preview reads the head of the table's first file that has rows. file is that one.
func (g *Given) Preview(r *task.Runner, extent Extent) (preview *Preview, file File, err error) {
	if g.Refusal != nil {
		return &Preview{Fault: g.Refusal.About(g.Side.Table())}, file, nil
	}
	if err := g.learnExample(r); err != nil {
		return nil, file, err
	}
	preview = &Preview{Text: Text{Empty: true}}
	rest := g.Files
	for ; len(rest) > 0 && preview.Empty; rest = rest[1:] {
		file = rest[0]
		call := previewOp.Call(task.Named(report.Prepare, "preview"), task.Scratch, previewArgs{file, g.SkipsBad, extent}, preview)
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
	if err := g.addLaterColumns(r, &preview.Text, rest, preview.Rows); err != nil {
		return nil, file, err
	}
	hasLaterObjects := preview.JSON != nil && (len(rest) > 0 || preview.Converted || preview.JSON.End-preview.JSON.Start > headSize/2)
	preview.IsPartial = preview.Names != nil && (hasLaterObjects || len(rest) > sampledHeads)
	preview.Notes = g.leftOutNotes(&file, preview.Archive)
	return preview, file, nil
}

// leftOutNotes tells what the names of the table's files show. listing is set if the file is a zip file.
func (g *Given) leftOutNotes(file *File, listing *zipfile.Listing) []string {
	notes := []string{hiddenWarning(g.Name, g.Hidden), namesakesNote(g.Files)}
	if listing != nil && (file.Reading.Sheet == "" || listing.SheetIsInside) {
		notes = append(notes, doubtfulWarning(file, listing), hiddenWarning(file.Name, listing.Hidden), namesakesNote(file.entries(listing)))
	}
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}

type previewArgs struct {
	File
	SkipBad bool
	Extent  Extent
}

var previewOp = task.Define("preview", func(env *task.Env, args *previewArgs, preview *Preview) error {
	seen := 0
	return args.blame(args.readHead(env, args.SkipBad, &preview.Text, func(cells []string) bool {
		seen++
		if seen <= args.Extent.Rows {
			preview.Rows = append(preview.Rows, cells)
		}
		return seen*len(cells) < args.Extent.Cells
	}))
})
