// Package kit has the small parts that several views of the workbench draw.
package kit

import (
	"slices"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// TextChoice is an entry of a list of texts.
type TextChoice = ui.Choice[string]

// ChoicesOf pairs values with labels: value, label, value, label.
func ChoicesOf[T ~string](pairs ...string) (choices []ui.Choice[T]) {
	for pair := range slices.Chunk(pairs, 2) {
		choices = append(choices, ui.Choice[T]{Value: T(pair[0]), Label: pair[1]})
	}
	return choices
}

// The lists that several views have.
var (
	Encodings = ChoicesOf[string]("utf-8", "UTF-8", "windows-1252", "Western (Windows-1252)", "gbk", "Simplified Chinese (GBK)",
		"big5", "Traditional Chinese (Big5)", "shift_jis", "Japanese (Shift JIS)", "euc-kr", "Korean (EUC-KR)",
		"windows-1250", "Central European (Windows-1250)", "windows-1251", "Cyrillic (Windows-1251)", "windows-1253", "Greek (Windows-1253)",
		"windows-1254", "Turkish (Windows-1254)", "windows-1255", "Hebrew (Windows-1255)", "windows-1256", "Arabic (Windows-1256)",
		"windows-1257", "Baltic (Windows-1257)", "windows-874", "Thai (Windows-874)", "gb18030", "Chinese (GB18030)", "euc-jp", "Japanese (EUC-JP)",
		"macintosh", "Mac Roman", "utf-16le", "UTF-16 LE", "utf-16be", "UTF-16 BE")
	DecimalMarks = ChoicesOf[spec.Decimal]("", "Ask me", "point", "Decimal point", "comma", "Decimal comma")
	DateOrders   = ChoicesOf[spec.DateOrder]("", "Ask me", "dmy", "Day first", "mdy", "Month first")
)

// LabelOf quotes a value that is not in the list.
func LabelOf(choices []TextChoice, value string) string {
	if i := slices.IndexFunc(choices, func(c TextChoice) bool { return c.Value == value }); i >= 0 {
		return choices[i].Label
	}
	return human.Quote(value)
}
