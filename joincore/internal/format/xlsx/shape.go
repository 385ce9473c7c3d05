package xlsx

import (
	"bytes"

	"mrjoin/joincore/internal/format/xmlzip"
	"mrjoin/joincore/internal/text/scan"
)

func (r *sheetReader) readColumn(attributes []byte) {
	first, _ := xmlzip.ParseIndex(xmlzip.Attribute(attributes, "min"))
	last, _ := xmlzip.ParseIndex(xmlzip.Attribute(attributes, "max"))
	if xmlzip.IsTrue(string(xmlzip.Attribute(attributes, "hidden"))) {
		r.rows.HideColumns(first-1, last)
	}
}

// readBelowRows reads what follows a sheet's rows.
func (r *sheetReader) readBelowRows() error {
	for !r.isEnded {
		found, err := r.tokens.NextChild()
		if !found {
			return err
		}
		switch string(r.tokens.TagName()) {
		case "mergeCells":
			return r.tokens.EachChild(r.readMerge)
		case "sheetCalcPr":
			r.rows.IsUncalculated = r.rows.IsUncalculated || xmlzip.IsTrue(string(xmlzip.Attribute(r.tokens.Body(), "fullCalcOnLoad")))
		}
		if err := r.tokens.Skip(); err != nil {
			return err
		}
	}
	return nil
}

func (r *sheetReader) readMerge(attributes []byte) {
	if area, ok := ParseArea(xmlzip.Attribute(attributes, "ref")); ok {
		r.rows.Merges = append(r.rows.Merges, area)
	}
}

// skipToMerges is for a preview, which has stopped among the rows. A sheet lists its merged cells after them all,
// so a large one is gone through only if its header may have several rows. Faults are for the run to report.
func (r *sheetReader) skipToMerges(size uint64) {
	const quickToSkip = 16 << 20
	if (size <= quickToSkip || r.rows.IsStaggered) && r.tokens.Skip() == nil {
		_ = r.readBelowRows()
	}
}

// ParseArea reads a reference such as B7:C9.
func ParseArea(reference []byte) (scan.Area, bool) {
	first, last, _ := bytes.Cut(reference, []byte(":"))
	isDigit := func(r rune) bool { return r >= '0' && r <= '9' }
	top, hasTop := xmlzip.ParseIndex(first[max(bytes.IndexFunc(first, isDigit), 0):])
	bottom, hasBottom := xmlzip.ParseIndex(last[max(bytes.IndexFunc(last, isDigit), 0):])
	area := scan.Area{Top: top - 1, Left: ParseColumn(first), Bottom: bottom - 1, Right: ParseColumn(last)}
	return area, hasTop && hasBottom && top > 0 && area.Left >= 0 && bottom >= top && area.Right >= area.Left
}

// totalRowsOf lists the rows that a sheet's tables declare as their totals.
func totalRowsOf(a xmlzip.Archive, sheetPart string) (rows []int, err error) {
	if !a.Has(relationshipsPart(sheetPart)) {
		return nil, nil
	}
	related, err := relationshipsOf(a, sheetPart)
	if err != nil {
		return nil, err
	}
	for _, link := range related {
		if link.kind != "table" || !a.Has(link.target) {
			continue
		}
		err := a.Walk(link.target, func(e xmlzip.Element) {
			if area, ok := ParseArea([]byte(e.Attribute("ref"))); ok && e.Depth == 1 && e.Attribute("totalsRowCount") == "1" {
				rows = append(rows, area.Bottom)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return rows, nil
}
