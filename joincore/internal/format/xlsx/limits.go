package xlsx

// MaxCellLength counts UTF-16 units, so an emoji takes two.
const MaxCellLength = 32_767

// MaxSharedStringsBytes is lower than a sheet's limit because shared strings stay in memory.
const MaxSharedStringsBytes = 1 << 30
