package xlsx

import (
	"fmt"

	"mrjoin/joincore/human"
)

// LibreOffice keeps saved values unless it is told to calculate.
const calculateAndSave = "Open the workbook in Excel or LibreOffice, calculate it (Ctrl+Alt+F9 or Ctrl+Shift+F9), and save it again."

// leavesUncalculated reports whether a workbook's <calcPr> says that it was saved without being calculated.
func leavesUncalculated(calcPr element) bool {
	isOff := func(name string) bool { return calcPr.attribute(name) != "" && !isTrue(calcPr.attribute(name)) }
	return isTrue(calcPr.attribute("fullCalcOnLoad")) || isOff("calcCompleted") ||
		calcPr.attribute("calcMode") == "manual" && isOff("calcOnSave")
}

// checkFormula refuses a formula without a saved value, and counts one whose value may be a placeholder.
func (r *sheetReader) checkFormula(c *cell, stored []byte) error {
	// Only a text result can be saved and empty, as that of ="" is.
	if len(stored) == 0 && (c.kind != textCell || !c.hasValue) {
		return &Error{
			Problem: fmt.Sprintf("cell %s of sheet %q holds a formula with no saved value", cellName(c.column, r.rowNumber), r.name),
			Advice:  calculateAndSave,
		}
	}
	isBlank := len(stored) == 0 || string(stored) == "0" || string(stored) == "0.0"
	if isBlank && (c.kind == numberCell || c.kind == textCell) {
		if r.blankFormulas == 0 {
			r.firstBlankFormula = cellName(c.column, r.rowNumber)
		}
		r.blankFormulas++
	}
	return nil
}

// placeholderWarning is called after the last row. A program that cannot calculate saves 0 or
// nothing for each formula, and asks for a calculation. A true 0 looks the same, so this is no refusal.
func (r *sheetReader) placeholderWarning() string {
	if r.blankFormulas == 0 || !r.workbook.uncalculated && !r.asksForCalculation {
		return ""
	}
	return fmt.Sprintf("the formula in cell %s of sheet %q may never have been calculated: its saved value is 0 or empty, "+
		"and the workbook was saved without a calculation (%s in all). %s", r.firstBlankFormula, r.name, human.Count(r.blankFormulas, "such cell"), calculateAndSave)
}
