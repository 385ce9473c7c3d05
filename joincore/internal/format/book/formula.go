package book

import (
	"fmt"

	"mrjoin/joincore/human"
)

// LibreOffice keeps saved values unless it is told to calculate.
const calculateAndSave = "Open the workbook in Excel or LibreOffice, calculate it (Ctrl+Alt+F9 or Ctrl+Shift+F9), and save it again."

// checkFormula refuses a formula without a saved value, and counts one whose value may be a placeholder.
func (b *Builder) checkFormula(c *Cell, stored []byte) error {
	// Only a text result can be saved and empty, as that of ="" is.
	if len(stored) == 0 && (c.Type != Text || !c.HasValue) {
		return &Error{
			Problem: fmt.Sprintf("cell %s of sheet %q holds a formula with no saved value", CellName(c.Column, b.Number), b.Sheet),
			Advice:  calculateAndSave,
		}
	}
	isBlank := len(stored) == 0 || string(stored) == "0" || string(stored) == "0.0"
	if isBlank && (c.Type == Number || c.Type == Text) {
		if b.blankFormulas == 0 {
			b.firstBlankFormula = CellName(c.Column, b.Number)
		}
		b.blankFormulas++
	} else {
		b.HasResults = true
	}
	return nil
}

// placeholderWarning is called after the last row. A program that cannot calculate saves 0 or
// nothing for each formula, and asks for a calculation. A true 0 looks the same, so this is no refusal.
func (b *Builder) placeholderWarning() string {
	if b.blankFormulas == 0 || !b.IsUncalculated {
		return ""
	}
	return fmt.Sprintf("the formula in cell %s of sheet %q may never have been calculated: its saved value is 0 or empty, "+
		"and the workbook was saved without a calculation (%s in all). %s",
		b.firstBlankFormula, b.Sheet, human.Count(b.blankFormulas, "such cell"), calculateAndSave)
}
