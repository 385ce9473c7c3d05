package spec

import "mrjoin/joincore/fault"

// Reading says how one table is read. What is left out is found in the file.
type Reading struct {
	// Separator is one character, or comma, semicolon, tab, bar or space.
	Separator string `json:"separator,omitempty"`
	// Encoding is a WHATWG label such as "gbk". A BOM overrules it.
	Encoding string `json:"encoding,omitempty"`
	// IsEncodingOld says that it was chosen for another file, as a recipe's was. A file that looks like UTF-8 is then asked about.
	IsEncodingOld bool `json:"-"`
	// Skip is the number of lines above the header.
	Skip     *int `json:"skip,omitempty"`
	NoHeader bool `json:"no_header,omitempty"`
	// HeaderRows is how many rows make up the header. Each column's name joins its cells.
	HeaderRows int `json:"header_rows,omitempty"`
	// SkipLast is the number of lines below the table, without blank ones at the very end.
	SkipLast *int `json:"skip_last,omitempty"`
	// KeepTotals reads total and subtotal rows as rows.
	KeepTotals bool `json:"keep_totals,omitempty"`
	// FillDown has the columns whose blank cells take the value above them.
	FillDown ColumnList `json:"fill_down,omitempty"`
	// FileColumn names a last column that holds each row's file, by its path within the table.
	FileColumn string `json:"file_column,omitempty"`
	// NoQuotes reads every quote as text, for files that never quote their cells.
	NoQuotes bool `json:"no_quotes,omitempty"`
	// Sheet is a workbook's sheet, a file in a zip or an array in a JSON object, by name or by position from 1.
	Sheet  string `json:"sheet,omitempty"`
	Escape Escape `json:"escape,omitempty"`
	// DateOrder and Decimal read the text cells of a column whose own values do not settle them. They overrule those of Options.
	DateOrder DateOrder `json:"date_order,omitempty"`
	Decimal   Decimal   `json:"decimal,omitempty"`
}

// MaxHeaderRows is the limit for Reading.HeaderRows.
const MaxHeaderRows = 10

// ColumnList names columns as a flag does: "A,B", with \, for a comma within a name. As text, it keeps a Reading comparable.
type ColumnList string

// ListOf spells a ColumnList.
func ListOf(names []string) ColumnList { return ColumnList(joinNames(names)) }

// Names returns the list's names or positions.
func (l ColumnList) Names() []string { return parseNames(string(l)) }

func (l ColumnList) check() *fault.Error { return validText("fill-down")(string(l)) }

func readingOptions(side Side) []Option {
	options := []Option{
		separator("sep", "the separator `CHAR`, or tab, or \\x01", func(o *Options) *string { return &o.Reading(side).Separator }),
		encoding(side),
		lineCount("skip", "skip `N` lines above the header", func(o *Options) **int { return &o.Reading(side).Skip }),
		toggle("no-header", "the first row is data", func(o *Options) *bool { return &o.Reading(side).NoHeader }),
		count("header-rows", "join `N` rows into the header", func(o *Options) *int { return &o.Reading(side).HeaderRows },
			MaxHeaderRows),
		lineCount("skip-last", "skip `N` lines below the table", func(o *Options) **int { return &o.Reading(side).SkipLast }),
		toggle("keep-totals", "read total and subtotal rows as rows", func(o *Options) *bool { return &o.Reading(side).KeepTotals }),
		single("fill-down", "fill the blank cells of the columns `A,B,...` from above", func(o *Options) *ColumnList { return &o.Reading(side).FillDown },
			asText, spellText, ColumnList.check),
		text("file-column", "add a last column `NAME` with each row's file", func(o *Options) *string { return &o.Reading(side).FileColumn }),
		toggle("no-quotes", "read every quote as text", func(o *Options) *bool { return &o.Reading(side).NoQuotes }),
		choice("escape", "read a database's dump, with \\t, \\n and \\N", func(o *Options) *Escape { return &o.Reading(side).Escape }, Backslash),
		text("sheet", "the sheet of a workbook, the file in a zip or the array in JSON, by `NAME` or position", func(o *Options) *string { return &o.Reading(side).Sheet }),
		choice("date-order", "how to read 03/02/2025 in this table",
			func(o *Options) *DateOrder { return &o.Reading(side).DateOrder }, DayFirst, MonthFirst),
		choice("decimal", "the decimal mark in 1,200 and 1.200 in this table",
			func(o *Options) *Decimal { return &o.Reading(side).Decimal }, DecimalPoint, DecimalComma),
	}
	for i := range options {
		option := &options[i]
		option.Scope = OneTable
		option.Side = side
		option.ForBoth = option.Name
		option.Name = side.String() + "-" + option.Name
	}
	return options
}

func encoding(side Side) Option {
	option := text("encoding", "the encoding's `NAME`, such as windows-1252", func(o *Options) *string { return &o.Reading(side).Encoding })
	set := option.set
	option.set = func(o *Options, texts []string) error {
		o.Reading(side).IsEncodingOld = false
		return set(o, texts)
	}
	return option
}

// ForOtherFiles returns the reading as one that was chosen for other files than those at hand.
func (r Reading) ForOtherFiles() Reading {
	r.IsEncodingOld = r.Encoding != ""
	return r
}
