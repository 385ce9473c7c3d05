package into

import (
	"encoding/xml"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/xlsx"
	"mrjoin/joincore/internal/format/xmledit"
	"mrjoin/joincore/internal/text/scan"
)

// areaOf reads a reference such as B7 or B7:C9.
func areaOf(reference string) (scan.Area, bool) {
	if !strings.Contains(reference, ":") {
		reference += ":" + reference
	}
	return xlsx.ParseArea([]byte(reference))
}

// growRanges has the Excel table or the filter take the columns in, so that sorting moves them with their rows.
// The zone grows to the table's last row.
func (s *sheet) growRanges(a *codec.Addition, rows *tableRows) error {
	tables, err := s.book.openRelated(s.book.tabPart, "table")
	if err != nil {
		return err
	}
	own := scan.Area{Top: s.zone.Top, Left: a.Left, Bottom: s.zone.Bottom, Right: a.Right}
	for _, table := range tables {
		area, ok := areaOf(table.Root.Get("ref"))
		if !ok || !overlaps(area, own) || area.Right != own.Right {
			continue
		}
		if err := s.growTable(table, area, rows, a.Added.Header); err != nil {
			return err
		}
	}
	for _, table := range tables {
		if area, ok := areaOf(table.Root.Get("ref")); ok && !table.IsChanged() && overlaps(area, s.zone) {
			return s.inTheWay("the table "+human.Quote(table.Root.Get("displayName")), area)
		}
	}
	// Some writers state a mere A1, which readers know not to believe.
	if area, ok := areaOf(s.section("dimension").Get("ref")); ok && area.Right >= own.Right && area.Bottom > area.Top {
		s.widen(s.Document, s.section("dimension"))
	}
	if area, ok := areaOf(s.section("sortState").Get("ref")); ok && overlaps(area, own) {
		s.widen(s.Document, s.section("sortState"))
	}
	filter := s.section("autoFilter")
	if area, ok := areaOf(filter.Get("ref")); !ok || !overlaps(area, own) {
		return nil
	}
	s.widenFilter(s.Document, filter)
	return s.widenFilterName()
}

// widen moves the right edge of an element's range to that of the zone.
func (s *sheet) widen(document *xmledit.Document, e xmledit.Element) {
	if area, ok := areaOf(e.Get("ref")); ok && area.Right < s.zone.Right {
		area.Right = s.zone.Right
		document.Set(e, "ref", nameOf(area))
	}
}

func (s *sheet) widenFilter(document *xmledit.Document, filter xmledit.Element) {
	s.widen(document, filter)
	s.widen(document, filter.Child("sortState"))
}

var lastColumnOfName = regexp.MustCompile(`:\$?([A-Z]+)\$?\d+$`)

// widenFilterName changes the hidden name under which Excel keeps a filter's range once more.
func (s *sheet) widenFilterName() error {
	main, err := s.book.open(s.book.MainPart())
	if err != nil {
		return err
	}
	tab, err := s.book.IndexOf(s.book.tab)
	if err != nil {
		return err
	}
	for name := range main.Root.Child("definedNames").Children() {
		if name.Get("name") != "_xlnm._FilterDatabase" || name.Index("localSheetId", -1) != tab {
			continue
		}
		at := lastColumnOfName.FindSubmatchIndex(name.Content())
		if at != nil && xlsx.ParseColumn(name.Content()[at[2]:at[3]]) < s.zone.Right {
			main.Replace(name.ContentStart()+at[2], name.ContentStart()+at[3], string(book.AppendColumnName(nil, s.zone.Right)))
		}
	}
	return nil
}

func (s *sheet) growTable(table *xmledit.Document, area scan.Area, rows *tableRows, names []string) error {
	root := table.Root
	name := human.Quote(root.Get("displayName"))
	if kind := root.Get("tableType"); kind != "" && kind != "worksheet" {
		return refuse(fault.Usage, "Unlink it in Excel", "the table %s is filled by a query, which knows nothing of added columns", name)
	}
	// Excel repairs a table whose header cells differ from its columns' names.
	if root.Index("headerRowCount", 1) > 0 && area.Top != rows.header {
		return refuse(fault.Usage, "Read that row as the header", "the table %s has its header in row %d, which was not read as the header", name, area.Top+1)
	}
	list := root.Child("tableColumns")
	count, lastID := 0, 0
	for column := range list.Children() {
		count++
		lastID = max(lastID, column.Index("id", 0))
	}
	var added strings.Builder
	for i, header := range names {
		const longestName = 255
		if len(utf16.Encode([]rune(header))) > longestName {
			return refuse(fault.Limit, "Rename it", "the table %s takes names of up to %d characters, and %s has more", name, longestName, human.Quote(header))
		}
		fmt.Fprintf(&added, `<%stableColumn id="%d" name="%s"/>`, list.Prefix(), lastID+1+i, escapeName(header))
	}
	table.Append(list, added.String())
	table.Set(list, "count", strconv.Itoa(count+len(names)))
	s.widen(table, root)
	s.widen(table, root.Child("sortState"))
	s.widenFilter(table, root.Child("autoFilter"))
	s.zone.Bottom = max(s.zone.Bottom, area.Bottom)
	return nil
}

var (
	escapeLookalike = regexp.MustCompile(`_x[[:xdigit:]]{4}_`)
	breakEscapes    = strings.NewReplacer("\n", "_x000a_", "\r", "_x000d_", "\t", "_x0009_")
)

// escapeName spells a table's column as Excel does.
func escapeName(name string) string {
	name = escapeLookalike.ReplaceAllString(name, "_x005F$0")
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(breakEscapes.Replace(name))) // A Builder takes all.
	return escaped.String()
}
