// Package huge allocates large buffers in huge pages, where the system gives them on request.
// One such page spares 512 page faults, and the lookups of a large index most of their address translations.
package huge

import "unsafe"

// pageSize is that of a huge page on most machines.
const pageSize = 2 << 20

// Make is the built-in make for a slice of numbers.
func Make[T byte | uint32 | uint64](length, capacity int) []T {
	made := make([]T, length, capacity)
	if size := capacity * int(unsafe.Sizeof(T(0))); size >= 2*pageSize {
		advise(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(made))), size))
	}
	return made
}
