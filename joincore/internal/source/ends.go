package source

import (
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

// endSize covers what is looked at to find a file's format, header and last lines.
const endSize = 96 << 10

// keptEnds reads each end of a blob only once. Opening a file goes there a dozen times, and each read costs a browser milliseconds.
type keptEnds struct {
	storage.Blob
	head, tail []byte
}

func (k *keptEnds) ReadAt(p []byte, offset int64) (int, error) {
	size := min(k.Size(), endSize)
	end := offset + int64(len(p))
	switch {
	case offset < 0 || end > k.Size():
	case end <= size:
		return k.readKept(p, &k.head, 0, offset)
	case offset >= k.Size()-size:
		return k.readKept(p, &k.tail, k.Size()-size, offset)
	}
	return k.Blob.ReadAt(p, offset)
}

// readKept serves a read from the end that begins at start.
func (k *keptEnds) readKept(p []byte, kept *[]byte, start, offset int64) (int, error) {
	if *kept == nil {
		data := make([]byte, min(k.Size(), endSize))
		if err := scan.ReadFull(k.Blob, data, start); err != nil {
			return 0, err
		}
		*kept = data
	}
	return copy(p, (*kept)[offset-start:]), nil
}
