package cellfmt

// builtInCodes leaves out the currency of 5 to 8, 42 and 44, which is that of the computer.
var builtInCodes = map[int]string{
	1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00",
	5: "#,##0;(#,##0)", 6: "#,##0;(#,##0)", 7: "#,##0.00;(#,##0.00)", 8: "#,##0.00;(#,##0.00)",
	9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
	15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 45: "mm:ss",
	37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
	41: "#,##0;(#,##0)", 42: "#,##0;(#,##0)", 43: "#,##0.00;(#,##0.00)", 44: "#,##0.00;(#,##0.00)",
	48: "##0.0E+0", 49: TextCode,
}

// builtInCode returns a code that reads the same as the built-in format. Ids
// 27 to 58 are East Asian and 71 to 81 Thai. Those that are a date in one
// language and a time in another count as times, where the value decides.
func builtInCode(id int) string {
	switch id {
	case 14, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58, 71, 72, 73, 74, 81:
		return "yyyy-mm-dd"
	case 22, 77:
		return "yyyy-mm-dd hh:mm"
	case 21, 32, 33, 34, 35, 52, 53, 55, 56, 75, 76, 78:
		return "h:mm:ss"
	case 46, 79:
		return "[h]:mm:ss"
	case 47, 80:
		return "mm:ss.0"
	}
	return builtInCodes[id]
}
