package cli

import (
	"context"

	"github.com/spf13/cobra"

	"mrjoin/joincore/spark"
)

// sparkJob is one run of `mrjoin spark`.
type sparkJob struct {
	Host
	flags  *optionFlags
	pairs  pairsFiles
	output string
}

func sparkCommand(host Host) *cobra.Command {
	s := &sparkJob{Host: host}
	command := &cobra.Command{
		Use:                   "spark TABLE [TABLE] [flags] [then [TABLE] [flags]]...",
		Short:                 "Write the job as a PySpark job",
		DisableFlagsInUseLine: true,
		Long: `Write what "join" or "prepare" would do as a PySpark job. It gives the same
rows, in any order unless they are sorted.
The job takes a path for each table, and then one for its result.

The tables may be samples: the job runs on any tables with the same columns,
saved the same way. The job writes CSV, or with --format jsonl or parquet. What
Spark cannot do as mrjoin does is refused by name.`,
		Example: `  mrjoin spark orders.csv customers.csv --on customer_id=id -o job.py
  spark-submit job.py all-orders/ customers.csv joined/`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, _ []string) error {
			return s.flags.withAdvice(s.run(command.Context()))
		},
	}
	s.flags = addOptionFlags(command)
	s.flags.firstStage = eitherWay
	s.pairs.addFlag(s.flags)
	command.Flags().StringVarP(&s.output, "output", "o", "-", "write the job to `FILE`")
	return command
}

func (s *sparkJob) run(ctx context.Context) error {
	options, err := s.flags.options(ctx)
	if err != nil {
		return err
	}
	paths := s.flags.layout.paths
	machine, job, err := openJob(ctx, s.Stdin, paths, options)
	if err != nil {
		return err
	}
	defer machine.Close()
	read, err := s.pairs.read(ctx, machine, s.flags, &job.Options, s.Stderr)
	if err != nil {
		return err
	}
	files := newOutputs(ctx, s.Stdout, newInputs(job, paths, s.Stdin, append(read, s.flags.recipe)...))
	defer files.discard()
	out, err := files.file(s.output)
	if err != nil {
		return err
	}
	description, err := machine.Describe(ctx, job)
	if err != nil {
		return err
	}
	script, err := spark.Job(description)
	if err != nil {
		return err
	}
	if _, err := out.Write(script); err != nil {
		return err
	}
	if err := files.commit(); err != nil {
		return err
	}
	for _, note := range description.Notes {
		say(s.Stderr, "%s", note)
	}
	return nil
}
