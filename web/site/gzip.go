package site

import (
	"bytes"
	"compress/gzip"
	"sync"

	"mrjoin/web/site/squeeze"
)

// Gzipped ends the name of an asset that the page inflates itself, as many hosts compress nothing.
const Gzipped = ".gz"

// gzipLevel comes within 0.05% of the best level's size, in two thirds of its time.
const gzipLevel = 8

// Gzip compresses data into one member, as DecompressionStream takes no more.
func Gzip(data []byte) []byte {
	var packed bytes.Buffer
	// The level is valid, and a buffer takes any write.
	w, _ := gzip.NewWriterLevel(&packed, gzipLevel)
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

// compressorOf spends three times as long on the one large file that a first visit waits for.
func compressorOf(name string) func([]byte) []byte {
	if name == PageProgram {
		return squeeze.Gzip
	}
	return Gzip
}

func (f Files) gzipped() Files {
	packed := Files{}
	var mu sync.Mutex
	var work sync.WaitGroup
	for name, data := range f {
		work.Go(func() {
			small := compressorOf(name)(data)
			mu.Lock()
			defer mu.Unlock()
			packed[name+Gzipped] = small
		})
	}
	work.Wait()
	return packed
}
