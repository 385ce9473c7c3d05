package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"mrjoin/joincore/fault"
)

// output is one file, folder or stream that a run writes.
type output struct {
	ctx context.Context
	// name is the path as the user gave it.
	name       string
	isStandard bool
	// existing is what was there before the run, or nil.
	existing fs.FileInfo
	// It is written as staged, in the folder staging, until it moves to target. All are "" for a stream.
	staging, staged, target string
	writer                  io.Writer
	// file is nil for a folder and for standard output.
	file *os.File
}

func (o *output) isStaged() bool { return o.staged != "" }

func (o *output) openStream() error {
	// Opening a named pipe waits for its reader.
	file, err := unlessInterrupted(o.ctx, func() (*os.File, error) { return os.OpenFile(o.name, os.O_WRONLY|os.O_APPEND, 0) })
	o.file, o.writer = file, interruptibleWriter{o.ctx, file}
	return o.explain(err)
}

// stage chooses the output's place in a hidden folder of that name, beside its target.
func (o *output) stage(folder string) error {
	if err := o.checkReplaceable(); err != nil {
		return err
	}
	target, err := followLinks(o.name)
	if err != nil {
		return o.explain(err)
	}
	o.target = target
	o.staging = filepath.Join(filepath.Dir(target), folder)
	o.staged = filepath.Join(o.staging, filepath.Base(target))
	return o.explain(os.MkdirAll(o.staging, 0o700))
}

// checkReplaceable refuses what could not be written in place, as a rename would not ask.
func (o *output) checkReplaceable() error {
	if o.existing == nil {
		return nil
	}
	if o.existing.Mode().Perm()&0o222 == 0 {
		return fault.New(fault.Storage, "it is read-only, so it is not replaced").In(o.name).Try("Choose another name, or allow writing to it.")
	}
	if o.existing.IsDir() {
		return nil
	}
	file, err := os.OpenFile(o.name, os.O_WRONLY, 0)
	if err != nil {
		return o.explain(err)
	}
	return o.explain(file.Close())
}

// followLinks returns where a write to path would land, which need not exist yet.
// It does not clean the path first, as "link/.." is not the folder that holds link.
func followLinks(path string) (string, error) {
	folder, name := filepath.Split(withoutClosingSlash(path))
	folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
	if err != nil {
		return "", err
	}
	path = filepath.Join(folder, name)
	target, notALink := os.Readlink(path)
	if notALink != nil {
		return path, nil
	}
	if !filepath.IsAbs(target) {
		target = folder + string(filepath.Separator) + target
	}
	return followLinks(target)
}

func withoutClosingSlash(path string) string {
	isSlash := func(r rune) bool { return r == '/' || r == filepath.Separator }
	return cmp.Or(strings.TrimRightFunc(path, isSlash), path)
}

func (o *output) Write(p []byte) (int, error) {
	if err := o.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := o.writer.Write(p)
	return n, o.explain(err)
}

// write fills the file, or the folder's member of that name.
func (o *output) write(member string, fill func(io.Writer) error) error {
	if member == "" {
		return fill(o)
	}
	file, err := os.Create(filepath.Join(o.staged, member))
	if err != nil {
		return o.explain(err)
	}
	return cmp.Or(fill(&output{ctx: o.ctx, name: o.name, writer: file}), o.explain(file.Close()))
}

// finish closes the output, and gives it the owner and the mode of what it replaces.
func (o *output) finish() error {
	if o.file != nil {
		if err := o.file.Close(); err != nil {
			return err
		}
	}
	if o.isStaged() && o.existing != nil {
		copyAccess(o.staged, o.existing)
	}
	return nil
}

func (o *output) moveIntoPlace() error {
	if !o.isStaged() {
		return nil
	}
	if o.existing != nil && o.existing.IsDir() {
		_ = os.Remove(o.target) // It was empty; if it is no longer, the rename says so.
	}
	return os.Rename(o.staged, o.target)
}

func (o *output) explain(err error) error {
	if err == nil || isClosedPipe(err) || errors.Is(err, context.Canceled) {
		return err
	}
	advice := "Check that its folder exists and has room, and that you may write to both."
	if mayBeOpenElsewhere(err) {
		advice = "If it is open in another program, such as Excel, close it there. Or choose another name."
	}
	// The error's own path would be the staged one.
	reason := cmp.Or(errors.Unwrap(err), err)
	return fault.New(fault.Storage, "it cannot be written: %v", reason).In(o.name).Try(advice)
}
