package spark

import (
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/text/value"
)

// currencies writes the engine's own list, so that the script cannot read other currencies than it does.
func currencies() string {
	spellings := few.Map(value.CurrencySpellings, func(line string) string { return literals(strings.Fields(line)) })
	return "CURRENCY_SPELLINGS = " + block("[", spellings, "]") + "\n"
}

// dateWords does so for the names of months and weekdays.
func dateWords() string {
	months := block("[", few.Map(value.MonthNames[:], literal), "]")
	weekdays := block("[", few.Map(value.WeekdayNames, literal), "]")
	return "MONTHS = " + months + "\nWEEKDAYS = " + weekdays + "\n"
}
