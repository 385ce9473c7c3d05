package workbench_test

import (
	"testing"

	"mrjoin/app/internal/document"
	"mrjoin/joincore/spec"
)

func TestAHintAddsAStepThatUndoTakesBack(t *testing.T) {
	for name, c := range map[string]struct {
		left, right string
		on          []spec.KeyPair
		// place is the table that gets the step, as its first.
		place int
		kind  spec.StepKind
		want  string
	}{
		"unpivot": {"account,month\nRent,Jan\nFuel,Feb\n", "account,Jan,Feb\nRent,100,110\nFuel,50,55\n", nil,
			1, spec.UnpivotStep, "account,month,value\nRent,Jan,100\nFuel,Feb,55\n"},
		"cut": {"mail\nann@a.org\nbo@b.org\n", "domain,firm\na.org,A\nb.org,B\n", []spec.KeyPair{{Left: "mail", Right: "domain"}},
			0, spec.AddStep, "mail,mail part,firm\nann@a.org,a.org,A\nbo@b.org,b.org,B\n"},
		"sign": {"out,in\n50,\n,70\n", "ref,amount\nL1,-50\nL2,70\n", []spec.KeyPair{{Left: "in", Right: "amount"}},
			0, spec.AddStep, "out,in,Signed amount,ref\n50,,-50,L1\n,70,70,L2\n"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, c.left, c.right)
			r.Change(func(d *document.Document) { d.Joins()[0].On = c.on })
			r.join()
			before := r.download()
			outcome := r.Runs.Outcome
			misses := outcome.Result.Report.NearMisses
			if len(misses) == 0 {
				t.Fatal("there is no hint")
			}
			r.Workbench.Take(misses[0].Remedy, outcome.Job.Stages[misses[0].Remedy.Step])
			r.wantShown(c.want)
			if steps := r.Document().Places()[c.place].Steps; len(steps) == 0 || steps[0].Kind != c.kind {
				t.Errorf("the steps are %q", r.lines())
			}
			r.Undo()
			r.wantShown(before)
			if len(r.Document().Steps()) != 1 {
				t.Errorf("after undo, the steps are %q", r.lines())
			}
		})
	}
}
