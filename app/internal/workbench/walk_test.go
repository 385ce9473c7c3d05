package workbench_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/intake"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/formula"
	"mrjoin/joincore/spec"
)

// walkTables share names, so that a column's name shifts as tables move.
var walkTables = []string{
	"id,city,n\n1,Rome,5\n2,Oslo,7\n3,Rome,1\n",
	"id,city,tag\n1,Oslo,a\n2,Oslo,b\n4,Kiel,c\n",
	"id,n,note\n1,3,x\n1,4,y\n3,5,z\n",
}

// walker changes its mind at random.
type walker struct {
	*rig
	random *rand.Rand
	// made counts its files, which all have names of their own.
	made int
}

func newWalker(t *testing.T, seed uint64) *walker {
	return &walker{rig: newRig(t, walkTables[0], walkTables[1]), random: rand.New(rand.NewPCG(seed, 0))}
}

func oneOf[T any](w *walker, items []T) T { return items[w.random.IntN(len(items))] }

func (w *walker) newTable() *document.Table {
	w.made++
	return w.table(strconv.Itoa(w.made)+".csv", oneOf(w, walkTables))
}

func (w *walker) act() {
	step := oneOf(w, w.Plan.Steps)
	rows := oneOf(w, []plan.Rows{step.Before(), step.After(), w.Plan.Result()})
	actions := []func(){w.Run, w.Cancel, w.Undo, w.Redo,
		func() { w.offer(w.random.IntN(len(w.Plan.Places())), w.newTable()) },
		func() { w.Show(workbench.View(w.random.IntN(4))) },
		func() { w.LookAt(rows.Point()) },
		func() { w.Change(func(d *document.Document) { d.Move(step.ID, oneOf(w, []int{-1, 1})) }) },
	}
	actions = append(actions, w.joinActions(oneOf(w, w.Plan.Joins()))...)
	if len(w.Plan.Joins()) < 3 {
		actions = append(actions, func() { w.AddJoins(rows.Point(), w.newTable()) })
	}
	if len(w.Plan.Steps) > 1 {
		actions = append(actions, func() { w.remove(step) })
	}
	if faulty := w.Plan.Faulty(); faulty != nil && faulty.CanPause {
		actions = append(actions, slices.Repeat(w.asActions([]plan.Edit{faulty.Pause()}), 20)...)
	}
	if w.HasResult() {
		actions = append(actions, func() { w.save(spec.CSV) }, func() { w.Runs.Outcome.Grid.Search(oneOf(w, []string{"o", ""})) })
	}
	if join := rows.LastJoin(); join != nil && w.Runs.HasRows() && w.Runs.Outcome.Step(join.ID) != nil {
		actions = append(actions, func() { w.Pick(runner.Count{Join: join.ID, Among: engine.Explained}) })
	}
	if rows.Heading() != nil {
		actions = append(actions, w.stepActions(rows)...)
	}
	oneOf(w, actions)()
}

func (w *walker) joinActions(join *plan.Step) []func() {
	edits := []plan.Edit{join.Swap(),
		join.SetKind(oneOf(w, []spec.Kind{"", spec.InnerJoin, spec.FullJoin, spec.AntiJoin, spec.Compare})),
		plan.Comparison{Step: join}.FocusOn(oneOf(w, []plan.Focus{{}, {Change: spec.Added}, {Column: "city"}})),
	}
	pass := oneOf(w, join.Key.Passes)
	if join.FirstPass().IsWhole() && join.How != spec.Compare && join.In[spec.Left] != nil && join.In[spec.Right] != nil {
		columns := pair(oneOf(w, join.In[spec.Left].Columns).Ref, oneOf(w, join.In[spec.Right].Columns).Ref)
		edits = append(edits, func(d *document.Document) {
			join.AddPass()(d)
			plan.New(d, w.Questions).Step(join.ID).Key.Passes[len(join.Key.Passes)].SetKey(columns)(d)
		})
	}
	if pass.Index > 0 {
		edits = append(edits, pass.Move(-1), pass.Remove())
	}
	if len(pass.Pairs) > 0 {
		is := oneOf(w, []key.Relation{key.Equal, key.Latest, key.Nearest, key.Contains})
		edits = append(edits, pass.EditPair(0, func(p *key.Pair) { p.SetRelation(is) }),
			pass.EditPair(0, func(p *key.Pair) { p.Rules = key.WithRule(p.Rules, spec.IgnoreCase, p.Is == key.Equal) }))
	}
	if join.Out != nil && join.IsInForce() {
		_, offered, _ := join.Brought()
		edits = append(edits, join.Bring(offered[:w.random.IntN(len(offered)+1)]))
	}
	return w.asActions(edits)
}

func (w *walker) stepActions(rows plan.Rows) []func() {
	all := rows.Unhidden()
	ref, shownRef := oneOf(w, all.Heading().Columns).Ref, oneOf(w, rows.Heading().Columns).Ref
	columns := len(all.Heading().Columns)
	edits := []plan.Edit{
		all.Add(spec.FilterStep, spec.Options{Where: []spec.Test{{Column: ref, Is: spec.NotEqual, Value: "Oslo"}}}),
		all.SortBy(spec.SortKey{Column: ref, Descending: true}, w.random.IntN(2) == 0),
		rows.Add(spec.TotalsStep, spec.Options{GroupBy: []string{shownRef}, Totals: []spec.Total{{Op: spec.Count}}}),
		rows.Add(spec.UniqueStep, spec.Options{Unique: []string{shownRef}}),
		all.Add(spec.AddStep, spec.Options{Add: []spec.Addition{{Name: oneOf(w, []string{"x", "city"}), Formula: "UPPER(" + formula.Column(ref) + ")"}}}),
		rows.Add(spec.UnpivotStep, spec.Options{UnpivotExcept: []string{shownRef}}),
		rows.Arrange(w.random.Perm(columns)[:1+w.random.IntN(columns)]),
	}
	if rename, failure := all.Rename(ref, oneOf(w, []string{"x", "city", "n"})); failure == nil {
		edits = append(edits, rename)
	}
	return w.asActions(edits)
}

func (w *walker) asActions(edits []plan.Edit) []func() {
	return lists.Map(edits, func(edit plan.Edit) func() { return func() { w.Change(edit) } })
}

// another is a workbench in which the same files can be used.
func (w *walker) another() *rig {
	bench := workbench.New(w.Host)
	return &rig{bench, intake.New(bench), w.stepper, w.t, w.files}
}

// fill gives each of its awaited places the files that the walker has for it.
func fill(r *rig, places []document.ID, tables []*document.Table) {
	for i, place := range places {
		if tables[i] != nil && !r.Document().Branch(place).Table.Filled() {
			r.Intake.Take(place, document.NewTable(tables[i].Table, 0))
		}
	}
	r.Finish()
}

func (w *walker) reload() {
	w.Finish()
	w.Cancel()
	again, lines := w.another(), w.lines()
	again.Restore(w.Keepsake())
	fill(again, lists.Map(w.Document().Places(), func(b *document.Branch) document.ID { return b.ID }), w.Document().Tables())
	w.rig = again
	w.wantLines(lines...)
}

// sentencesOf has those of the steps in force. A recipe may make one step of filters or of new names that follow each other.
func sentencesOf(p *plan.Plan) (sentences []string) {
	for _, s := range lists.Only(p.Steps, (*plan.Step).IsInForce) {
		switch s.Kind {
		case spec.FilterStep:
			sentences = append(sentences, lists.Map(s.InForce.Where, spec.Test.String)...)
		case spec.RenameStep:
			sentences = append(sentences, lists.Map(s.InForce.Rename, spec.Renaming.String)...)
		default:
			sentences = append(sentences, (&spec.Step{Kind: s.Kind, Options: s.InForce}).Sentence())
		}
	}
	return sentences
}

// result is that of the whole job, or "" if it has none.
func (w *walker) result() string {
	w.Finish()
	if w.Busy() || w.Plan.Waiting() || w.IsSorting() {
		w.t.Fatal("it waits for nothing")
	}
	if !w.HasResult() {
		w.join()
	}
	if !w.HasResult() {
		if w.Plan.Ready() && w.Failure == nil {
			w.t.Fatal("Join does nothing")
		}
		return ""
	}
	return w.download()
}

// check reports whether there is a result. The recipe must then give the same list of steps and the same rows, and so must the command's job.
func (w *walker) check() bool {
	got := w.result()
	if got == "" {
		return false
	}
	recipe, fresh := w.savedRecipe(), w.another()
	fresh.openRecipe(recipe)
	tables := w.Plan.Result().Job().Tables
	fill(fresh, fresh.Plan.Shared().Places(), tables)
	if fresh.join(); fresh.download() != got {
		w.t.Fatalf("got %q, but %s gives %q", got, recipe, fresh.download())
	}
	if listed, saved := sentencesOf(w.Plan), sentencesOf(fresh.Plan); !slices.Equal(listed, saved) {
		w.t.Fatalf("the steps are %q, but those of the recipe %q", listed, saved)
	}
	if byCommand := w.byCommand(); byCommand != got {
		w.t.Fatalf("got %q, but %s gives %q", got, w.command(), byCommand)
	}
	return true
}

// byCommand runs the options that the shown command is spelled from.
func (w *walker) byCommand() string {
	result, err := w.Host.Engine.Run(w.t.Context(), w.Plan.Shared().Job())
	if err != nil {
		w.t.Fatal(w.command(), err)
	}
	defer result.Close()
	outputs, err := result.Export(w.t.Context(), spec.CSV, nil)
	if err != nil {
		w.t.Fatal(err)
	}
	w.Host.Download("command.csv", outputs[0].Blobs)
	return string(w.files["command.csv"])
}

func TestAfterEachChangeTheStepsTheRecipeTheCommandAndTheResultAgree(t *testing.T) {
	const walks, changes = 40, 20
	checked := 0
	for seed := range uint64(walks) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			w := newWalker(t, seed)
			for range changes {
				if w.random.IntN(10) == 0 {
					w.reload()
				} else {
					w.act()
				}
				if w.check() {
					checked++
				}
			}
		})
	}
	if checked < walks*changes/2 {
		t.Errorf("only %d changes leave a result", checked)
	}
}

func TestTheyAgreeThoughTheUserNeverWaitsForThePage(t *testing.T) {
	const walks = 150
	checked := 0
	for seed := range uint64(walks) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			w := newWalker(t, seed)
			for range 30 {
				w.act()
				for range w.random.IntN(8) {
					w.StepAtRandom(w.random)
				}
			}
			if w.check() {
				checked++
			}
		})
	}
	if checked < walks/2 {
		t.Errorf("only %d walks end with a result", checked)
	}
}
