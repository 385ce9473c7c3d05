package into

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/text/scan"
)

func (s *sheet) inTheWay(what string, area scan.Area) error {
	return refuse(fault.Usage, "Move it", "the added columns need %s of the sheet %s, and %s at %s is in the way",
		nameOf(s.zone), human.Quote(s.book.tab.Name), what, nameOf(area))
}

// checkObstacles looks for what lies on the zone's cells, though they are empty.
func (s *sheet) checkObstacles() error {
	for merge := range s.section("mergeCells").Children() {
		if area, ok := areaOf(merge.Get("ref")); ok && overlaps(area, s.zone) {
			return s.inTheWay("the merged cell", area)
		}
	}
	for _, sparkline := range s.section("extLst").All("sparkline") {
		if area, ok := areaOf(string(sparkline.Child("sqref").Content())); ok && overlaps(area, s.zone) {
			return s.inTheWay("the sparkline", area)
		}
	}
	pivots, err := s.book.openRelated(s.book.tabPart, "pivotTable")
	if err != nil {
		return err
	}
	for _, pivot := range pivots {
		if area, ok := areaOf(pivot.Root.Child("location").Get("ref")); ok && overlaps(area, s.zone) {
			return s.inTheWay("the pivot table "+human.Quote(pivot.Root.Get("name")), area)
		}
	}
	return s.checkDrawings()
}
