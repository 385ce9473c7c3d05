package index

import (
	"syscall"
	"unsafe"
)

// preferHugePages spares a large array most of its page faults, and its lookups most of
// their address translations. It must start on a page, as Go's large allocations do.
// The store does without: after a pause, fresh huge pages cost more there than they save.
func preferHugePages[T element](array []T) {
	const hugePage = 2 << 20
	if size := cap(array) * int(unsafe.Sizeof(T(0))); size >= 2*hugePage {
		// A refusal only costs time.
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(array))), size), syscall.MADV_HUGEPAGE)
	}
}
