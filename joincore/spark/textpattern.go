package spark

import (
	"regexp"
	"strings"

	"mrjoin/joincore/internal/expr/syntax"
)

var (
	// numberPattern has those that the script follows by itself.
	numberPattern = regexp.MustCompile(`^[$€£]?(0+|#,##0)(\.0+)?%?$`)
	datePattern   = regexp.MustCompile(`^[ymdhs]([-/.:, ymdhs]*[ymdhs])?$`)
	dateField     = regexp.MustCompile(`y+|m+|d+|h+|s+`)

	javaFields = map[string]string{"yy": "yy", "yyyy": "yyyy", "m": "M", "mm": "MM", "mmm": "MMM", "mmmm": "MMMM",
		"d": "d", "dd": "dd", "ddd": "EEE", "dddd": "EEEE", "h": "H", "hh": "HH", "s": "s", "ss": "ss"}
)

// showing returns the script's operation for a pattern of TEXT, and the pattern as that takes it.
func showing(pattern *syntax.Node) (op, text string, _ *syntax.Mistake) {
	if numberPattern.MatchString(pattern.Text) {
		return "show-number", pattern.Text, nil
	}
	if layout, isKnown := javaLayout(strings.ToLower(pattern.Text)); isKnown {
		return "show-date", layout, nil
	}
	return "", "", pattern.Mistake(`Use one such as "yyyy-mm", "00000" or "#,##0.00", and put other text to it with &.`,
		"a Spark job cannot follow this pattern")
}

func javaLayout(pattern string) (layout string, isKnown bool) {
	fields, marks := dateField.FindAllString(pattern, -1), dateField.Split(pattern, -1)
	for i, field := range fields {
		java := javaFields[field]
		if java == "" {
			return "", false
		}
		if meansMinutes(fields, i) {
			java = field
		}
		layout += marks[i] + java
	}
	return layout, datePattern.MatchString(pattern)
}

// meansMinutes is true of an m or mm after hours or before seconds.
func meansMinutes(fields []string, i int) bool {
	followsHours := i > 0 && fields[i-1][0] == 'h'
	leadsSeconds := i+1 < len(fields) && fields[i+1][0] == 's'
	return (fields[i] == "m" || fields[i] == "mm") && (followsHours || leadsSeconds)
}
