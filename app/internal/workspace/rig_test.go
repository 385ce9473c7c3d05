package workspace_test

import (
	"slices"
	"strings"
	"testing"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/app/internal/workspace"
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

// rig is a workspace whose background work waits for the test. Its checks first let all work finish.
type rig struct {
	*workspace.Workspace
	*hosttest.Stepper
	t    *testing.T
	host *host.Host
}

func emptyRig(t *testing.T) *rig {
	h, stepper := hosttest.NewStepped(t)
	return &rig{workspace.New(h), stepper, t, h}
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

func (r *rig) table(name, text string) *workspace.Table {
	return r.TextTable(name, text, spec.Reading{})
}

func (r *rig) put(place int, name, text string) {
	r.Offer(place, r.table(name, text))
	r.Finish()
}

func (r *rig) lookUp(name, text string) {
	r.AddJoin(r.table(name, text))
	r.Finish()
}

func (r *rig) join() {
	r.Finish()
	r.Join()
	r.Finish()
}

func (r *rig) keepRows(kind spec.Kind) { r.Choose(0, func(o *spec.Options) { o.How = kind }) }

func (r *rig) openRecipe(recipe string) {
	r.OpenRecipe("r.json", []byte(recipe))
	r.Finish()
}

// blobs counts what the store holds.
func (r *rig) blobs() int { return r.host.Engine.Store.(*storage.Spill).Len() }

func (r *rig) download() string {
	r.t.Helper()
	r.Finish()
	if !r.HasResult() {
		r.t.Fatalf("no result: the failure is %v, and the plan's fault %v", r.Failure, r.Plan.Fault())
	}
	r.Download(spec.CSV)
	r.Finish()
	return string(r.Downloads[r.FileName(spec.CSV)])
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

// lines has the list of steps, but for the joins' own sentences. A paused one is in brackets.
func (r *rig) lines() (texts []string) {
	r.Finish()
	for _, planned := range r.Plan.Joins {
		for _, line := range planned.Lines {
			if line.Paused != "" {
				line.Text = "(" + line.Text + ")"
			}
			texts = append(texts, line.Text)
		}
	}
	return texts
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
	r.Mend(place, "", r.remedyOf(r.LookAt(place, "").Preview.Fault, label))
}

// reply takes the answer whose label starts so.
func (r *rig) reply(label string) {
	r.t.Helper()
	if r.Question == nil {
		r.t.Fatal("nothing is asked")
	}
	i := slices.IndexFunc(r.Question.Answers, func(answer workspace.Answer) bool { return strings.HasPrefix(answer.Label, label) })
	if i < 0 {
		r.t.Fatalf("%q has no answer %q", r.Question.Text, label)
	}
	r.Question.Answers[i].Take()
	r.Finish()
}

func (r *rig) key(number int) string { return workspace.KeyInWords(r.Plan.Joins[number].Options.On) }

func pair(left, right string) []workspace.Pair { return []workspace.Pair{{Left: left, Right: right}} }
