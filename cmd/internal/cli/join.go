package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/local"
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

// openJob opens both tables on a new machine, which the caller closes unless there is an error.
func openJob(ctx context.Context, stdin io.Reader, paths []string, options spec.Options) (*local.Machine, engine.Job, error) {
	machine, job := local.New(options.Memory), engine.Job{Options: options}
	if paths[0] == "-" && paths[1] == "-" {
		return machine, job, fault.New(fault.Usage, "only one table can come from standard input")
	}
	for i, table := range []*engine.Table{&job.Left, &job.Right} {
		var err error
		if paths[i] == "-" {
			*table, err = machine.Read(ctx, "standard input", stdin)
		} else {
			*table, err = machine.Open(ctx, paths[i])
		}
		if err != nil {
			return machine, job, cmp.Or(err, machine.Close())
		}
	}
	return machine, job, nil
}

func (j *join) run(ctx context.Context, paths []string) error {
	options, err := j.flags.options()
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
	// Left alone, the collector lets the heap grow to twice what is in use.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(machine.Memory + 32<<20))

	files := &outputs{ctx: ctx, stdout: j.Stdout, isInput: func(path string) bool {
		return machine.IsInput(path) || slices.Contains(paths, "-") && isRedirected(j.Stdin, path)
	}}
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
	if format == spec.CSV && main.isHidden() {
		job.Stream = main
	}
	bar := newProgressBar(j.Stderr, j.quiet)
	job.Observe = bar.show
	result, err := machine.Run(ctx, job)
	bar.clear()
	for i := 0; err == nil && i < len(extras); i++ {
		err = extras[i](result)
	}
	if err == nil && job.Stream == nil {
		err = export(ctx, result, format, main)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if err := files.commit(); err != nil {
		return err
	}
	printSummary(j.Stderr, &result.Report, j.quiet)
	return nil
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

func export(ctx context.Context, result *engine.Result, format spec.Format, to *output) error {
	files, err := result.Export(ctx, format, nil)
	if err != nil {
		return err
	}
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
			return export(ctx, unmatched, format, to)
		})
	}
	return writers, err
}
