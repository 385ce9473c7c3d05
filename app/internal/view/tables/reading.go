//go:build js

package tables

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/topic"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

var separators = kit.ChoicesOf[string](",", "Comma", ";", "Semicolon", "\t", "Tab", "|", "Bar", " ", "Space", "\x01", "U+0001 (Hive)")

// including adds a value that is not among the usual choices.
func including(choices []kit.TextChoice, value string) []kit.TextChoice {
	if value == "" || slices.ContainsFunc(choices, func(c kit.TextChoice) bool { return c.Value == value }) {
		return choices
	}
	return append(slices.Clone(choices), kit.TextChoice{Value: value, Label: human.Quote(value)})
}

var formatNames = map[spec.Format]string{spec.JSON: "JSON", spec.JSONL: "JSON lines", spec.Parquet: "Parquet"}

func isSheet(p *engine.Preview) bool { return p.Format == "" && p.Encoding == "" && len(p.Sheets) > 0 }

func hasDates(p *engine.Preview) bool {
	isDate := func(cell string) bool {
		_, err := time.Parse(time.DateOnly, cell[:min(len(cell), len(time.DateOnly))])
		return err == nil
	}
	return slices.ContainsFunc(slices.Concat(p.Rows...), isDate)
}

func readAs(p *engine.Preview, chosen spec.Reading) string {
	var facts []string
	sayIf := func(holds bool, fact string) {
		if holds {
			facts = append(facts, fact)
		}
	}
	isText := p.Format == "" && !isSheet(p)
	sayIf(p.Format != "", formatNames[p.Format])
	sayIf(p.Sheet != "", holderLabel(p)+" "+human.Quote(p.Sheet))
	sayIf(isText, kit.LabelOf(separators, p.Separator)+map[bool]string{true: " and space"}[p.SpaceAfter])
	sayIf(p.Encoding != "", kit.LabelOf(kit.Encodings, p.Encoding))
	sayIf(isText && chosen.NoQuotes, "quotes as text")
	sayIf(isText && chosen.Escape != "", "backslash escapes")
	sayIf(p.Gzip, "gzip")
	sayIf(p.Zip, "zip")
	sayIf((p.Format == "" || p.RowsAreArrays) && p.Report.HeaderRows <= 1, map[bool]string{true: "header", false: "no header"}[p.HasHeader])
	sayIf(p.Skipped > 0, human.Count(p.Skipped, "line")+" skipped")
	sayIf(p.Report.HeaderRows > 1, human.Count(p.Report.HeaderRows, "header row"))
	sayIf(chosen.SkipLast != nil && *chosen.SkipLast == 0, "all last lines read")
	if chosen.SkipLast != nil {
		sayIf(*chosen.SkipLast > 0, "last "+human.Count(*chosen.SkipLast, "line")+" skipped")
	}
	sayIf(chosen.KeepTotals, "totals kept")
	sayIf(chosen.FillDown != "", human.List(chosen.FillDown.Names())+" filled down")
	sayIf(chosen.FileColumn != "", "file names in "+human.Quote(chosen.FileColumn))
	sayIf(chosen.Decimal != "", "decimal "+string(chosen.Decimal))
	sayIf(chosen.DateOrder == spec.DayFirst, "day first")
	sayIf(chosen.DateOrder == spec.MonthFirst, "month first")
	return strings.Join(facts, " · ")
}

// holderLabel names what holds each of a file's tables.
func holderLabel(p *engine.Preview) string {
	return cmp.Or(map[string]string{"array": "Array", "file": "File"}[p.SheetNoun], "Sheet")
}

// reading shows how a file was read, and lets each part of that be changed.
func (src source) reading() ui.Node {
	p, chosen := src.Preview, src.table.Of(src.member)
	summary := "Read as: " + readAs(p, chosen)
	switch {
	case len(p.Columns) == 0:
		summary = "Change how it is read"
	case src.member != "":
		summary = "Read this file as: " + readAs(p, chosen)
	}
	return ui.El("div", "stack tight",
		ui.If(len(p.Sheets) > 1, func() ui.Node {
			var sheets []kit.TextChoice
			if p.SheetNoun == "file" {
				sheets = []kit.TextChoice{{Label: "All " + human.Count(len(p.Sheets), "file") + ", as one table"}}
			} else if p.Sheet == "" && chosen.Sheet == "" {
				sheets = []kit.TextChoice{{Label: "Choose…"}}
			}
			for _, name := range p.Sheets {
				sheets = append(sheets, kit.TextChoice{Value: name, Label: name})
			}
			// The other choices were made for the sheet before.
			pick := src.rereader(func(r *spec.Reading, name string) { *r = spec.Reading{Sheet: name} })
			return ui.Field(holderLabel(p), ui.Select(cmp.Or(p.Sheet, chosen.Sheet), sheets, pick)).Class("inline")
		}),
		ui.If(isSheet(p) && hasDates(p), func() ui.Node {
			return ui.Say("p", "fine", "Dates appear as 2025-01-31, however the sheet shows them.")
		}),
		src.readingChoices(summary),
	)
}

func (src source) rereader(edit func(*spec.Reading, string)) func(string) {
	return func(value string) { src.reread(func(r *spec.Reading) { edit(r, value) }) }
}

func (src source) readingChoices(summary string) ui.Node {
	p, chosen := src.Preview, src.table.Of(src.member)
	setSeparator := src.rereader(func(r *spec.Reading, value string) { r.Separator = value })
	isText, separator, encoding := p.Format == "" && !isSheet(p), cmp.Or(p.Separator, ","), cmp.Or(p.Encoding, chosen.Encoding, "utf-8")
	other := ""
	if len(including(separators, separator)) > len(separators) {
		other = separator
	}
	check := func(shown bool, label string, on bool, edit func(*spec.Reading, bool)) ui.Node {
		return ui.If(shown, func() ui.Node {
			return ui.Check(label, on, func(on bool) { src.reread(func(r *spec.Reading) { edit(r, on) }) })
		})
	}
	return ui.Details(summary,
		ui.El("div", "fields",
			ui.If(isText, func() ui.Node {
				return ui.Field("Separator", ui.Select(separator, including(separators, separator), setSeparator))
			}),
			ui.If(isText, func() ui.Node {
				return ui.Field("Or another character", ui.Input("text", other, setSeparator).Attr("maxlength", 1))
			}),
			ui.If(!isSheet(p) && p.Format != spec.Parquet, func() ui.Node {
				return ui.Field("Encoding", ui.Select(encoding, including(kit.Encodings, encoding), src.rereader(func(r *spec.Reading, name string) { r.Encoding = name })))
			}),
			ui.If(p.Format == "", func() ui.Node {
				return ui.Field("Lines to skip at the top", ui.Input("number", strconv.Itoa(p.Skipped), src.rereader(setSkip)).Attr("min", 0))
			}),
			src.skipLastField(),
			src.headerRowsField(),
			ui.If(src.member == "", func() ui.Node {
				setName := src.rereader(func(r *spec.Reading, name string) { r.FileColumn = name })
				return ui.Field("Column for each row’s file", ui.Input("text", chosen.FileColumn, setName).Attr("placeholder", "None"))
			}),
			ui.Field("If 1,200 is unclear", ui.Select(chosen.Decimal, kit.DecimalMarks, func(mark spec.Decimal) {
				src.reread(func(r *spec.Reading) { r.Decimal = mark })
			})),
			ui.Field("If 03/02/2025 is unclear", ui.Select(chosen.DateOrder, kit.DateOrders, func(order spec.DateOrder) {
				src.reread(func(r *spec.Reading) { r.DateOrder = order })
			})),
		),
		check(p.Format == "" || p.RowsAreArrays, "The first row is a header", !chosen.NoHeader, func(r *spec.Reading, on bool) { r.NoHeader = !on }),
		check(p.Format == "", "Keep total and subtotal rows", chosen.KeepTotals, func(r *spec.Reading, on bool) { r.KeepTotals = on }),
		check(isText, "Quotes are plain text", chosen.NoQuotes, func(r *spec.Reading, on bool) { r.NoQuotes = on }),
		check(isText, "A backslash escapes the next character", chosen.Escape != "", func(r *spec.Reading, on bool) {
			r.Escape = map[bool]spec.Escape{true: spec.Backslash}[on]
		}),
		ui.If(isText, func() ui.Node {
			return ui.Check("Set rows with too many cells aside", src.table.Aside, func(on bool) {
				src.bench.Change(func(d *document.Document) { d.Revise(src.place, func(t *document.Table) { t.Aside = on }) })
			})
		}),
		ui.If(p.Format == "" && len(p.Columns) > 0, func() ui.Node { return src.fillDownChoice() }),
		ui.El("p", "fine", kit.HelpLink("How files are read", topic.Reading)),
	)
}

func setSkip(r *spec.Reading, value string) { r.Skip = lineCount(value) }

// lineCount is nil for an empty box, which leaves the number to be found in the file.
func lineCount(value string) *int {
	if value == "" {
		return nil
	}
	lines, _ := strconv.Atoi(value)
	return new(max(lines, 0))
}
