package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// outputs are the files of one run. They are staged in a hidden folder beside
// their place and moved there at the end, so that each appears whole or not at all.
type outputs struct {
	ctx    context.Context
	stdout io.Writer
	inputs inputs
	// staging names the hidden folders. Outputs are staged under their own names, so that
	// the file system itself says when two are one, whatever it thinks of letter case.
	staging string
	all     []*output
}

func newOutputs(ctx context.Context, stdout io.Writer, inputs inputs) *outputs {
	return &outputs{ctx: ctx, stdout: stdout, inputs: inputs, staging: ".mrjoin-" + rand.Text()[:12]}
}

// inFormat starts the file or the folder that a format needs.
func (o *outputs) inFormat(path string, format spec.Format) (*output, error) {
	if format.IsFolder() {
		return o.folder(path)
	}
	return o.file(path)
}

// file starts a file. "-" is standard output.
func (o *outputs) file(path string) (*output, error) {
	if path == "-" {
		return o.standard()
	}
	out, err := o.claimPath(path)
	switch {
	case err != nil:
		return nil, err
	case out.existing != nil && out.existing.IsDir():
		return nil, fault.New(fault.Usage, "this is a folder").In(path).Try("Name a file.")
	case isStream(path, out.existing):
		return out, out.openStream()
	}
	if err := out.stage(o.staging); err != nil {
		return nil, err
	}
	out.file, err = os.OpenFile(out.staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, sharedByTwo(path)
	}
	out.writer = out.file
	return out, out.explain(err)
}

func (o *outputs) standard() (*output, error) {
	out := &output{ctx: o.ctx, name: "standard output", isStandard: true, existing: statStream(o.stdout), writer: o.stdout}
	if slices.ContainsFunc(o.all, func(other *output) bool { return other.isStandard }) {
		return nil, sharedByTwo(out.name)
	}
	return out, o.claim(out)
}

// folder starts a folder. As in Hadoop, it must be new; an empty one will do.
func (o *outputs) folder(path string) (*output, error) {
	out, err := o.claimPath(path)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(path)
	if out.existing != nil && (err != nil || len(entries) > 0 || filepath.Clean(path) == ".") {
		return nil, fault.New(fault.Usage, "this exists already").In(path).Try("Name a new folder, or remove this one first.")
	}
	if err := out.stage(o.staging); err != nil {
		return nil, err
	}
	return out, out.explain(os.Mkdir(out.staged, 0o777))
}

func (o *outputs) claimPath(path string) (*output, error) {
	if path == "" {
		return nil, fault.New(fault.Usage, "the output's name is empty").Try("Name a file, or - for standard output.")
	}
	out := &output{ctx: o.ctx, name: path}
	var err error
	// A closing slash must not hide the file of that name.
	out.existing, err = os.Stat(withoutClosingSlash(path))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, out.explain(err)
	}
	return out, o.claim(out)
}

// claim adds an output, unless it would spoil an input or another output.
func (o *outputs) claim(out *output) error {
	if o.inputs.include(out.existing) {
		return fault.New(fault.Usage, "this is an input, and an output never overwrites one").In(out.name).Try("Choose another name.")
	}
	parent, _ := os.Stat(filepath.Dir(out.name))
	for _, other := range o.all {
		// Nothing is kept of what goes to a terminal or to /dev/null, so they can be shared.
		if os.SameFile(out.existing, other.existing) && out.existing.Mode()&fs.ModeCharDevice == 0 {
			return sharedByTwo(out.name)
		}
		if os.SameFile(parent, other.existing) {
			return fault.New(fault.Usage, "this is inside the result's folder, which holds only its parts").In(out.name).Try("Put it elsewhere.")
		}
	}
	o.all = append(o.all, out)
	return nil
}

func sharedByTwo(name string) error {
	return fault.New(fault.Usage, "two outputs would go here").In(name).Try("Give each its own file. The result goes to standard output unless -o names one.")
}

// isStream reports whether path is written in place: a pipe, a device, or a descriptor such as /dev/stdout.
func isStream(path string, existing fs.FileInfo) bool {
	path = filepath.Clean(path)
	isDescriptor := strings.HasPrefix(path, "/proc/") || strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/dev/shm/")
	return existing != nil && (isDescriptor || !existing.Mode().IsRegular())
}

// commit puts every output in its place, once all are complete.
func (o *outputs) commit() error {
	if err := o.ctx.Err(); err != nil {
		return err
	}
	for _, step := range []func(*output) error{(*output).finish, (*output).moveIntoPlace} {
		for _, out := range o.all {
			if err := step(out); err != nil {
				return out.explain(err)
			}
		}
	}
	return nil
}

// discard removes the staging folders, with whatever was not committed.
func (o *outputs) discard() {
	// Windows removes no folder in which a file is open.
	for _, out := range o.all {
		if out.file != nil {
			_ = out.file.Close()
		}
	}
	for _, out := range o.all {
		if out.isStaged() {
			_ = os.RemoveAll(out.staging)
		}
	}
}
