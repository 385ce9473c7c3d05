package syntax

import (
	"slices"
	"strings"
)

// Function is one that a formula can call.
type Function struct {
	Name string
	// Takes has its values as a user is shown them.
	Takes       string
	least, most int
}

const many = MaxLength

// Functions lists them all.
var Functions = []Function{
	{"ROUND", "number, places", 1, 2}, {"ABS", "number", 1, 1}, {"MIN", "value, …", 1, many}, {"MAX", "value, …", 1, many}, {"VALUE", "text", 1, 1},
	{"IF", "test, then, else", 2, 3}, {"AND", "test, …", 1, many}, {"OR", "test, …", 1, many}, {"NOT", "test", 1, 1},
	{"ISBLANK", "value", 1, 1}, {"IFERROR", "value, instead", 2, 2}, {"COALESCE", "value, …", 1, many},
	{"LEFT", "text, count", 1, 2}, {"RIGHT", "text, count", 1, 2}, {"MID", "text, start, count", 3, 3}, {"LEN", "text", 1, 1},
	{"UPPER", "text", 1, 1}, {"LOWER", "text", 1, 1}, {"TRIM", "text", 1, 1}, {"SUBSTITUTE", "text, old, new", 3, 4},
	{"TEXTBEFORE", "text, mark", 2, 3}, {"TEXTAFTER", "text, mark", 2, 3}, {"REGEXEXTRACT", "text, pattern", 2, 2},
	{"YEAR", "date", 1, 1}, {"MONTH", "date", 1, 1}, {"DAY", "date", 1, 1}, {"DATE", "year, month, day", 3, 3},
	{"DAYS", "end, start", 2, 2}, {"TEXT", "value, pattern", 2, 2},
}

// FunctionNamed takes any letter case. It is nil if there is none.
func FunctionNamed(name string) *Function {
	if at := slices.IndexFunc(Functions, func(f Function) bool { return strings.EqualFold(f.Name, name) }); at >= 0 {
		return &Functions[at]
	}
	return nil
}

// Usage is such as "LEFT(text, count)".
func (f *Function) Usage() string { return f.Name + "(" + f.Takes + ")" }

// otherWays has advice for those of Excel's functions that people will try.
var otherWays = [][2]string{
	{"VLOOKUP XLOOKUP HLOOKUP LOOKUP INDEX MATCH", "A formula sees one row. To look a value up, join the other table."},
	{"SUM SUMIF SUMIFS COUNT COUNTA COUNTIF COUNTIFS AVERAGE", "Add up a row's cells with +. For whole columns, use totals."},
	{"CONCAT CONCATENATE TEXTJOIN", "Put texts together with &."},
	{"TODAY NOW", "A formula has no clock, so that it gives the same rows every time. Write the day, as DATE(2025, 1, 31)."},
	{"FIND SEARCH", "Cut a text at a mark with TEXTBEFORE or TEXTAFTER, or look for a pattern with REGEXEXTRACT."},
	{"DATEDIF", "Count the days with DAYS(end, start)."},
	{"EOMONTH EDATE", "DATE carries months over: DATE(YEAR(day), MONTH(day) + 1, 0) is the month's last day."},
	{"ROUNDUP ROUNDDOWN INT TRUNC FLOOR CEILING", "There is only ROUND, which goes to the nearest."},
	{"IFS SWITCH", "Put one IF into another."},
}

func adviceOnFunction(name string) string {
	for _, way := range otherWays {
		if slices.Contains(strings.Fields(way[0]), strings.ToUpper(name)) {
			return way[1]
		}
	}
	var names []string
	for _, f := range Functions {
		names = append(names, f.Name)
	}
	if likely, isFound := Likeliest(name, names); isFound {
		return "Did you mean " + likely + "?"
	}
	return "The functions have their English names: " + strings.Join(names, ", ") + "."
}

// Likeliest returns the name that a few slips would have made into the typed one.
func Likeliest(typed string, names []string) (likely string, isFound bool) {
	letters := []rune(strings.ToLower(typed))
	fewest := min((len(letters)+1)/3, 3) + 1
	for _, name := range names {
		other := []rune(strings.ToLower(name))
		if max(len(other)-len(letters), len(letters)-len(other)) >= fewest {
			continue
		}
		if slips := slipsBetween(letters, other); slips < min(fewest, len(letters)) {
			likely, fewest = name, slips
		}
	}
	return likely, likely != ""
}

// slipsBetween counts the letters that are missing, added or changed.
func slipsBetween(a, b []rune) int {
	costs := make([]int, len(b)+1)
	for j := range costs {
		costs[j] = j
	}
	for i := range a {
		diagonal := costs[0]
		costs[0] = i + 1
		for j := range b {
			changed := diagonal
			if a[i] != b[j] {
				changed++
			}
			diagonal = costs[j+1]
			costs[j+1] = min(changed, costs[j]+1, costs[j+1]+1)
		}
	}
	return costs[len(b)]
}
