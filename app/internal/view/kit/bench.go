package kit

import (
	"mrjoin/app/internal/document"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/fault"
)

// Taker returns what takes the remedies that a job with some stages has offered.
func Taker(bench *workbench.Workbench, stages []document.Stage) func(fault.Remedy) {
	return func(remedy fault.Remedy) { bench.Take(remedy, stages[remedy.Step]) }
}

// WhileOutcome draws controls that are about the present outcome, if there is one.
func WhileOutcome(bench *workbench.Workbench, draw func() ui.Node) ui.Node {
	drawn := bench.Runs.Outcome
	return ui.While(func() bool { return drawn != nil && bench.Runs.Outcome == drawn }, draw)
}

// WhileSameFiles draws controls that hold as long as the places and their files do.
func WhileSameFiles(bench *workbench.Workbench, draw func() ui.Node) ui.Node {
	drawn := bench.Document()
	return ui.While(func() bool { return bench.Document().HasFilesOf(drawn) }, draw)
}
