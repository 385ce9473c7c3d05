//go:build js

package joinscreen

import (
	"fmt"
	"slices"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
)

func (s *Screen) columnChoice() ui.Node {
	all, keep := s.Outcome.Result.Columns, s.Outcome.Grid.Keep
	names, order := engine.Names(all), slices.Clone(keep)
	for column := range all {
		if !slices.Contains(keep, column) {
			order = append(order, column)
		}
	}
	items := ui.Each(order[:min(len(order), gridColumns)], func(i, column int) ui.Node {
		name, kept := human.Clip(names[column], 40), i < len(keep)
		if name == "" {
			name = "(no name)"
		}
		move := func(sign, words string, to int) ui.Node {
			return ui.Disabled(ui.Button("quiet small", sign, func() {
				moved := slices.Clone(keep)
				moved[i], moved[to] = moved[to], moved[i]
				s.Arrange(moved)
				// The focus follows the column. At either end this button is off.
				control := `[aria-label$="` + words + `"]`
				if to == 0 || to == len(keep)-1 {
					control = "input"
				}
				s.reveal = fmt.Sprintf(".columns li:nth-child(%d) %s", to+1, control)
			}), !kept || to < 0 || to >= len(keep)).Attr("aria-label", "Move "+name+" "+words)
		}
		return ui.El("li", all[column].Side.String(), ui.Check(name, kept, func(on bool) {
			arranged := slices.DeleteFunc(slices.Clone(keep), func(other int) bool { return other == column })
			if on {
				arranged = append(arranged, column)
			}
			s.Arrange(arranged)
		}), move("←", "earlier", i-1), move("→", "later", i+1))
	})
	return ui.Details("Drop or reorder columns", ui.El("ul", "columns", items...),
		ui.El("div", "row", ui.Disabled(ui.Button("small", "Back to all columns", s.ResetColumns), s.Options.Select == nil)))
}
