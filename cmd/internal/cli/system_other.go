//go:build !windows

package cli

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// mayBeOpenElsewhere is false here, where an open file can be replaced.
func mayBeOpenElsewhere(error) bool { return false }

// copyAccess gives path the group, owner and mode of another file, as far as the user
// and the file system allow: only root gives a file away, and FAT has no modes.
func copyAccess(path string, from fs.FileInfo) {
	if ids, ok := from.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(path, -1, int(ids.Gid))
		_ = os.Chown(path, int(ids.Uid), -1)
	}
	_ = os.Chmod(path, from.Mode())
}
