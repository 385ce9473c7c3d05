//go:build js

package joinscreen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

type textChoice = ui.Choice[string]

// choicesOf pairs values with labels: value, label, value, label.
func choicesOf[T ~string](pairs ...string) (choices []ui.Choice[T]) {
	for pair := range slices.Chunk(pairs, 2) {
		choices = append(choices, ui.Choice[T]{Value: T(pair[0]), Label: pair[1]})
	}
	return choices
}

var (
	separators = choicesOf[string](",", "Comma", ";", "Semicolon", "\t", "Tab", "|", "Bar", " ", "Space")
	encodings  = choicesOf[string]("utf-8", "UTF-8", "windows-1252", "Western (Windows-1252)", "gbk", "Simplified Chinese (GBK)",
		"big5", "Traditional Chinese (Big5)", "shift_jis", "Japanese (Shift JIS)", "euc-kr", "Korean (EUC-KR)",
		"windows-1250", "Central European (Windows-1250)", "windows-1251", "Cyrillic (Windows-1251)", "windows-1253", "Greek (Windows-1253)",
		"windows-1254", "Turkish (Windows-1254)", "windows-1255", "Hebrew (Windows-1255)", "windows-1256", "Arabic (Windows-1256)",
		"windows-1257", "Baltic (Windows-1257)", "windows-874", "Thai (Windows-874)", "gb18030", "Chinese (GB18030)", "euc-jp", "Japanese (EUC-JP)",
		"macintosh", "Mac Roman", "utf-16le", "UTF-16 LE", "utf-16be", "UTF-16 BE")
)

func labelOf(choices []textChoice, value string) string {
	if i := slices.IndexFunc(choices, func(c textChoice) bool { return c.Value == value }); i >= 0 {
		return choices[i].Label
	}
	return human.Quote(value)
}

// including adds a value that is not among the usual choices.
func including(choices []textChoice, value string) []textChoice {
	if value == "" || slices.ContainsFunc(choices, func(c textChoice) bool { return c.Value == value }) {
		return choices
	}
	return append(slices.Clone(choices), textChoice{Value: value, Label: human.Quote(value)})
}

func readAs(p *engine.Preview, chosen spec.Reading) string {
	facts := []string{"Sheet " + human.Quote(p.Sheet)}
	if p.Sheet == "" {
		facts = []string{labelOf(separators, p.Separator), labelOf(encodings, p.Encoding)}
		if p.SpaceAfter {
			facts[0] += " and space"
		}
		if chosen.NoQuotes {
			facts = append(facts, "quotes as text")
		}
	}
	if p.Gzip {
		facts = append(facts, "gzip")
	}
	facts = append(facts, map[bool]string{true: "header", false: "no header"}[p.HasHeader])
	if p.Skipped > 0 {
		facts = append(facts, human.Count(p.Skipped, "line")+" skipped")
	}
	return strings.Join(facts, " · ")
}

// reading shows how a file was read, and lets each part of that be changed.
func (s *Screen) reading(src source) ui.Node {
	p, chosen := src.Preview, src.table.Of(src.member)
	summary := "Read as: " + readAs(p, chosen)
	switch {
	case len(p.Columns) == 0:
		summary = "Change how it is read"
	case src.member != "":
		summary = "Read this file as: " + readAs(p, chosen)
	}
	change := func(edit func(*spec.Reading, string)) func(string) {
		return func(value string) { s.reread(src, func(r *spec.Reading) { edit(r, value) }) }
	}
	setSeparator := change(func(r *spec.Reading, value string) { r.Separator = value })
	isText, separator, encoding := len(p.Sheets) == 0, cmp.Or(p.Separator, ","), cmp.Or(p.Encoding, chosen.Encoding, "utf-8")
	other := ""
	if len(including(separators, separator)) > len(separators) {
		other = separator
	}
	return ui.El("div", "stack tight",
		ui.If(len(p.Sheets) > 1, func() ui.Node {
			var sheets []textChoice
			for _, name := range p.Sheets {
				sheets = append(sheets, textChoice{Value: name, Label: name})
			}
			// The other choices were made for the sheet before.
			pick := change(func(r *spec.Reading, name string) { *r = spec.Reading{Sheet: name} })
			return ui.Field("Sheet", ui.Select(cmp.Or(p.Sheet, chosen.Sheet), sheets, pick)).Class("inline")
		}),
		ui.If(!isText && len(p.Columns) > 0, func() ui.Node {
			return ui.Say("p", "fine", "Dates are read as full ISO values, such as 2025-01-31, however the sheet shows them.")
		}),
		ui.Details(summary,
			ui.El("div", "fields",
				ui.If(isText, func() ui.Node {
					return ui.Field("Separator", ui.Select(separator, including(separators, separator), setSeparator))
				}),
				ui.If(isText, func() ui.Node {
					return ui.Field("Or another character", ui.Input("text", other, setSeparator).Attr("maxlength", 1))
				}),
				ui.If(isText, func() ui.Node {
					return ui.Field("Encoding", ui.Select(encoding, including(encodings, encoding), change(func(r *spec.Reading, name string) { r.Encoding = name })))
				}),
				ui.Field("Lines to skip at the top", ui.Input("number", strconv.Itoa(p.Skipped), change(func(r *spec.Reading, value string) {
					r.Skip = nil
					if value != "" {
						n, _ := strconv.Atoi(value)
						r.Skip = new(max(n, 0))
					}
				})).Attr("min", 0)),
			),
			ui.Check("The first row is a header", !chosen.NoHeader, func(on bool) { s.reread(src, func(r *spec.Reading) { r.NoHeader = !on }) }),
			ui.If(isText, func() ui.Node {
				return ui.Check("Quotes are plain text", chosen.NoQuotes, func(on bool) { s.reread(src, func(r *spec.Reading) { r.NoQuotes = on }) })
			}),
		),
	)
}
