//go:build !linux

package index

func preferHugePages[T element]([]T) {}
