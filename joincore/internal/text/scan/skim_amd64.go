package scan

import "golang.org/x/sys/cpu"

// hasVectors asks for the one instruction of skim that the oldest processors lack.
var hasVectors = cpu.X86.HasPOPCNT

// skim finds the first quote or line end from buf[from] on, which there must be. It counts the commas
// before it, and wide is not 0 if it passed more than ASCII. It reads 32 bytes at a time, and
// so up to word.Slack past what it finds.
//
//go:noescape
func skim(buf *byte, from int) (stop, commas int, wide uint64)
