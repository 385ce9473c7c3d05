package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// join is one run of `mrjoin join`.
type join struct {
	Host
	flags                  *optionFlags
	output, report, recipe string
	// unmatched and bad are the files, by side, for rows that are not in the result.
	unmatched, bad [2]string
	quiet          bool
}

func joinCommand(host Host) *cobra.Command {
	j := &join{Host: host}
	command := &cobra.Command{
		Use:   "join LEFT RIGHT",
		Short: "Join two tables",
		Long: `Join two tables. Each is a CSV, TSV, gzip or xlsx file, a folder of such files
with the same columns, a quoted pattern, or - for standard input.

The result goes to standard output or to -o. The summary, warnings and hints go
to standard error.`,
		Example: `  mrjoin join orders.csv customers.csv --on customer_id=id -o joined.csv
  mrjoin join orders.csv customers.csv --on customer_id=id --how anti
  mrjoin join stock.xlsx prices.csv --on sku --keys number,ignore-case -o stock-prices.xlsx
  zcat log.gz | mrjoin join - users.tsv --recipe monthly.json`,
		Args: cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, paths []string) error { return j.run(command.Context(), paths) },
	}
	j.flags = addOptionFlags(command)
	flags := command.Flags()
	flags.StringVarP(&j.output, "output", "o", "-", "write the result to `PATH`")
	flags.StringVar(&j.report, "report", "", "write the report as JSON to `FILE`")
	flags.StringVar(&j.recipe, "save-recipe", "", "save the choices to `FILE`, for --recipe")
	for _, side := range spec.Sides {
		flags.StringVar(&j.unmatched[side], side.String()+"-unmatched", "", "write the "+side.String()+" rows that have no partner to `FILE`")
		flags.StringVar(&j.bad[side], side.String()+"-skipped", "", "write the "+side.String()+" rows that --bad-rows skip sets aside to `FILE`")
	}
	flags.BoolVarP(&j.quiet, "quiet", "q", false, "print only warnings and errors")
	return command
}

func (j *join) run(ctx context.Context, paths []string) error {
	options, err := j.flags.options(ctx)
	if err != nil {
		return err
	}
	format, err := j.format(options.Format)
	if err != nil {
		return err
	}
	machine, job, err := openJob(ctx, j.Stdin, paths, options)
	if err != nil {
		return err
	}
	defer machine.Close()
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(heapLimit(machine.Memory, job)))

	files := newOutputs(ctx, j.Stdout, newInputs(job, paths, j.Stdin, j.recipeToKeep()))
	defer files.discard()
	var main *output
	if format == spec.Hadoop {
		main, err = files.folder(j.output)
	} else {
		main, err = files.file(j.output)
	}
	if err != nil {
		return err
	}
	extras, err := j.extras(ctx, files, options)
	if err != nil {
		return err
	}
	if format == spec.CSV && main.isStaged() {
		job.Stream = main
	}
	bar := newProgressBar(j.Stderr, j.quiet)
	job.Observe = bar.show
	result, err := machine.Run(ctx, job)
	bar.clear()
	if err != nil {
		return err
	}
	// The export comes first, as it may be refused or add to the report. It is
	// written last, as what has gone to standard output cannot be taken back.
	var exported []engine.Output
	if job.Stream == nil {
		exported, err = result.Export(ctx, format, nil)
		if err != nil {
			return err
		}
	}
	for _, file := range exported {
		result.Report.Warnings = append(result.Report.Warnings, file.Warnings...)
	}
	for _, write := range extras {
		if err := write(result); err != nil {
			return err
		}
	}
	if err := save(result, exported, main); err != nil {
		return err
	}
	if err := files.commit(); err != nil {
		return err
	}
	printSummary(j.Stderr, &result.Report, j.quiet)
	return nil
}

// heapLimit is given to the collector, which left alone lets the heap grow to twice what is in use.
// It allows for what the scheduler keeps about each file, or many files would have it collect without pause.
func heapLimit(budget int64, job engine.Job) int64 {
	const slack, perFile = 32 << 20, 6 << 10
	return budget + slack + perFile*int64(len(job.Left.Files)+len(job.Right.Files))
}

// recipeToKeep is the recipe that was read, unless the run is to save its choices there.
func (j *join) recipeToKeep() string {
	read, _ := os.Stat(j.flags.recipe)
	saved, _ := os.Stat(j.recipe)
	if os.SameFile(read, saved) {
		return ""
	}
	return j.flags.recipe
}

func (j *join) format(named spec.Format) (spec.Format, error) {
	format, err := named, error(nil)
	if named == "" {
		format, err = formatOf(j.output)
	}
	if j.output == "-" && (format == spec.Hadoop || format == spec.XLSX && isTerminal(j.Stdout)) {
		return "", fault.New(fault.Usage, "the format %s cannot go to the screen", format).Try("Name where it goes.").With("-o PATH")
	}
	return format, err
}

func formatOf(path string) (spec.Format, error) {
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case ".tsv", ".tab":
		return spec.TSV, nil
	case ".xlsx":
		return spec.XLSX, nil
	case ".xls", ".ods", ".gz", ".zip", ".json", ".parquet":
		return "", fault.New(fault.Usage, "mrjoin does not write %s files", extension).In(path).Try("End the name in .csv, .tsv or .xlsx.")
	}
	return spec.CSV, nil
}

func save(result *engine.Result, files []engine.Output, to *output) error {
	for _, file := range files {
		if err := to.write(file.Name, func(w io.Writer) error { return result.Save(w, file) }); err != nil {
			return err
		}
	}
	return nil
}

// extras opens the other files that were asked for, so that a bad path fails before the work.
func (j *join) extras(ctx context.Context, files *outputs, options spec.Options) (writers []func(*engine.Result) error, err error) {
	add := func(path string, write func(*engine.Result, *output) error) {
		if path != "" && err == nil {
			var to *output
			to, err = files.file(path)
			writers = append(writers, func(result *engine.Result) error { return write(result, to) })
		}
	}
	add(j.report, func(result *engine.Result, to *output) error {
		encoder := json.NewEncoder(to)
		encoder.SetIndent("", "  ")
		return encoder.Encode(&result.Report)
	})
	add(j.recipe, func(result *engine.Result, to *output) error {
		options.On = result.Report.Plan.On
		_, err := to.Write(options.Recipe())
		return err
	})
	for _, side := range spec.Sides {
		add(j.bad[side], func(result *engine.Result, to *output) error { return result.Save(to, result.BadRows(side)) })
		format, unknown := formatOf(j.unmatched[side])
		if err = cmp.Or(err, unknown); format == spec.XLSX {
			err = fault.New(fault.Usage, "unmatched rows are written as CSV or TSV").Try("An xlsx result has sheets for them.")
		}
		add(j.unmatched[side], func(result *engine.Result, to *output) error {
			unmatched, err := result.Unmatched(ctx, side)
			if err != nil {
				return err
			}
			defer unmatched.Close()
			exported, err := unmatched.Export(ctx, format, nil)
			if err != nil {
				return err
			}
			return save(unmatched, exported, to)
		})
	}
	return writers, err
}
