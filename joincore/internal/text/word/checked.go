//go:build !wasm

package word

import "encoding/binary"

// Native builds check every access against the buffer's capacity, so their
// tests prove the Slack that the wasm build relies on.

// Load reads the eight bytes at b[i], which may lie in b's spare capacity.
func Load(b []byte, i int) uint64 { return binary.LittleEndian.Uint64(b[i : i+8]) }

// LoadTwo reads sixteen bytes, for the price of one check.
func LoadTwo(b []byte, i int) (low, high uint64) {
	both := (*[16]byte)(b[i : i+16])
	return binary.LittleEndian.Uint64(both[:8]), binary.LittleEndian.Uint64(both[8:])
}

// Load32 reads four bytes.
func Load32(b []byte, i int) uint32 { return binary.LittleEndian.Uint32(b[i : i+4]) }

// Byte reads one byte.
func Byte(b []byte, i int) byte { return b[i : i+1][0] }

// Store writes eight bytes.
func Store(b []byte, i int, w uint64) { binary.LittleEndian.PutUint64(b[i:i+8], w) }

// Store32 writes four bytes.
func Store32(b []byte, i int, w uint32) { binary.LittleEndian.PutUint32(b[i:i+4], w) }

// Copy moves src[j:j+n] to dst[i:]. It may overwrite the Slack after them.
func Copy(dst []byte, i int, src []byte, j, n int) { copy(dst[i:i+n+Slack], src[j : j+n+Slack][:n]) }

// CopyPair moves two words, without the call that Copy makes.
func CopyPair(dst []byte, i int, src []byte, j int) {
	*(*[16]byte)(dst[i : i+16]) = [16]byte(src[j : j+16])
}
