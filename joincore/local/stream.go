package local

import (
	"cmp"
	"context"
	"io"
	"os"

	"mrjoin/joincore/engine"
)

// Read offers a stream as a table. It is stored first, since mappers read it out of order.
func (m *Machine) Read(ctx context.Context, name string, r io.Reader) (engine.Table, error) {
	return m.readStream(ctx, name, func(w io.Writer) error {
		_, err := io.Copy(w, r)
		return err
	})
}

// readStream stores what produce writes. Neither opening a pipe nor reading one can be
// interrupted, so produce runs apart from the store and is left behind when ctx ends.
func (m *Machine) readStream(ctx context.Context, name string, produce func(io.Writer) error) (engine.Table, error) {
	blob := m.nextBlob()
	stored, err := m.store.Create(blob)
	if err != nil {
		return engine.Table{}, err
	}
	r, w := io.Pipe()
	defer r.Close()
	defer context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })()
	go func() {
		err := produce(w)
		if err != nil {
			err = cannotRead(name, err)
		}
		w.CloseWithError(err)
	}()
	_, err = io.Copy(stored, r)
	return engine.Table{Name: name, Files: []engine.File{{Name: name, Blob: blob}}}, cmp.Or(err, stored.Close())
}

func copyFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}
