// Package few has helpers for short lists, where small code matters more than speed.
package few

import (
	"slices"
	"sort"
)

// Sort is slices.SortStableFunc. That is faster, but is compiled anew for each type, which costs the page's wasm
// some 4 KB gzipped.
func Sort[T any](items []T, compare func(a, b T) int) {
	sort.SliceStable(items, func(i, k int) bool { return compare(items[i], items[k]) < 0 })
}

// Sorted is Sort on a copy.
func Sorted[T any](items []T, compare func(a, b T) int) []T {
	sorted := slices.Clone(items)
	Sort(sorted, compare)
	return sorted
}

// Map returns what convert makes of each item, or nil if there are none.
func Map[T, U any](items []T, convert func(T) U) []U {
	var converted []U
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// Only returns a copy with just the items that pass.
func Only[T any](items []T, passes func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !passes(item) })
}

// Pick returns the items at some indexes, in the order of those.
func Pick[T any](items []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = items[index]
	}
	return picked
}
