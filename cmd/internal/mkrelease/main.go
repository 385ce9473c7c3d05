// Command mkrelease packs built commands and the site into archives and one page, with their licence notices and checksums.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"

	"mrjoin/web/site/single"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: mkrelease BINARIES SITE OUT, where BINARIES has a folder for each system")
	}
	if err := release(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func release(binaries, site, out string) error {
	systems, err := os.ReadDir(binaries)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums []byte
	write := func(name string, data []byte) error {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		return os.WriteFile(filepath.Join(out, name), data, 0o666)
	}
	save := func(name string, files fs.FS) error {
		archive, err := pack(name, files)
		if err != nil {
			return err
		}
		return write(name, archive)
	}
	for _, system := range systems {
		command, extension := "mrjoin", ".tar.gz"
		if strings.HasPrefix(system.Name(), "windows") {
			command, extension = "mrjoin.exe", ".zip"
		}
		files := fstest.MapFS{}
		for path, mode := range map[string]fs.FileMode{filepath.Join(binaries, system.Name(), command): 0o755, filepath.Join(site, "licences.txt"): 0o644} {
			data, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			files[filepath.Base(path)] = &fstest.MapFile{Data: data, Mode: mode, ModTime: time.Now().Truncate(time.Second)}
		}
		if err := save("mrjoin-"+system.Name()+extension, files); err != nil {
			return err
		}
	}
	if err := save("mrjoin-site.zip", os.DirFS(site)); err != nil {
		return err
	}
	page, err := single.Page(os.DirFS(site))
	if err != nil {
		return err
	}
	if err := write("mrjoin.html", page); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

func pack(name string, files fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	if strings.HasSuffix(name, ".zip") {
		archive := zip.NewWriter(&packed)
		err := cmp.Or(archive.AddFS(files), archive.Close())
		return packed.Bytes(), err
	}
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	err := cmp.Or(archive.AddFS(files), archive.Close(), compressed.Close())
	return packed.Bytes(), err
}
