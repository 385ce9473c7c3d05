package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"mrjoin/joincore/fault"
)

// outputs are the files of one run. They are written under hidden names and
// renamed at the end, so that each appears whole or not at all.
type outputs struct {
	ctx     context.Context
	stdout  io.Writer
	isInput func(path string) bool
	all     []*output
}

type output struct {
	ctx  context.Context
	path string
	// hidden is where it is written until commit. It is "" for a stream or a device.
	hidden string
	writer io.Writer
	file   *os.File
}

func (o *outputs) add(path string) (*output, fs.FileInfo, error) {
	if o.isInput(path) {
		return nil, nil, fault.New(fault.Usage, "this is an input, and an output never overwrites one").In(path).Try("Choose another name.")
	}
	out := &output{ctx: o.ctx, path: filepath.Clean(path)}
	existing, _ := os.Stat(path)
	if existing != nil && (!existing.IsDir() && !existing.Mode().IsRegular() || strings.HasPrefix(out.path, "/dev/") && !strings.HasPrefix(out.path, "/dev/shm/")) {
		o.all = append(o.all, out)
		return out, existing, nil
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		out.path = target
	}
	for _, other := range o.all {
		a, _ := filepath.Abs(other.path)
		if b, _ := filepath.Abs(out.path); a == b {
			return nil, nil, fault.New(fault.Usage, "two outputs have this name").In(path).Try("Give each its own.")
		}
	}
	out.hidden = filepath.Join(filepath.Dir(out.path), ".mrjoin-"+rand.Text()[:12])
	o.all = append(o.all, out)
	return out, existing, nil
}

// isRedirected reports whether stdin is the file at path, as after "< path".
func isRedirected(stdin io.Reader, path string) bool {
	file, ok := stdin.(*os.File)
	if !ok {
		return false
	}
	opened, _ := file.Stat()
	named, _ := os.Stat(path)
	return os.SameFile(opened, named) && named.Mode().IsRegular()
}

// file starts a file. "-" is standard output.
func (o *outputs) file(path string) (*output, error) {
	if path == "-" {
		return &output{ctx: o.ctx, path: "standard output", writer: o.stdout}, nil
	}
	out, existing, err := o.add(path)
	switch {
	case err != nil:
		return nil, err
	case existing != nil && existing.IsDir():
		return nil, fault.New(fault.Usage, "this is a folder").In(path).Try("Name a file.")
	case !out.isHidden():
		out.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	case existing != nil:
		out.file, err = os.OpenFile(out.hidden, os.O_WRONLY|os.O_CREATE|os.O_EXCL, existing.Mode().Perm())
	default:
		out.file, err = os.OpenFile(out.hidden, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	out.writer = out.file
	return out, out.explain(err)
}

// folder starts a folder. As in Hadoop, it must be new; an empty one will do.
func (o *outputs) folder(path string) (*output, error) {
	out, existing, err := o.add(path)
	if err != nil {
		return nil, err
	}
	if entries, err := os.ReadDir(path); existing != nil && (err != nil || len(entries) > 0) {
		return nil, fault.New(fault.Usage, "this exists already").In(path).Try("Name a new folder, or remove this one first.")
	}
	return out, out.explain(os.Mkdir(out.hidden, 0o777))
}

func (o *outputs) commit() error {
	for _, out := range o.all {
		if out.file != nil {
			if err := out.file.Close(); err != nil {
				return out.explain(err)
			}
		}
	}
	for _, out := range o.all {
		if !out.isHidden() {
			continue
		}
		if out.file == nil {
			_ = os.Remove(out.path) // An empty folder is in the way; the rename reports anything else.
		}
		if err := os.Rename(out.hidden, out.path); err != nil {
			return out.explain(err)
		}
	}
	o.all = nil
	return nil
}

// discard removes whatever was not committed.
func (o *outputs) discard() {
	for _, out := range o.all {
		if out.file != nil {
			_ = out.file.Close()
		}
		if out.isHidden() {
			_ = os.RemoveAll(out.hidden)
		}
	}
}

func (o *output) isHidden() bool { return o.hidden != "" }

func (o *output) Write(p []byte) (int, error) {
	if err := o.ctx.Err(); err != nil {
		return 0, err
	}
	if o.isHidden() {
		n, err := o.writer.Write(p)
		return n, o.explain(err)
	}
	// A write to a full pipe cannot be interrupted, so on Ctrl-C it is left behind.
	written := make(chan error, 1)
	go func() {
		_, err := o.writer.Write(p)
		written <- err
	}()
	select {
	case err := <-written:
		return len(p), o.explain(err)
	case <-o.ctx.Done():
		return 0, o.ctx.Err()
	}
}

// write fills the file, or the folder's member of that name.
func (o *output) write(member string, fill func(io.Writer) error) error {
	if member == "" {
		return fill(o)
	}
	file, err := os.Create(filepath.Join(o.hidden, member))
	if err != nil {
		return o.explain(err)
	}
	return cmp.Or(fill(&output{ctx: o.ctx, path: o.path, hidden: file.Name(), writer: file}), o.explain(file.Close()))
}

func (o *output) explain(err error) error {
	if err == nil || errors.Is(err, syscall.EPIPE) || errors.Is(err, context.Canceled) {
		return err
	}
	return fault.New(fault.Storage, "it cannot be written: %v", cmp.Or(errors.Unwrap(err), err)).In(o.path).
		Try("Check that its folder exists, may be written to, and has room.")
}
