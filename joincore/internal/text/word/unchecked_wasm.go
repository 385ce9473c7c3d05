package word

import "unsafe"

// In wasm a bounds check costs as much as the work that it guards. See
// checked.go for what each function does.

func at(b []byte, i int) unsafe.Pointer { return unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i) }

func Load(b []byte, i int) uint64 { return *(*uint64)(at(b, i)) }

func LoadTwo(b []byte, i int) (low, high uint64) { return Load(b, i), Load(b, i+8) }

func Load32(b []byte, i int) uint32 { return *(*uint32)(at(b, i)) }

func Byte(b []byte, i int) byte { return *(*byte)(at(b, i)) }

func Store(b []byte, i int, w uint64) { *(*uint64)(at(b, i)) = w }

func Store32(b []byte, i int, w uint32) { *(*uint32)(at(b, i)) = w }

// Copy moves whole blocks, as memory.copy leaves wasm for a call into the browser.
func Copy(dst []byte, i int, src []byte, j, n int) {
	for k := 0; k < n; k += Slack {
		to, from := (*[4]uint64)(at(dst, i+k)), (*[4]uint64)(at(src, j+k))
		to[0], to[1], to[2], to[3] = from[0], from[1], from[2], from[3]
	}
}

func CopyPair(dst []byte, i int, src []byte, j int) {
	Store(dst, i, Load(src, j))
	Store(dst, i+8, Load(src, j+8))
}
