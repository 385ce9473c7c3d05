// Package few sorts short lists. Package slices is faster, but is compiled anew for each type, which costs the page's wasm some 4 KB gzipped.
package few

import (
	"slices"
	"sort"
)

// Sort is slices.SortStableFunc.
func Sort[T any](items []T, compare func(a, b T) int) {
	sort.SliceStable(items, func(i, k int) bool { return compare(items[i], items[k]) < 0 })
}

// Sorted is Sort on a copy.
func Sorted[T any](items []T, compare func(a, b T) int) []T {
	sorted := slices.Clone(items)
	Sort(sorted, compare)
	return sorted
}
