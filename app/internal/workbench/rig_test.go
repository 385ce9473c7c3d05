package workbench_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mrjoin/app/internal/alert"
	"mrjoin/app/internal/document"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/app/internal/intake"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

const (
	orders    = "order,who\no1,al\no2,zed\n"
	people    = "name,city\nal,Rome\nbo,Oslo\n"
	cities    = "city,country\nRome,Italy\n"
	sales     = "who,amount\nal,10\nbo,5\nal,2.50\nzed,7\nbo,-1\n"
	leftJoin  = "order,who,city\no1,al,Rome\no2,zed,\n"
	innerJoin = "order,who,city\no1,al,Rome\n"
)

// anywhere is the place of files that are aimed at none.
const anywhere = -1

// rig is a workbench whose background work waits for the test. Its checks first let all work finish.
// It knows places and joins by their numbers, and files has the downloads by their names.
type rig struct {
	*workbench.Workbench
	*intake.Intake
	stepper
	t     *testing.T
	files map[string][]byte
}

type stepper interface {
	Work()
	Answer()
	AnswerBackwards()
	Finish()
	StepAtRandom(*rand.Rand)
}

func emptyRig(t *testing.T) *rig {
	h, steps := hosttest.NewStepped(t)
	bench := workbench.New(h)
	return &rig{bench, intake.New(bench), steps, t, steps.Downloads}
}

func newRig(t *testing.T, left, right string) *rig {
	r := emptyRig(t)
	r.put(0, "left.csv", left)
	r.put(1, "right.csv", right)
	return r
}

func joinedRig(t *testing.T, left, right string) *rig {
	r := newRig(t, left, right)
	r.join()
	return r
}

func (r *rig) table(name, text string) *document.Table {
	files, err := r.Host.TextTable(name, text)
	if err != nil {
		r.t.Fatal(err)
	}
	return document.NewTable(files, int64(len(text)))
}

func (r *rig) place(number int) document.ID {
	if number == anywhere {
		return 0
	}
	return r.Document().Places()[number].ID
}

func (r *rig) tableAt(place int) *document.Table { return r.Document().Tables()[place] }

func (r *rig) joinAt(number int) *plan.Step { return r.Plan.Joins()[number] }

func (r *rig) offer(place int, tables ...*document.Table) { r.Intake.Take(r.place(place), tables...) }

func (r *rig) put(place int, name, text string) {
	r.offer(place, r.table(name, text))
	r.Finish()
}

func (r *rig) lookUp(name, text string) {
	r.AddJoins(document.Point{}, r.table(name, text))
	r.Finish()
}

func (r *rig) join() {
	r.Finish()
	r.Run()
	r.Finish()
}

func (r *rig) keepRows(kind spec.Kind) { r.choose(func(o *spec.Options) { o.How = kind }) }

func (r *rig) openRecipe(recipe string) {
	r.OpenRecipe("r.json", []byte(recipe))
	r.Finish()
}

// blobs counts what the store holds.
func (r *rig) blobs() int { return r.Host.Engine.Store.(*storage.Spill).Len() }

func (r *rig) download() string {
	r.t.Helper()
	r.Finish()
	if !r.HasResult() {
		r.t.Fatalf("no result: the failure is %v, and the plan's fault %v", r.Failure, r.Plan.Fault())
	}
	r.save(spec.CSV)
	r.Finish()
	return string(r.files[plan.FileName(r.Plan.Result().Stem(), spec.CSV)])
}

// wantShown checks the result that is there, or on its way, already.
func (r *rig) wantShown(want string) {
	r.t.Helper()
	if got := r.download(); got != want {
		r.t.Fatalf("got %q, want %q", got, want)
	}
}

func (r *rig) wantResult(want string) {
	r.t.Helper()
	r.join()
	r.wantShown(want)
}

// listed has the list of steps, but for the joins' own sentences.
func (r *rig) listed() (lines []plan.Line) {
	r.Finish()
	for _, place := range r.Plan.Places() {
		lines = append(lines, place.Lines()...)
	}
	for _, step := range r.Plan.Steps {
		if step.Right == nil {
			lines = append(lines, plan.Line{Text: step.Sentence(), Paused: step.Paused, Remove: func(d *document.Document) { d.Remove(step.ID) }})
		}
		lines = append(lines, step.Lines()...)
	}
	return append(lines, r.Plan.SettingLines()...)
}

func (r *rig) firstLine() plan.Line { return r.listed()[0] }

// lines has their texts. A paused one is in brackets.
func (r *rig) lines() []string {
	return lists.Map(r.listed(), func(line plan.Line) string {
		if line.Paused != "" {
			return "(" + line.Text + ")"
		}
		return line.Text
	})
}

func (r *rig) wantLines(want ...string) {
	r.t.Helper()
	if got := r.lines(); !slices.Equal(got, want) {
		r.t.Fatalf("the steps are %q, want %q", got, want)
	}
}

func (r *rig) remedyOf(failure *fault.Error, label string) fault.Remedy {
	r.t.Helper()
	if failure == nil {
		r.t.Fatal("there is no failure")
	}
	i := slices.IndexFunc(failure.Remedies, func(remedy fault.Remedy) bool { return remedy.Label == label })
	if i < 0 {
		r.t.Fatalf("%v offers %+v", failure, failure.Remedies)
	}
	return failure.Remedies[i]
}

// mend takes a remedy that a table's preview offers.
func (r *rig) mend(place int, label string) {
	r.t.Helper()
	r.Mend(r.place(place), "", r.remedyOf(r.Plan.Places()[place].Look.Preview.Fault, label))
}

// reply takes the answer whose label starts so.
func (r *rig) reply(label string) {
	r.t.Helper()
	if r.Finish(); r.Question == nil {
		r.t.Fatal("nothing is asked")
	}
	i := slices.IndexFunc(r.Question.Answers, func(answer alert.Answer) bool { return strings.HasPrefix(answer.Label, label) })
	if i < 0 {
		r.t.Fatalf("%q has no answer %q", r.Question.Text, label)
	}
	answer := r.Question.Answers[i]
	r.Question = nil
	answer.Take()
	r.Finish()
}

func (r *rig) key(number int) string { return key.InWords(r.joinAt(number).InForce.On) }

func pair(left, right string) []key.Pair { return []key.Pair{{Left: left, Right: right}} }

// notIn is the reason of a row whose key the other table lacks, as a cell of a CSV file.
func notIn(key, table string) string { return `"""` + key + `"" is not in ` + table + `"` }
