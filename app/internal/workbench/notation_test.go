package workbench_test

import (
	"strings"
	"testing"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func TestAnAnswerOnATablesNotationJoinsAndGoesWithItsFiles(t *testing.T) {
	r := newRig(t, orders, people)
	r.take(fault.Set("", "right-decimal", "comma").For(fault.RightTable))
	r.wantShown(leftJoin)
	r.take(fault.Set("", "left-date-order", "dmy").For(fault.LeftTable))
	r.wantLines("Read left.csv day first", "Read right.csv with a decimal comma")
	if command := r.command(); !strings.Contains(command, "--left-date-order dmy --right-decimal comma") {
		t.Errorf("the command is %s", command)
	}

	linked := newRig(t, orders, people)
	linked.OpenRecipeLink(strings.TrimPrefix(r.Plan.Shared().Fragment(), "recipe="))
	linked.offer(1, linked.table("june.csv", people))
	linked.wantLines("Read left.csv day first", "Read june.csv with a decimal comma")

	r.offer(1, r.table("right.csv", people))
	r.wantLines("Read left.csv day first")
	r.Change(r.firstLine().Remove)
	r.wantLines()
}

func TestAnAnswerOnNotationDoesNotSpreadToAddedFiles(t *testing.T) {
	r := newRig(t, orders, people)
	answer := fault.Set("", "left-decimal", "comma").For(fault.LeftTable)
	r.take(answer)
	r.add(0, r.table("feb.csv", orders))
	if r.wantLines("Read left.csv with a decimal comma"); !strings.Contains(r.command(), "--left-file left.csv:decimal=comma") {
		t.Errorf("the command is %s", r.command())
	}

	r.Change(r.firstLine().Remove)
	r.take(answer)
	r.wantLines("Read all files of the left table with a decimal comma")
	r.add(0, r.table("march.csv", orders))
	r.wantLines()

	answer.File = "feb.csv"
	r.take(answer)
	r.wantLines("Read feb.csv with a decimal comma")
	r.add(0, r.table("feb.csv", orders))
	r.reply("Use the new copy")
	r.wantLines()
}

func TestSamplesFollowTheirTablesNotation(t *testing.T) {
	r := newRig(t, "sum\n1.200\n", "sum\n1.200\n")
	r.reread(0, "", func(reading *spec.Reading) { reading.Decimal = spec.DecimalComma })
	r.reread(1, "", func(reading *spec.Reading) { reading.Decimal = spec.DecimalPoint })
	r.Finish()
	for side, want := range []string{"1200", "1.2"} {
		if forms := r.joinAt(0).Samples(spec.Side(side), "sum", []spec.Rule{spec.Amount})[0].Forms; len(forms) != 1 || forms[0] != want {
			t.Errorf("on the %s, the forms are %q", spec.Side(side), forms)
		}
	}
}
