package cli

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// sideFile is a file about one table of one step.
type sideFile struct {
	engine.StepSide
	holds contents
	path  string
}

// contents is what a sideFile has.
type contents int

const (
	pairsOfKeys contents = iota
	unmatchedRows
	skippedRows
)

// takeSideFile returns what reads such a file's flag. As with other flags, a later one replaces an earlier.
func (j *join) takeSideFile(files *[]sideFile, side spec.Side, holds contents) func(string) error {
	return func(path string) error {
		table := engine.StepSide{Step: j.flags.stepSoFar(), Side: side}
		isReplaced := func(file sideFile) bool { return file.StepSide == table && file.holds == holds }
		*files = append(slices.DeleteFunc(*files, isReplaced), sideFile{table, holds, path})
		return nil
	}
}

// extra is a file beside the result.
type extra struct {
	path string
	// format is "" for a file that is no table.
	format spec.Format
	write  func(*engine.Result, *output) error
}

// extras opens the other files that were asked for, so that a bad path fails before the work.
func (j *join) extras(ctx context.Context, files *outputs, options spec.Options) (writers []func(*engine.Result) error, err error) {
	all := []extra{{path: j.recipe, write: func(result *engine.Result, to *output) error { return writeRecipe(options, result, to) }}}
	for _, file := range j.candidates {
		if format, err := spec.FormatOf(file.path); err != nil || format != spec.CSV {
			return nil, fault.New(fault.Usage, "candidates are written as CSV").In(file.path).Try("End the name in .csv.")
		}
		if file.path != "" && len(options.Step(file.Step).Similar) == 0 {
			return nil, fault.New(fault.Usage, "only a join on similar keys has candidates").Try("Name the columns that need only be similar.").With("--similar L=R")
		}
		write := func(result *engine.Result, to *output) error { return result.WriteCandidates(ctx, to, file.Step) }
		all = append(all, extra{path: file.path, write: write})
	}
	for _, file := range j.rows {
		format, err := options.Format.ForFile(file.path)
		if err != nil {
			return nil, err
		}
		if !j.canTake(file.path, format) {
			format = spec.CSV // Standard output has no extension by which to ask for it.
		}
		write := func(result *engine.Result, to *output) error { return file.writeRows(ctx, result, format, to) }
		all = append(all, extra{file.path, format, write})
	}
	all = append(all, extra{path: j.report, write: writeReport}) // It comes last, as the others may add warnings.
	for _, extra := range slices.DeleteFunc(all, func(e extra) bool { return e.path == "" }) {
		to, err := files.inFormat(extra.path, extra.format)
		if err != nil {
			return nil, err
		}
		writers = append(writers, func(result *engine.Result) error { return extra.write(result, to) })
	}
	return writers, nil
}

func writeReport(result *engine.Result, to *output) error {
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	return encoder.Encode(&result.Report)
}

// writeRecipe saves each key as it was settled, so that other files cannot lead to another guess.
func writeRecipe(options spec.Options, result *engine.Result, to *output) error {
	options.Then = slices.Clone(options.Then)
	for step, told := range result.Report.Steps {
		options.Step(step).On = told.Plan.On
	}
	_, err := to.Write(options.Recipe())
	return err
}

// writeRows writes unmatched or skipped rows. As CSV, skipped ones stay as they stood, so that they can be mended and put back.
func (f sideFile) writeRows(ctx context.Context, result *engine.Result, format spec.Format, to *output) error {
	pick := result.UnmatchedOf
	if f.holds == skippedRows {
		if format == spec.CSV {
			return result.Save(to, result.BadRowsOf(f.Step, f.Side))
		}
		pick = result.SkippedOf
	}
	rows, err := pick(ctx, f.Step, f.Side)
	if err != nil {
		return err
	}
	defer rows.Close()
	exported, err := rows.Export(ctx, format, nil)
	if failure, ok := errors.AsType[*fault.Error](err); ok && (failure.Kind == fault.Value || failure.Kind == fault.Limit) {
		return failure.Try("To have these rows as CSV, end the name " + human.Quote(f.path) + " in .csv.")
	}
	if err != nil {
		return err
	}
	exported[0].AddWarningsTo(&result.Report, f.path+": ")
	return save(rows, exported, to)
}
