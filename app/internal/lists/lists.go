// Package lists makes new lists of old ones, which stay as they are. The page's history relies on that.
package lists

import (
	"slices"
	"strings"
)

// Without returns a list that lacks the item at an index, if there is one.
func Without[T any](items []T, index int) []T {
	var rest []T
	for i, item := range items {
		if i != index {
			rest = append(rest, item)
		}
	}
	return rest
}

// Only returns a list of the items that pass.
func Only[T any](items []T, passes func(T) bool) []T {
	var passed []T
	for _, item := range items {
		if passes(item) {
			passed = append(passed, item)
		}
	}
	return passed
}

// Changed returns a list in which each item has been edited.
func Changed[T any](items []T, edit func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		edit(&items[i])
	}
	return items
}

// Map returns what a function makes of each item.
func Map[T, U any](items []T, convert func(T) U) []U {
	var converted []U
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// InWords spells each item, with a text between them.
func InWords[T any](items []T, between string, spell func(T) string) string {
	return strings.Join(Map(items, spell), between)
}

// Indexes counts from 0 to just below count.
func Indexes(count int) []int {
	indexes := make([]int, count)
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

// Distinct returns a list with the first of equal items.
func Distinct[T comparable](items []T) []T {
	isSeen := map[T]bool{}
	return Only(items, func(item T) bool {
		isFirst := !isSeen[item]
		isSeen[item] = true
		return isFirst
	})
}
