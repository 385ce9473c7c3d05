package xlsx

import "mrjoin/joincore/internal/format/book"

// MainPart names the part that lists the tabs.
func (w *Workbook) MainPart() string { return w.main }

// PartOf names a sheet's part.
func (w *Workbook) PartOf(sheet book.Sheet) (string, error) {
	index, err := w.IndexOf(sheet)
	if err != nil {
		return "", err
	}
	return w.tabParts[index], nil
}

// Related names the parts of one kind, such as "table", that belong to another part.
func (w *Workbook) Related(owner, kind string) (names []string, _ error) {
	if !w.parts.Has(relationshipsPart(owner)) {
		return nil, nil
	}
	related, err := relationshipsOf(w.parts, owner)
	for _, link := range related {
		if link.kind == kind && w.parts.Has(link.target) {
			names = append(names, link.target)
		}
	}
	return names, err
}

// CountsFrom1904 reports whether its dates do, and not from 1900.
func (w *Workbook) CountsFrom1904() bool { return w.date1904 }
