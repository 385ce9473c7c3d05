package site

import (
	"fmt"
	"regexp"
)

var themedColour = regexp.MustCompile(`(--[\w-]+): light-dark\((#\w+), (#\w+)\);`)

// colourFallback repeats a style sheet's colour variables for browsers without light-dark().
// A variable takes any value, so the usual fallback, a plain declaration before it, would not work.
func colourFallback(sheet []byte) []byte {
	var light, dark []byte
	for _, colour := range themedColour.FindAllSubmatch(sheet, -1) {
		light = fmt.Appendf(light, " %s: %s;", colour[1], colour[2])
		dark = fmt.Appendf(dark, " %s: %s;", colour[1], colour[3])
	}
	return fmt.Appendf(nil, `@supports not (color: light-dark(#000, #fff)) {
  :root {%s }
  @media (prefers-color-scheme: dark) { :root {%s } }
}
`, light, dark)
}
