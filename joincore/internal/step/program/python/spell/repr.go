// Package spell turns Starlark's values into the texts that Python makes of them: by str, repr, format and %.
package spell

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.starlark.net/starlark"
)

// ErrTooLarge refuses a value before it is made, as nothing can stop a built-in function.
var ErrTooLarge = errors.New("the result would be too large")

const (
	// MaxWidth is the most characters that a text may be padded to.
	MaxWidth = 1 << 20
	maxText  = 32 << 20
	maxDepth = 200
)

// Str is Python's str.
func Str(value starlark.Value) (string, error) {
	if text, isText := value.(starlark.String); isText {
		return string(text), nil
	}
	return Repr(value)
}

// Repr is Python's repr.
func Repr(value starlark.Value) (string, error) {
	var w writer
	err := w.value(value)
	return w.String(), err
}

type writer struct {
	strings.Builder
	// path has the lists and dicts that are being written, as one may hold itself.
	path  []starlark.Value
	depth int
}

func (w *writer) value(value starlark.Value) error {
	if w.Len() > maxText || w.depth > maxDepth {
		return ErrTooLarge
	}
	switch value := value.(type) {
	case starlark.String:
		w.quoted(string(value))
	case starlark.Float:
		w.WriteString(shortest(float64(value)))
	case starlark.Tuple:
		if len(value) == 1 {
			return w.items("(", value, ",)")
		}
		return w.items("(", value, ")")
	case *starlark.List:
		return w.mutable("[", value, "]")
	case *starlark.Dict:
		return w.mutable("{", value, "}")
	case *starlark.Set:
		if value.Len() == 0 {
			return w.items("set(", value, ")")
		}
		return w.items("{", value, "}")
	default:
		w.WriteString(value.String())
	}
	return nil
}

func (w *writer) mutable(opening string, container starlark.Iterable, closing string) error {
	if slices.Contains(w.path, starlark.Value(container)) {
		w.WriteString(opening + "..." + closing)
		return nil
	}
	w.path = append(w.path, container)
	err := w.items(opening, container, closing)
	w.path = w.path[:len(w.path)-1]
	return err
}

func (w *writer) items(opening string, container starlark.Iterable, closing string) error {
	w.WriteString(opening)
	w.depth++
	separator := ""
	for item := range starlark.Elements(container) {
		w.WriteString(separator)
		separator = ", "
		if err := w.value(item); err != nil {
			return err
		}
		if dict, isDict := container.(*starlark.Dict); isDict {
			w.WriteString(": ")
			held, _, _ := dict.Get(item)
			if err := w.value(held); err != nil {
				return err
			}
		}
	}
	w.depth--
	w.WriteString(closing)
	return nil
}

func (w *writer) quoted(text string) {
	quote := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	w.WriteRune(quote)
	for _, r := range text {
		switch {
		case r == quote, r == '\\':
			w.WriteByte('\\')
			w.WriteRune(r)
		case unicode.IsPrint(r):
			w.WriteRune(r)
		case r <= 0xff && r != '\n' && r != '\r' && r != '\t':
			fmt.Fprintf(w, `\x%02x`, r)
		default:
			w.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	w.WriteRune(quote)
}

// shortest has the fewest digits that read back as x.
func shortest(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	case size >= 1e16, size < 1e-4 && x != 0:
		return strconv.FormatFloat(x, 'e', -1, 64)
	case x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
