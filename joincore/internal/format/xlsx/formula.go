package xlsx

import "mrjoin/joincore/internal/format/xmlzip"

// leavesUncalculated reports whether a workbook's <calcPr> says that it was saved without being calculated.
func leavesUncalculated(calcPr xmlzip.Element) bool {
	isOff := func(name string) bool { return calcPr.Attribute(name) != "" && !xmlzip.IsTrue(calcPr.Attribute(name)) }
	return xmlzip.IsTrue(calcPr.Attribute("fullCalcOnLoad")) || isOff("calcCompleted") ||
		calcPr.Attribute("calcMode") == "manual" && isOff("calcOnSave")
}
