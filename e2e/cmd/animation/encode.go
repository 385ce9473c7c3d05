//go:build !wasm

package main

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"
)

// encode keeps of each shot only the pixels that changed, which makes the file small.
func encode(shots []*image.RGBA, delays []int) *gif.GIF {
	const unchanged = 0
	palette := append(color.Palette{color.RGBA{}}, commonColours(shots, 127)...)
	nearest := map[color.RGBA]uint8{}
	film := &gif.GIF{Delay: delays, Config: image.Config{ColorModel: palette, Width: shots[0].Rect.Dx(), Height: shots[0].Rect.Dy()}}
	shown := image.NewPaletted(shots[0].Rect, palette)
	for _, shot := range shots {
		frame, changed := image.NewPaletted(shot.Rect, palette), image.Rectangle{}
		for y := range shot.Rect.Dy() {
			for x := range shot.Rect.Dx() {
				pixel := shot.RGBAAt(x, y)
				if nearest[pixel] == unchanged {
					nearest[pixel] = uint8(1 + palette[1:].Index(pixel))
				}
				if index := nearest[pixel]; index != shown.ColorIndexAt(x, y) {
					shown.SetColorIndex(x, y, index)
					frame.SetColorIndex(x, y, index)
					changed = changed.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		film.Image = append(film.Image, frame.SubImage(cmp.Or(changed, image.Rect(0, 0, 1, 1))).(*image.Paletted))
		film.Disposal = append(film.Disposal, gif.DisposalNone)
	}
	return film
}

// commonColours picks the most frequent colours that are not nearly the same.
func commonColours(shots []*image.RGBA, limit int) (chosen color.Palette) {
	counts := map[color.RGBA]int{}
	for i := len(shots) - 1; i >= 0; i -= 10 {
		for pixel := range slices.Chunk(shots[i].Pix, 4) {
			counts[color.RGBA{pixel[0], pixel[1], pixel[2], 255}]++
		}
	}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return counts[b] - counts[a] }) {
		// The first few are the flat areas, which must be exact.
		if len(chosen) < 16 || len(chosen) < limit && distance(c, chosen.Convert(c).(color.RGBA)) > 400 {
			chosen = append(chosen, c)
		}
	}
	return chosen
}

func distance(a, b color.RGBA) int {
	r, g, bl := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return r*r + g*g + bl*bl
}
