// Package joincore joins tables, MapReduce style, in bounded memory.
//
// Join, Prepare, Chain and JoinReaders are all that most programs need. The choices are in
// package spec, what a run says of itself is in package report, and errors are
// *fault.Error. For progress, traces, paging or another executor, see packages local and engine.
package joincore

import (
	"cmp"
	"context"
	"io"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/local"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Join joins the tables at two paths and writes the result to w, in
// options.Format. A path is a file, a folder of files with the same columns,
// or a pattern. Nothing is written unless the whole join succeeds.
func Join(ctx context.Context, w io.Writer, left, right string, options spec.Options) (*report.Report, error) {
	return Chain(ctx, w, []string{left, right}, options)
}

// Prepare is Join for a job that starts from one table alone. Its first stage has no join.
// others are the tables that later stages join.
func Prepare(ctx context.Context, w io.Writer, path string, options spec.Options, others ...string) (*report.Report, error) {
	options.NoJoin = true
	return Chain(ctx, w, append([]string{path}, others...), options)
}

// Chain is Join for a job of any shape. paths has its tables in the order in which a command line would name
// them, or in any order if the options are a recipe's. A path may come several times.
func Chain(ctx context.Context, w io.Writer, paths []string, options spec.Options) (*report.Report, error) {
	opened := map[string]engine.Table{}
	return run(ctx, w, options, len(paths), func(machine *local.Machine, i int) (engine.Table, error) {
		// A pipe can be read only once.
		if table, ok := opened[paths[i]]; ok {
			return table, nil
		}
		table, err := machine.Open(ctx, paths[i])
		opened[paths[i]] = table
		return table, err
	})
}

// JoinReaders is Join for two tables that are no files. Each is read to its end first, and
// stored as any other data that passes the memory budget. Messages call them "left" and "right".
func JoinReaders(ctx context.Context, w io.Writer, left, right io.Reader, options spec.Options) (*report.Report, error) {
	return run(ctx, w, options, len(spec.Sides), func(machine *local.Machine, i int) (engine.Table, error) {
		return machine.Read(ctx, spec.Side(i).String(), [2]io.Reader{left, right}[i])
	})
}

// run calls open for each of so many tables.
func run(ctx context.Context, w io.Writer, options spec.Options, count int, open func(*local.Machine, int) (engine.Table, error)) (*report.Report, error) {
	if options.IntoWorkbook {
		options.Format = cmp.Or(options.Format, spec.XLSX)
	}
	options.Format = cmp.Or(options.Format, spec.CSV)
	resolved, err := options.Resolved()
	if err != nil {
		return nil, err
	}
	if resolved.Format.IsFolder() {
		return nil, fault.New(fault.Usage, "the format %s is a folder, which one writer cannot take", resolved.Format).Try("Use engine.Result.Export.")
	}
	if err := options.CheckTables(count); err != nil {
		return nil, err
	}
	machine := local.New(options.Memory)
	defer machine.Close()
	tables := make([]engine.Table, count)
	for i := range tables {
		tables[i], err = open(machine, i)
		if err != nil {
			return nil, err
		}
	}
	result, err := machine.Run(ctx, engine.NewJob(options, tables...))
	if err != nil {
		return nil, err
	}
	outputs, err := result.Export(ctx, resolved.Format, nil)
	if err != nil {
		return nil, err
	}
	told := result.Report
	outputs[0].AddWarningsTo(&told, "")
	return &told, result.Save(w, outputs[0])
}
