//go:build !amd64

package scan

const hasVectors = false

func skim(*byte, int) (stop, commas int, wide uint64) { panic("scan: skim needs vectors") }
