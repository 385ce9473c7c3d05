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
	at    spot
	side  spec.Side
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

// takeSideFile returns what reads such a file's flag.
func (j *join) takeSideFile(files *[]sideFile, side spec.Side, holds contents) func(string) error {
	return func(path string) error {
		*files = append(*files, sideFile{j.flags.spot(), side, holds, path})
		return nil
	}
}

// inForce leaves out the files that a later flag replaces, as with other flags, and those that are taken back.
func (j *join) inForce(files []sideFile) (kept []sideFile) {
	for i, file := range files {
		replaces := func(later sideFile) bool {
			return j.flags.stageAt(later.at) == j.flags.stageAt(file.at) && later.side == file.side && later.holds == file.holds
		}
		if file.path != "" && !slices.ContainsFunc(files[i+1:], replaces) {
			kept = append(kept, file)
		}
	}
	return kept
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
	all := []extra{{path: j.recipe, write: writeRecipe}}
	for _, file := range j.inForce(j.candidates) {
		stage := j.flags.stageAt(file.at)
		if format, err := spec.FormatOf(file.path); err != nil || format != spec.CSV {
			return nil, fault.New(fault.Usage, "candidates are written as CSV").In(file.path).Try("End the name in .csv.")
		}
		if chosen := options.Step(stage); !chosen.SeeksSimilar() && !chosen.JudgesDuplicates() {
			return nil, fault.New(fault.Usage, "only similar keys and duplicates have candidates").
				Try("Name the columns that need only be similar.").With("--similar L=R")
		}
		write := func(result *engine.Result, to *output) error { return result.WriteCandidates(ctx, to, stage) }
		all = append(all, extra{path: file.path, write: write})
	}
	for _, file := range j.inForce(j.rows) {
		stage := j.flags.stageAt(file.at)
		if options.Step(stage).NoJoin && (file.holds == unmatchedRows || file.side == spec.Right) {
			return nil, fault.New(fault.Usage, "the rows for %s are those of a join, and this step has none", human.Quote(file.path)).
				Try("Give that flag after the table to join.").InStep(stage)
		}
		format, err := options.Format.ForFile(file.path)
		if err != nil {
			return nil, err
		}
		if !j.canTake(file.path, format) {
			format = spec.CSV // Standard output has no extension by which to ask for it.
		}
		write := func(result *engine.Result, to *output) error { return file.writeRows(ctx, result, stage, format, to) }
		all = append(all, extra{file.path, format, write})
	}
	hasUnmatched := slices.ContainsFunc(j.inForce(j.rows), func(file sideFile) bool { return file.holds == unmatchedRows })
	j.hasIdleReasons = options.Reasons && !options.WithReport && !hasUnmatched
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

func writeRecipe(result *engine.Result, to *output) error {
	options := result.Recipe()
	_, err := to.Write(options.Recipe())
	return err
}

// writeRows writes unmatched or skipped rows. As CSV, skipped ones stay as they stood, so that they can be mended and put back.
func (f sideFile) writeRows(ctx context.Context, result *engine.Result, stage int, format spec.Format, to *output) error {
	pick := result.UnmatchedOf
	if f.holds == skippedRows {
		if format == spec.CSV {
			return result.Save(to, result.BadRowsOf(stage, f.side))
		}
		pick = result.SkippedOf
	}
	rows, err := pick(ctx, stage, f.side)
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
