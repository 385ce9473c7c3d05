package stage

import (
	"fmt"
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/app/internal/stage/stagetest"
	"mrjoin/joincore/spec"
)

func TestExplorerFollowsAnyRowOfALargeRun(t *testing.T) {
	h, _ := hosttest.New(t)
	example := examples.Employees()
	for i := range 3000 {
		example.Tables[spec.Left].Text += fmt.Sprintf("tb,e%d\n", i)
	}
	e := NewExplorer(h, stagetest.Run(t, h, example))
	defer e.Close()
	for _, c := range []struct {
		table       spec.Side
		typed, want string
	}{
		{spec.Left, "2,010", "tb,e2000,1800"},
		{spec.Right, "2", "It meets 3,002 left rows"},
		{resultTable, "3009", "Row 2 of the right table"},
		{spec.Right, "5", "there is no row 5"},
		{spec.Left, "first", "Type the number of a row"},
	} {
		e.follow.table, e.follow.number = c.table, c.typed
		e.followTyped()
		if page := app.HTMLString(e.Render()); !strings.Contains(page, c.want) || !strings.Contains(page, "at-scale") {
			t.Errorf("row %s of table %d: the charts or %q are missing", c.typed, c.table, c.want)
		}
	}
}
