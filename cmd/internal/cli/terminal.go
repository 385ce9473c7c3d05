package cli

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// say writes one line for people. Every message goes through it, so that no name or cell
// can steer the terminal or pass for another line. If it fails, there is nobody left to tell.
func say(w io.Writer, format string, args ...any) {
	var line strings.Builder
	// Ranging also turns bytes that are not UTF-8, which a terminal may obey, into U+FFFD.
	for _, r := range fmt.Sprintf(format, args...) {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			fmt.Fprintf(&line, "<U+%04X>", r)
		} else {
			line.WriteRune(r)
		}
	}
	_, _ = fmt.Fprintln(w, line.String())
}

func isTerminal(w io.Writer) bool {
	file := fileBehind(w)
	return file != nil && term.IsTerminal(int(file.Fd()))
}
