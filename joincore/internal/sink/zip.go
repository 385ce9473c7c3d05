package sink

import (
	"archive/zip"
	"compress/flate"
	"io"

	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/storage"
)

// Member is a file in an archive, made of blobs.
type Member struct {
	Name  string
	Blobs []string
}

// Zip packs members into an archive, and returns its blob.
func Zip(r *task.Runner, members []Member) (blob string, err error) {
	err = r.Run(zipOp.Call(task.Named(report.Export, "export"), task.Rows, zipArgs{members}, &blob))
	return blob, err
}

type zipArgs struct{ Members []Member }

func (a zipArgs) Reads() []string {
	var blobs []string
	for _, member := range a.Members {
		blobs = append(blobs, member.Blobs...)
	}
	return blobs
}

var zipOp = task.Define("zip", func(env *task.Env, args *zipArgs, blob *string) error {
	*blob = env.Out
	archive := zip.NewWriter(env.Create(env.Out))
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, member := range args.Members {
		w, err := archive.Create(member.Name)
		if err != nil {
			return err
		}
		for _, name := range member.Blobs {
			if err := storage.Copy(w, env.Store, name); err != nil {
				return err
			}
		}
	}
	return archive.Close()
})
