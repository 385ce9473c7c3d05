package xlsx

// What a sheet in Excel holds.
const (
	MaxRows    = 1_048_576
	MaxColumns = 16_384
	// MaxCellLength counts UTF-16 units, so an emoji takes two.
	MaxCellLength = 32_767
)

// Limits on the inflated size of a workbook's parts. They are checked against
// the zip directory before anything is inflated, and a part that outgrows its
// directory entry is damaged.
const (
	MaxSheetBytes = 8 << 30
	// MaxSharedStringsBytes is lower because shared strings stay in memory.
	MaxSharedStringsBytes = 1 << 30
	// MaxSmallPartBytes applies to the sheet list, relationships and styles.
	MaxSmallPartBytes = 64 << 20
)

// Limits on what is in memory at once while a sheet is read.
const (
	// MaxTokenBytes bounds one XML tag or run of text. Excel's longest cell,
	// with every character escaped, takes a tenth of it.
	MaxTokenBytes = 4 << 20
	// MaxRowBytes bounds the text of one row, and so of one cell.
	MaxRowBytes = 64 << 20
)
