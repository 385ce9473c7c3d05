package workspace_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// walkTables share names, so that a column's name shifts as tables move.
var walkTables = []string{
	"id,city,n\n1,Rome,5\n2,Oslo,7\n3,Rome,1\n",
	"id,city,tag\n1,Oslo,a\n2,Oslo,b\n4,Kiel,c\n",
	"id,n,note\n1,3,x\n1,4,y\n3,5,z\n",
}

// walker changes its mind at random, and does not wait for the page.
type walker struct {
	*rig
	random *rand.Rand
}

func oneOf[T any](w walker, items []T) T { return items[w.random.IntN(len(items))] }

func (w walker) newTable() *workspace.Table {
	return w.table(strconv.Itoa(w.random.IntN(9))+".csv", oneOf(w, walkTables))
}

func (w walker) act() {
	number := w.random.IntN(len(w.Plan.Joins))
	planned := &w.Plan.Joins[number]
	actions := []func(){w.Join, w.Join, w.Cancel, w.Undo, w.Redo, w.Swap,
		func() { w.Put(w.random.IntN(len(w.Plan.Places)), w.newTable()) },
		func() { w.Show(workspace.View(w.random.IntN(4))) },
		func() { w.Download(spec.CSV) },
		func() {
			w.SetKind(number, oneOf(w, []spec.Kind{"", spec.InnerJoin, spec.FullJoin, spec.AntiJoin, spec.Compare}))
		},
		func() { w.FocusOn(number, oneOf(w, []workspace.Focus{{}, {Change: spec.Added}, {Column: "city"}})) },
	}
	if len(planned.Pairs) > 0 {
		actions = append(actions,
			func() {
				w.SetRelation(number, 0, oneOf(w, []workspace.Relation{workspace.Equal, workspace.Latest, workspace.Nearest, workspace.Contains}))
			},
			func() {
				w.EditPair(number, 0, func(p *workspace.Pair) {
					p.Rules = workspace.WithRule(p.Rules, spec.IgnoreCase, p.Is == workspace.Equal)
				})
			})
	}
	if len(w.Plan.Joins) < 3 {
		actions = append(actions, func() { w.AddJoin(w.newTable()) })
	}
	if len(w.Plan.Joins) > 1 {
		actions = append(actions, func() { w.RemoveJoin(number) })
	}
	if len(planned.Lines) > 0 {
		actions = append(actions, func() { w.Remove(oneOf(w, planned.Lines)) })
	}
	if w.HasResult() {
		actions = append(actions, func() { w.Pick(workspace.Count{Join: number, Among: engine.Unmatched}) }, func() { w.Outcome.Grid.Search(oneOf(w, []string{"o", ""})) })
	}
	if planned.Final != nil {
		actions = append(actions, w.columnActions(number)...)
	}
	oneOf(w, actions)()
}

func (w walker) columnActions(number int) []func() {
	planned := &w.Plan.Joins[number]
	joined, columns := oneOf(w, planned.Joined.Columns).Ref, len(planned.Final.Columns)
	return []func(){
		func() { w.SetFilter(number, -1, spec.Test{Column: joined, Is: spec.NotEqual, Value: "Oslo"}) },
		func() { w.SetTotals(number, []string{joined}, []spec.Total{{Op: spec.Count}}) },
		func() { _ = w.Rename(number, joined, oneOf(w, []string{"x", "city", "n"})) },
		func() { w.Arrange(number, w.random.Perm(columns)[:1+w.random.IntN(columns)]) },
		func() {
			w.Choose(number, func(o *spec.Options) {
				o.Sort = []spec.SortKey{{Column: oneOf(w, planned.Final.Columns).Ref, Descending: true}}
			})
		},
	}
}

// fromRecipe runs the saved steps on the same tables in a new workspace.
func (w walker) fromRecipe() string {
	fresh := workspace.New(w.host)
	fresh.OpenRecipe("r.json", []byte(w.savedRecipe()))
	for place, table := range w.Plan.Places {
		fresh.Put(place, fresh.NewTable(table.Table, 0))
	}
	other := &rig{fresh, w.Stepper, w.t, w.host}
	other.join()
	return other.download()
}

func TestWhateverIsDoneInWhateverOrderTheResultIsThatOfTheRecipe(t *testing.T) {
	checked := 0
	for seed := range uint64(150) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			w := walker{newRig(t, walkTables[0], walkTables[1]), rand.New(rand.NewPCG(seed, 0))}
			for range 30 {
				w.act()
				for range w.random.IntN(8) {
					w.StepAtRandom(w.random)
				}
			}
			if w.Finish(); w.Busy() || w.Plan.Waiting() {
				t.Fatal("it waits for nothing")
			}
			if !w.HasResult() {
				w.join()
			}
			if !w.HasResult() {
				if w.Plan.Ready() && w.Failure == nil {
					t.Fatal("Join does nothing")
				}
				return
			}
			checked++
			if got, want := w.download(), w.fromRecipe(); got != want {
				t.Errorf("got %q, but %s gives %q", got, w.savedRecipe(), want)
			}
		})
	}
	if checked < 100 {
		t.Errorf("only %d walks end with a result", checked)
	}
}
