package xlsx

import "strconv"

// readStyles returns the number format of each cell style, by style index.
func readStyles(parts archive, name string) ([]numberFormat, error) {
	byID := map[int]numberFormat{}
	var formatIDs []int
	err := parts.walk(name, func(e element) {
		// An absent id is 0, the General format.
		id, _ := strconv.Atoi(e.attribute("numFmtId"))
		switch {
		case e.is("numFmts", "numFmt"):
			byID[id] = parseNumberFormat(e.attribute("formatCode"))
		case e.is("cellXfs", "xf"):
			formatIDs = append(formatIDs, id)
		}
	})
	if err != nil {
		return nil, err
	}
	styles := make([]numberFormat, len(formatIDs))
	for i, id := range formatIDs {
		format, known := byID[id]
		if !known {
			format = parseNumberFormat(builtInCode(id))
			byID[id] = format
		}
		styles[i] = format
	}
	return styles, nil
}

// builtInCode returns a code that reads the same as the built-in format. Ids
// 27 to 58 are East Asian and 71 to 81 Thai. Those that are a date in one
// language and a time in another count as times, where the value decides.
func builtInCode(id int) string {
	switch id {
	case 14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58, 71, 72, 73, 74, 77, 81:
		return "yyyy-mm-dd"
	case 18, 19, 20, 21, 32, 33, 34, 35, 45, 52, 53, 55, 56, 75, 76, 78:
		return "h:mm:ss"
	case 46, 79:
		return "[h]:mm:ss"
	case 47, 80:
		return "mm:ss.0"
	}
	return "General"
}
