package into

import (
	"bytes"
	"errors"
	"io"
	"io/fs"

	"github.com/xuri/excelize/v2"

	"mrjoin/joincore/internal/format/xmledit"
)

// partOf closes a scratch workbook, and returns one part as excelize writes it.
func partOf(scratch *excelize.File, name string) (xmledit.Element, error) {
	catcher := &partCatcher{name: name}
	scratch.SetZipWriter(func(io.Writer) excelize.ZipWriter { return catcher })
	_, err := scratch.WriteToBuffer()
	return xmledit.Root(catcher.text.Bytes()), errors.Join(err, scratch.Close())
}

// partCatcher stands in for a zip file, so that nothing is compressed only to be inflated.
type partCatcher struct {
	name string
	text bytes.Buffer
}

func (c *partCatcher) Create(name string) (io.Writer, error) {
	if name == c.name {
		return &c.text, nil
	}
	return io.Discard, nil
}

func (*partCatcher) AddFS(fs.FS) error { return errors.ErrUnsupported }

func (*partCatcher) Close() error { return nil }
