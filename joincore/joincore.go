// Package joincore joins two tables, MapReduce style, in bounded memory.
//
// Join is all that most programs need. The choices are in package spec, what a
// run says of itself is in package report, and errors are *fault.Error. For
// progress, traces, paging or another executor, see packages local and engine.
package joincore

import (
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
	resolved, err := options.Resolved()
	if err != nil {
		return nil, err
	}
	if resolved.Format == spec.Hadoop {
		return nil, fault.New(fault.Usage, "Hadoop's format is a folder, which one writer cannot take").Try("Use engine.Result.Export.")
	}
	machine := local.New(options.Memory)
	defer machine.Close()
	job := engine.Job{Options: options}
	if job.Left, err = machine.Open(ctx, left); err != nil {
		return nil, err
	}
	if job.Right, err = machine.Open(ctx, right); err != nil {
		return nil, err
	}
	result, err := machine.Run(ctx, job)
	if err != nil {
		return nil, err
	}
	outputs, err := result.Export(ctx, resolved.Format, nil)
	if err != nil {
		return nil, err
	}
	result.Report.Warnings = append(result.Report.Warnings, outputs[0].Warnings...)
	return &result.Report, result.Save(w, outputs[0])
}
