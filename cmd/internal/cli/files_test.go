package cli

import (
	"slices"
	"strings"
	"testing"
)

// months has a file in UTF-8 and two in other encodings, with a separator that must be named.
var months = map[string]string{"ids.csv": "id\n1\n2\n3\n", "sales/jan.csv": "id~name\n1~Müller\n",
	"sales/late/it's: feb.csv": "id~name\n2~J\xe4ger\n", "sales/mar.csv": "id~name\n3~\xc6\xf3\xea\n"}

const allMonths = "id,name\n1,Müller\n2,Jäger\n3,Жук\n"

func TestFollowingTheAdviceOnEachFileWorks(t *testing.T) {
	inFolder(t, months)
	for _, line := range []string{
		"sales ids.csv --on id --left-sep ~ --sort id", "ids.csv ./sales/ --on id --right-sep ~", "ids.csv ids.csv --on id then sales --on id --sep ~",
		"ids.csv ids.csv --on id then sales --on id --sep ~ --right-file mar.csv:encoding=utf-8",
	} {
		args := strings.Fields("join " + line)
		for _, encoding := range []string{"windows-1252", "windows-1251"} {
			said := invoke(t.Context(), Host{}, args...).stderr
			advice := printedAdvice.FindStringSubmatch(said)
			if advice == nil {
				t.Fatalf("%q: no advice in %s", args, said)
			}
			if strings.Contains(advice[2], "mar.csv") != (encoding == "windows-1251") {
				t.Fatalf("%q: the advice is for the wrong file: %s", args, said)
			}
			advice[2] = strings.Replace(advice[2], "NAME", encoding, 1)
			args = follow(t, args, advice)
		}
		if got := invoke(t.Context(), Host{}, args...); got.stdout != allMonths {
			t.Errorf("%q gives %+v", args, got)
		}
	}
}

func TestFileFlagsAddToARecipe(t *testing.T) {
	inFolder(t, months)
	join := func(args ...string) outcome {
		return invoke(t.Context(), Host{}, slices.Concat([]string{"join", "ids.csv", "sales"}, args)...)
	}
	join("--on", "id", "--right-file", `late/it's\: feb.csv:encoding=windows-1252`, "--right-file", "mar.csv:encoding=windows-1252",
		"--right-file", "apr.csv:no-header", "--right-sep", "~", "--save-recipe", "r.json").want(t, exitDone, `The reading for "apr.csv" was not used`)
	if got := join("--recipe", "r.json", "--right-file", "mar.csv:encoding=windows-1251"); got.stdout != allMonths {
		t.Errorf("got %+v", got)
	}
	join("--recipe", "r.json", "--right-file=").want(t, exitFailed, "not valid UTF-8")
	join("--right-file", "mar.csv").want(t, exitUsage, "FILE:OPTION=VALUE")
}

func TestKeepHidesAColumnThatASortReads(t *testing.T) {
	inFolder(t, map[string]string{"l.csv": "id,n\n1,5\n2,40\n", "r.csv": "id,name\n1,Al\n2,Bo\n"})
	if got := joinLine(t, Host{}, "l.csv r.csv --on id --keep name,id --sort n:desc"); got.stdout != "name,id\nBo,2\nAl,1\n" {
		t.Errorf("got %+v", got)
	}
}
