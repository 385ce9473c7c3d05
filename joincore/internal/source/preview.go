package source

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// How much of a file's head is looked at before the run.
const (
	headSize    = 1 << 20
	previewRows = 8
	sampleCells = 40_000
	// outlineSize is how far JSON is searched for the array of its rows.
	outlineSize = 8 << 20
)

// Preview is how the head of a file reads.
type Preview struct {
	Text
	Rows [][]string
	// IsPartial says that the rest of the table may have further columns.
	IsPartial bool `json:"-"`
	// Fault is the first trouble in the head. The other fields hold what came before it.
	Fault *fault.Error `json:"-"`
}

// Preview reads the head of the table's first file that has rows. file is that one.
func (g *Given) Preview(r *task.Runner) (preview *Preview, file File, err error) {
	preview = &Preview{Text: Text{Empty: true}}
	rest := g.Files
	for ; len(rest) > 0 && preview.Empty; rest = rest[1:] {
		file = rest[0]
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
	if err := g.addLaterColumns(r, &preview.Text, rest); err != nil {
		return nil, file, err
	}
	hasLaterObjects := preview.JSON != nil && (len(rest) > 0 || preview.Converted || preview.JSON.End-preview.JSON.Start > headSize/2)
	preview.IsPartial = preview.Names != nil && (hasLaterObjects || len(rest) > sampledHeads)
	for i, row := range preview.Rows {
		preview.Rows[i] = append(row, make([]string, preview.Layout.Columns-len(row))...)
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
