package sink

import (
	"archive/zip"
	"compress/flate"
	"io"

	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/storage"
)

// Zip writes each sheet's blobs as one member of an archive.
func Zip(t *task.Task, files *shuffle.Files, result *task.Result) error {
	out := files.Create(t.Out)
	archive := zip.NewWriter(out)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, sheet := range t.Sheets {
		member, err := archive.Create(sheet.Name)
		if err != nil {
			return err
		}
		for _, name := range sheet.Blobs {
			if err := storage.Copy(member, files.Store, name); err != nil {
				return err
			}
		}
	}
	err := archive.Close()
	result.Part = task.Part{Blob: out.Name, Size: out.Size}
	return err
}
