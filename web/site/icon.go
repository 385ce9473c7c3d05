package site

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
)

// iconPNG draws icon.svg for the places that take no SVG.
func iconPNG(size int) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, size, size))
	unit := float64(size) / 64
	for y := range size {
		for x := range size {
			cover := func(centre float64) float64 {
				return min(max(16*unit-math.Hypot(float64(x)-centre*unit, float64(y)-32*unit)+0.5, 0), 1)
			}
			left, right := cover(24), cover(40)
			channel := func(neither, onlyLeft, onlyRight float64) uint8 {
				return uint8(neither*(1-left)*(1-right) + onlyLeft*left*(1-right) + onlyRight*right*(1-left) + 0xff*left*right)
			}
			picture.SetRGBA(x, y, color.RGBA{channel(0x1d, 0x5f, 0xf5), channel(0x20, 0xd0, 0xb0), channel(0x27, 0xdd, 0x66), 0xff})
		}
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, picture) // A buffer takes any write.
	return encoded.Bytes()
}
