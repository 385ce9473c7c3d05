package stage

import (
	"fmt"
	"strings"

	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
)

// followedRow is the row that a way starts from.
type followedRow struct {
	title          string
	columns, cells []string
}

// render makes a strip that stays in sight, as the picture cuts cells short and may be scrolled away.
func (r *followedRow) render() ui.Node {
	return ui.TestID(ui.El("div", "followed-row", ui.Say("strong", "", "Following "+r.title), renderCells("The followed row", r.columns, r.cells)), "followed-row")
}

// renderCells draws rows as a table that scrolls sideways.
func renderCells(label string, columns []string, rows ...[]string) ui.Node {
	const mostColumns, longestCell = 200, 80
	columns = columns[:min(len(columns), mostColumns)]
	line := func(tag string, cells []string) ui.Node {
		return ui.El("tr", "", ui.Each(cells[:min(len(cells), len(columns))], func(_ int, cell string) ui.Node {
			return ui.Say(tag, "", human.Visible(human.Clip(cell, longestCell)))
		})...)
	}
	body := ui.El("tbody", "", ui.Each(rows, func(_ int, row []string) ui.Node { return line("td", row) })...)
	return ui.El("div", "row-cells", ui.El("table", "", ui.El("thead", "", line("th", columns)), body)).Attr("tabindex", 0).Attr("role", "group").Attr("aria-label", label)
}

func (e *Explorer) wayOf(record *report.Record) []replay.Stop {
	if e.byCalls {
		return e.script.WayThroughCalls(e.script.Index(record.Side, record.Row))
	}
	return replay.Way(e.script.Join, record)
}

func (e *Explorer) renderWays() []ui.Node {
	return ui.Each(e.follow.records, func(_ int, record report.Record) ui.Node {
		way := e.wayOf(&record)
		stops := ui.Each(way, func(n int, stop replay.Stop) ui.Node {
			rows := ui.Each(stop.Rows, func(_ int, row string) ui.Node {
				// What the join added to the row stands out.
				if added, isLonger := strings.CutPrefix(row, way[0].Rows[0]+","); isLonger && n == len(way)-1 {
					return ui.El("code", "", ui.Text(way[0].Rows[0]+","), ui.Say("b", "", added))
				}
				return ui.Say("code", "", row)
			})
			return ui.El("li", "", append([]ui.Node{ui.Say("strong", "", stop.Name), ui.Say("p", "", stop.Sentence)}, rows...)...)
		})
		title := fmt.Sprintf("Row %s of the %s table", human.Number(record.Row+1), record.Side)
		if e.join.Table(record.Side).FilteredRows > 0 {
			title += ", counted after its filter"
		}
		if e.join.InChain() {
			title += fmt.Sprint(", in step ", e.join.Number+1)
		}
		return ui.TestID(ui.El("div", "way way-"+record.Side.String(), ui.Say("h4", "", title), ui.El("ol", "", stops...)), "way")
	})
}
