package huge

import "syscall"

// advise takes memory that starts on a page, as Go's large allocations do. A refusal only costs time.
func advise(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
