package cli

import (
	"errors"
	"io/fs"

	"golang.org/x/sys/windows"
)

func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA) || errors.Is(err, windows.ERROR_PIPE_NOT_CONNECTED)
}

// mayBeOpenElsewhere includes "access denied", which is what a rename onto an open file gives.
func mayBeOpenElsewhere(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}

// copyAccess has nothing to copy: the only mode here is read-only, and such a file is not replaced.
func copyAccess(string, fs.FileInfo) {}
