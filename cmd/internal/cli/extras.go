package cli

import (
	"context"
	"encoding/json"
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// sideFile is a file for some rows of one table of one step.
type sideFile struct {
	engine.StepSide
	path string
}

// takeSideFile returns what reads such a file's flag. As with other flags, a later one replaces an earlier.
func (j *join) takeSideFile(files *[]sideFile, side spec.Side) func(string) error {
	return func(path string) error {
		table := engine.StepSide{Step: j.flags.stepSoFar(), Side: side}
		*files = append(slices.DeleteFunc(*files, func(file sideFile) bool { return file.StepSide == table }), sideFile{table, path})
		return nil
	}
}

// extra is a file beside the result.
type extra struct {
	path  string
	write func(*engine.Result, *output) error
}

// extras opens the other files that were asked for, so that a bad path fails before the work.
func (j *join) extras(ctx context.Context, files *outputs, options spec.Options) (writers []func(*engine.Result) error, err error) {
	all := []extra{{j.recipe, func(result *engine.Result, to *output) error { return writeRecipe(options, result, to) }}}
	for _, file := range j.bad {
		all = append(all, extra{file.path, func(result *engine.Result, to *output) error {
			return result.Save(to, result.BadRowsOf(file.Step, file.Side))
		}})
	}
	for _, file := range j.candidates {
		if format, err := spec.FormatOf(file.path); err != nil || format != spec.CSV {
			return nil, fault.New(fault.Usage, "candidates are written as CSV").In(file.path).Try("End the name in .csv.")
		}
		if file.path != "" && len(options.Step(file.Step).Similar) == 0 {
			return nil, fault.New(fault.Usage, "only a join on similar keys has candidates").Try("Name the columns that need only be similar.").With("--similar L=R")
		}
		all = append(all, extra{file.path, func(result *engine.Result, to *output) error { return result.WriteCandidates(ctx, to, file.Step) }})
	}
	for _, file := range j.unmatched {
		format, err := spec.FormatOf(file.path)
		if err != nil {
			return nil, err
		}
		if format.HasSheets() {
			return nil, fault.New(fault.Usage, "unmatched rows are written as CSV or TSV, JSON or Parquet").Try("An xlsx result has sheets for them.")
		}
		all = append(all, extra{file.path, func(result *engine.Result, to *output) error { return writeUnmatched(ctx, result, file, format, to) }})
	}
	all = append(all, extra{j.report, writeReport}) // It comes last, as the others may add warnings.
	for _, extra := range slices.DeleteFunc(all, func(e extra) bool { return e.path == "" }) {
		to, err := files.file(extra.path)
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

func writeUnmatched(ctx context.Context, result *engine.Result, file sideFile, format spec.Format, to *output) error {
	unmatched, err := result.UnmatchedOf(ctx, file.Step, file.Side)
	if err != nil {
		return err
	}
	defer unmatched.Close()
	exported, err := unmatched.Export(ctx, format, nil)
	if err != nil {
		return err
	}
	for _, warning := range exported[0].Warnings {
		result.Report.Warnings = append(result.Report.Warnings, file.path+": "+warning)
	}
	return save(unmatched, exported, to)
}
