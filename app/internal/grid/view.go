package grid

import (
	"fmt"
	"strconv"
	"strings"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
)

// View draws one grid at a time. Its fields say what the screen around it adds, and may be set anew for each drawing.
type View struct {
	// Header returns the classes of a column's header, and how it is sorted, as aria-sort takes it.
	Header func(column int) (class, sorted string)
	// Menu opens a column's menu at the header that a selector matches. It may be nil.
	Menu func(column int, at string)
	// Follow shows the way of a row. It may be nil.
	Follow func(row int64)
	// Lacking says in words where a row has no partner.
	Lacking func([]engine.StepSide) string
	// LackingClass is the class of such a row.
	LackingClass func([]engine.StepSide) string
	// IsMissing reports whether a column's cell is blank for lack of such a partner.
	IsMissing func(column int, lacks []engine.StepSide) bool
	// IsSimilar reports whether a row has matched by similarity.
	IsSimilar func(*engine.Row) bool
	// News tells of the last copy.
	News string

	// scrolled is the grid that the scroll bars stand for.
	scrolled *Grid
	dragging bool
}

// Similarly is what the mark of such a row says.
const Similarly = "Matched by similarity"

const cursorID = "grid-cursor"

// Render draws only the cells in view. They stick to the top of a box that scrolls over an empty stretch.
func (v *View) Render(g *Grid) ui.Node {
	lanes, width := g.Lanes()
	var rows []ui.Node
	// One row more fills what is left of the box.
	for place := g.First; place < min(g.First+g.InView()+1, g.Len()); place++ {
		rows = append(rows, v.row(g, place, lanes))
	}
	table := ui.El("table", "", ui.El("thead", "", v.header(g, lanes)).Attr("role", "rowgroup"), ui.El("tbody", "", rows...).Attr("role", "rowgroup"))
	box := ui.El("div", "grid",
		ui.Style(ui.El("div", "grid-window", table.Attr("role", "none")), fmt.Sprintf("width:%dpx;--numbers:%dpx", width, g.NumberWidth())),
		ui.Style(ui.El("div", ""), fmt.Sprintf("height:%dpx", g.Travel())),
	).Attr("tabindex", 0).Attr("role", "grid").Attr("aria-label", "Rows").Attr("aria-multiselectable", "true").Attr("aria-readonly", "true").
		Attr("aria-rowcount", strconv.FormatInt(g.Len()+1, 10)).Attr("aria-colcount", len(g.Shown)+1)
	if row := g.Cursor.Row; row == HeaderRow || row >= g.First && row < g.First+g.InView() {
		box.Attr("aria-activedescendant", cursorID)
	}
	return ui.TestID(v.listen(box, g), "grid")
}

// cell has what every kind of cell needs to be selected.
func cell(g *Grid, tag, role, class string, at Cell, children ...ui.Node) ui.Element {
	isSelected := g.IsBlock() && g.Has(at)
	if at == g.Cursor {
		class += " cursor"
	}
	element := ui.El(tag, class, children...).Attr("role", role).Attr("aria-colindex", at.Column+2)
	if at == g.Cursor {
		element.ID(cursorID)
	}
	if isSelected {
		element.Attr("aria-selected", "true")
	}
	return element
}

func laneClass(g *Grid, lane Lane) (class string) {
	if lane.Pinned {
		class += " pinned"
	}
	if g.IsNumeric(lane.Column) {
		class += " numeric"
	}
	return class
}

func gap(tag string) ui.Element { return ui.El(tag, "").Attr("aria-hidden", "true") }

func line(class string, place int64, cells []ui.Node) ui.Node {
	return ui.El("tr", class, cells...).Attr("role", "row").Attr("aria-rowindex", strconv.FormatInt(place+2, 10))
}

func (v *View) header(g *Grid, lanes []Lane) ui.Node {
	cells := []ui.Node{cell(g, "th", "columnheader", "number", Cell{HeaderRow, NumberColumn}, ui.Text("Row"))}
	for _, lane := range lanes {
		th := gap("th")
		if lane.Place >= 0 {
			th = v.columnHeader(g, lane)
		}
		cells = append(cells, ui.Style(th, fmt.Sprintf("width:%dpx", lane.Width)))
	}
	return line("", HeaderRow, cells)
}

func (v *View) columnHeader(g *Grid, lane Lane) ui.Element {
	class, sorted := v.Header(lane.Column)
	name := g.Heading.Columns[lane.Column].Name
	if strings.TrimSpace(name) == "" {
		class, name = class+" soft", "(no name)"
	}
	th := cell(g, "th", "columnheader", class+laneClass(g, lane), Cell{HeaderRow, lane.Place}, ui.Text(human.Clip(name, 80))).Attr("title", human.Clip(name, 300))
	if v.Menu != nil {
		th.Attr("aria-haspopup", "dialog")
	}
	if sorted != "" {
		th.Attr("aria-sort", sorted)
	}
	return th
}

func (v *View) row(g *Grid, place int64, lanes []Lane) ui.Node {
	row, class := g.Row(place), ""
	number := cell(g, "th", "rowheader", "number", Cell{place, NumberColumn}, ui.Say("span", "spoken", "Being read"))
	if row != nil {
		label := human.Number(row.Number + 1)
		number.Body(ui.Text(label))
		if v.Follow != nil {
			number.Class("followable").Attr("title", "Follow row "+label)
		}
		if len(row.Lacks) > 0 {
			class = v.LackingClass(row.Lacks)
			number.Attr("aria-label", label+". "+v.Lacking(row.Lacks)).Attr("title", v.Lacking(row.Lacks))
		} else if v.IsSimilar(row) {
			class = "similar"
			number.Attr("aria-label", label+". "+Similarly).Attr("title", Similarly)
		}
	}
	cells := []ui.Node{number}
	for _, lane := range lanes {
		if lane.Place < 0 {
			cells = append(cells, gap("td"))
			continue
		}
		td := cell(g, "td", "gridcell", laneClass(g, lane), Cell{place, lane.Place})
		if row != nil {
			v.fill(td, g, row, lane)
		}
		cells = append(cells, td)
	}
	return line(class, place, cells)
}

func (v *View) fill(td ui.Element, g *Grid, row *engine.Row, lane Lane) {
	text, full := g.Display(row, lane.Column), g.Text(row, lane.Column)
	newer, isFolded := g.FoldedInto(lane.Column)
	td.Body(marked(text, g.Sought())...)
	switch {
	case HasChanged(row, lane.Column) && isFolded:
		td.Class("changed").Body(version("del", row.Cells[lane.Column], g.Sought()), ui.Text(changeArrow), version("ins", row.Cells[newer], g.Sought()))
	case HasChanged(row, lane.Column):
		td.Class("changed")
	case !isFolded && len(row.Lacks) > 0 && v.IsMissing(lane.Column, row.Lacks):
		td.Class("missing")
	}
	if text != full || lettersIn(text)*letterWidth+cellPadding > lane.Width {
		td.Attr("title", human.Clip(full, 1000))
	}
}

func version(tag, text, sought string) ui.Node {
	if strings.TrimSpace(text) == "" {
		return ui.Say(tag, "blank", "blank")
	}
	return ui.El(tag, "", marked(text, sought)...)
}

// marked points out the first hit in a cell, and starts near it if it lies far in.
func marked(text, sought string) []ui.Node {
	const shown, lead = 120, 24
	lower, at := "", -1
	if sought != "" {
		lower, sought = strings.ToLower(text), strings.ToLower(sought)
		at = strings.Index(lower, sought)
	}
	if at < 0 {
		return []ui.Node{ui.Text(human.Clip(text, shown))}
	}
	// ToLower keeps the number of characters, though not of bytes.
	runes, start := []rune(text), len([]rune(lower[:at]))
	end, before := start+len([]rune(sought)), string(runes[:start])
	if start > lead {
		before = "…" + string(runes[start-lead/2:start])
	}
	return []ui.Node{ui.Text(before), ui.Say("mark", "", string(runes[start:end])), ui.Text(human.Clip(string(runes[end:]), shown))}
}
