package book

// What a sheet in Excel holds.
const (
	MaxRows    = 1_048_576
	MaxColumns = 16_384
)

const (
	// MaxSheetBytes bounds the inflated size of a sheet's XML.
	MaxSheetBytes = 8 << 30
	// MaxRowBytes bounds the text of one row, and so of one cell.
	MaxRowBytes = 64 << 20
)
