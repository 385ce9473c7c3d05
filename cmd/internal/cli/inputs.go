package cli

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"os"
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/local"
	"mrjoin/joincore/spec"
)

// openJob opens the tables on a new machine, which the caller closes unless there is an error.
func openJob(ctx context.Context, stdin io.Reader, paths []string, options spec.Options) (*local.Machine, engine.Job, error) {
	if err := options.CheckTables(len(paths)); err != nil {
		return nil, engine.Job{}, err
	}
	if len(paths) > 1 && paths[0] == "-" && paths[1] == "-" {
		return nil, engine.Job{}, fault.New(fault.Usage, "only one table can come from standard input")
	}
	machine, tables := local.New(options.Memory), make([]engine.Table, len(paths))
	for i, path := range paths {
		var err error
		switch earlier := slices.Index(paths, path); {
		case earlier < i: // A pipe can be read only once.
			tables[i] = tables[earlier]
		case path == "-":
			tables[i], err = machine.Read(ctx, "standard input", stdin)
		default:
			tables[i], err = machine.Open(ctx, path)
		}
		if err != nil {
			return nil, engine.Job{}, cmp.Or(err, machine.Close())
		}
	}
	return machine, engine.NewJob(options, tables...), nil
}

// inputs are the files that a run reads.
type inputs []fs.FileInfo

// newInputs leaves out what cannot be examined: no recipe, or a file whose loss the run will report.
func newInputs(job engine.Job, paths []string, stdin io.Reader, others ...string) inputs {
	var files inputs
	tables := job.Tables()
	for _, path := range others {
		tables = append(tables, engine.Table{Files: []engine.File{{Name: path}}})
	}
	for _, table := range tables {
		for _, file := range table.Files {
			// A folder's empty file is no part of its table. It may be the one that the shell has just made for the result.
			if info, err := os.Stat(file.Name); err == nil && (info.Size() > 0 || len(table.Files) == 1) {
				files = append(files, info)
			}
		}
	}
	if slices.Contains(paths, "-") {
		files = append(files, statStream(stdin))
	}
	return files
}

// include reports whether writing to file would change an input. A terminal or a socket may serve both ways.
func (in inputs) include(file fs.FileInfo) bool {
	isSame := func(input fs.FileInfo) bool { return os.SameFile(input, file) }
	return file != nil && file.Mode().IsRegular() && slices.ContainsFunc(in, isSame)
}
