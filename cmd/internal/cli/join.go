package cli

import (
	"context"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// join is one run of `mrjoin join` or `mrjoin prepare`.
type join struct {
	Host
	flags                  *optionFlags
	output, report, recipe string
	// rows are the files for those that are not in the result.
	rows []sideFile
	// candidates are about the left keys of a step.
	candidates []sideFile
	pairs      pairsFiles
	// hasIdleReasons says that reasons were asked for, and no file that would have them.
	hasIdleReasons bool
	quiet          bool
}

const tablesHelp = `A table is a CSV, TSV, xlsx, xls, ods, JSON or Parquet file, a gzip or zip of one,
a folder of such files, a quoted pattern, or - for standard input. In its place may
stand [ TABLE flags ]: what "prepare" would make of it.

"then" goes on with the result so far, and joins it with a table if one follows.
A flag belongs to the step that it follows. Those for the output, the recipe and the
plan hold for the whole job. With a recipe, list its tables plainly. Their order
matters only where their columns are alike.

The result goes to standard output or to -o. The summary, warnings and hints go
to standard error.`

func joinCommand(host Host) *cobra.Command {
	return runningCommand(host, &cobra.Command{
		Use:   "join LEFT RIGHT [flags] [then [TABLE] [flags]]...",
		Short: "Join tables, and filter, total or sort the rows",
		Long:  "Join two tables.\n\n" + tablesHelp,
		Example: `  mrjoin join orders.csv customers.csv --on customer_id=id -o joined.csv
  mrjoin join orders.csv customers.csv --on customer_id=id --how anti
  mrjoin join stock.xlsx prices.csv --on sku --keys number,ignore-case -o stock-prices.xlsx
  mrjoin join orders.csv customers.csv --on customer_id=id then products.csv --on sku \
      --group-by country --total sum:amount --sort sum_amount:desc
  mrjoin join guests.csv crm.csv --on mail=email or --on phone --keys digits or --similar name
  mrjoin join budget.csv [ spent.csv --group-by dept --total sum:amount ] --on dept
  zcat log.gz | mrjoin join - users.tsv --recipe monthly.json`,
	}, withJoin)
}

func prepareCommand(host Host) *cobra.Command {
	command := runningCommand(host, &cobra.Command{
		Use:   "prepare TABLE [flags] [then [TABLE] [flags]]...",
		Short: "Filter, total, sort or convert one table",
		Long:  "Work on one table. A join may follow, with the flags that \"mrjoin join --help\" lists.\n\n" + tablesHelp,
		Example: `  mrjoin prepare orders.csv --where 'amount>=100' --sort amount:desc -o large.xlsx
  mrjoin prepare orders.csv --group-by item --total sum:amount then --where 'sum_amount>50'
  mrjoin prepare contacts.csv --sort changed:desc --unique mail --keys ignore-case
  mrjoin prepare contacts.csv --duplicates name,street,town --unique duplicate_group
  mrjoin prepare orders.xlsx -o orders.parquet`,
	}, alone)
	hidden := []string{"left-unmatched", "right-unmatched", "right-skipped", "strategy", "skew"}
	for _, option := range spec.AllOptions {
		if option.IsOnlyForJoins() {
			hidden = append(hidden, option.Name)
		}
	}
	for _, name := range hidden {
		command.Flags().Lookup(name).Hidden = true
	}
	return command
}

// runningCommand completes a command that runs a job.
func runningCommand(host Host, command *cobra.Command, first firstStage) *cobra.Command {
	j := &join{Host: host}
	command.DisableFlagsInUseLine = true
	command.Args = cobra.MinimumNArgs(1)
	command.RunE = func(command *cobra.Command, _ []string) error { return j.flags.withAdvice(j.run(command.Context())) }
	j.flags = addOptionFlags(command)
	j.flags.firstStage = first
	flags := command.Flags()
	flags.StringVarP(&j.output, "output", "o", "-", "write the result to `PATH`")
	flags.StringVar(&j.report, "report", "", "write the report as JSON to `FILE`")
	flags.StringVar(&j.recipe, "save-recipe", "", "save the choices to `FILE`, for --recipe")
	for _, side := range spec.Sides {
		flags.Func(side.String()+"-unmatched", "write the "+side.String()+" rows that have no partner to `FILE`",
			j.takeSideFile(&j.rows, side, unmatchedRows))
		flags.Func(side.String()+"-skipped", "write the "+side.String()+" rows that --bad-rows skip sets aside to `FILE`",
			j.takeSideFile(&j.rows, side, skippedRows))
	}
	flags.Func("candidates", "write up to three candidates for each left key without an equal, or the likely duplicates, to `FILE`",
		j.takeSideFile(&j.candidates, spec.Left, pairsOfKeys))
	j.pairs.addFlag(j.flags)
	flags.BoolVarP(&j.quiet, "quiet", "q", false, "print only warnings and errors")
	return command
}

func (j *join) run(ctx context.Context) error {
	options, err := j.flags.options(ctx)
	if err != nil {
		return err
	}
	paths := j.flags.layout.paths
	j.flags.whole = wholeCommand{options, paths, j.output}
	format, err := j.format(options)
	if err != nil {
		return err
	}
	machine, job, err := openJob(ctx, j.Stdin, paths, options)
	if err != nil {
		return err
	}
	defer machine.Close()
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(heapLimit(machine.Memory, job)))

	read, err := j.pairs.read(ctx, machine, j.flags, &job.Options, j.Stderr)
	if err != nil {
		return err
	}
	files := newOutputs(ctx, j.Stdout, newInputs(job, paths, j.Stdin, append(read, j.recipeToKeep())...))
	defer files.discard()
	main, err := files.inFormat(j.output, format)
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
		for _, warning := range fault.From(err).Warnings {
			j.printWarning(warning.Text, warning.Remedies)
		}
		return err
	}
	j.flags.whole.place(job.Tables(), result.Tables())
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
		file.AddWarningsTo(&result.Report, "")
	}
	for _, write := range extras {
		if err := write(result); err != nil {
			return err
		}
	}
	if err := save(result.RowSet, exported, main); err != nil {
		return err
	}
	if err := files.commit(); err != nil {
		return err
	}
	j.printSummary(&result.Report, exported)
	return nil
}

// heapLimit is given to the collector, which left alone lets the heap grow to twice what is in use.
// It allows for what the scheduler keeps about each file, or many files would have it collect without pause.
func heapLimit(budget int64, job engine.Job) int64 {
	const slack, perFile = 32 << 20, 6 << 10
	limit := budget + slack
	for _, table := range job.Tables() {
		limit += perFile * int64(len(table.Files))
	}
	return limit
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

// format is the result's: the one that was named, or else that of the output's extension.
func (j *join) format(options spec.Options) (_ spec.Format, err error) {
	if options.Format == "" {
		options.Format, err = spec.FormatOf(j.output)
		if err != nil {
			return "", err
		}
	}
	if _, err := options.Resolved(); err != nil {
		return "", err
	}
	if !j.canTake(j.output, options.Format) {
		return "", fault.New(fault.Usage, "the format %s cannot go to the screen", options.Format).Try("Name where it goes.").With("-o PATH")
	}
	return options.Format, nil
}

// canTake is false if the path is standard output, and that cannot take the format.
func (j *join) canTake(path string, format spec.Format) bool {
	return path != "-" || !format.IsFolder() && (format.IsText() || !isTerminal(j.Stdout))
}

func save(result *engine.RowSet, files []engine.Output, to *output) error {
	for _, file := range files {
		if err := to.write(file.Name, func(w io.Writer) error { return result.Save(w, file) }); err != nil {
			return err
		}
	}
	return nil
}
