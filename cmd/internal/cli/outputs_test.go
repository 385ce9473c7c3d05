package cli

import (
	"encoding/json"
	"io/fs"
	"os"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// opened is a file as a shell's redirection opens it.
func opened(t *testing.T, path string, flag int) *os.File {
	t.Helper()
	file, err := os.OpenFile(path, flag, 0o600)
	check(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

var outputFlags = []string{"-o", "--report", "--save-recipe", "--left-unmatched", "--right-unmatched", "--left-skipped", "--right-skipped"}

func TestNoOutputOverwritesAnInput(t *testing.T) {
	files := map[string]string{"l.csv": orders, "in/r.csv": people, "recipe": `{"mrjoin_recipe": 1}`}
	inFolder(t, files)
	check(t, os.Symlink("l.csv", "soft.csv"))
	check(t, os.Link("l.csv", "hard.csv"))
	files["hard.csv"] = orders
	commands := []string{"spark -o"}
	for _, flag := range outputFlags {
		commands = append(commands, "join -o new.csv "+flag)
	}
	for _, command := range commands {
		for _, left := range []string{"l.csv", "soft.csv", "-"} {
			for _, input := range []string{"l.csv", "l.csv/", "soft.csv", "hard.csv", "in/r.csv", "recipe"} {
				t.Run(strings.Join([]string{command, input, left}, " "), func(t *testing.T) {
					run := func(output string, host Host) {
						host.Stdin = opened(t, "l.csv", os.O_RDONLY)
						args := append(strings.Fields(command), output, left, "in", "--recipe", "recipe")
						invoke(t.Context(), host, args...).want(t, exitUsage, "never overwrites")
						wantFolder(t, files)
					}
					if input != "recipe" || !strings.HasSuffix(command, "--save-recipe") {
						run(input, Host{})
					}
					run("-", Host{Stdout: opened(t, strings.TrimSuffix(input, "/"), os.O_WRONLY|os.O_APPEND)})
				})
			}
		}
	}
}

func TestARecipeCanBeSavedInItsOwnPlace(t *testing.T) {
	inFolder(t, map[string]string{"l.csv": orders, "r.csv": people, "recipe": `{"mrjoin_recipe": 1}`})
	joinLine(t, Host{}, "l.csv r.csv --recipe recipe --save-recipe recipe -o recipe").want(t, exitUsage, "two outputs")
	joinLine(t, Host{}, "l.csv r.csv --recipe recipe --save-recipe recipe --how inner").want(t, exitDone, "")
	if got := contentOf(t, "recipe"); !strings.Contains(got, "inner") {
		t.Errorf("the recipe is %s", got)
	}
}

func TestTheShellMaySendTheResultIntoAnInputFolder(t *testing.T) {
	files := map[string]string{"in/l.csv": orders, "in/out.csv": "", "r.csv": people}
	inFolder(t, files)
	joinLine(t, Host{Stdout: opened(t, "in/out.csv", os.O_WRONLY)}, "in r.csv").want(t, exitDone, "")
	files["in/out.csv"] = joined
	wantFolder(t, files)
}

func TestOutputsFollowLinks(t *testing.T) {
	files := map[string]string{"l.csv": orders, "r.csv": people, "far/deep/old.csv": "old"}
	inFolder(t, files)
	check(t, os.Symlink("far/deep", "near"))
	check(t, os.Symlink("near/new.csv", "dangling"))
	check(t, os.Symlink("near/old.csv", "old"))
	for _, output := range []string{"near/../l.csv", "dangling", "old"} {
		joinLine(t, Host{}, "l.csv r.csv -o "+output).want(t, exitDone, "")
	}
	joinLine(t, Host{}, "l.csv r.csv -o gone/../l.csv").want(t, exitFailed, "cannot be written")
	files["far/l.csv"], files["far/deep/new.csv"], files["far/deep/old.csv"] = joined, joined, joined
	wantFolder(t, files)
}

func TestNoTwoOutputsAreOneFile(t *testing.T) {
	files := map[string]string{"l.csv": orders, "r.csv": people, "old.csv": "kept"}
	inFolder(t, files)
	check(t, os.Symlink(".", "here"))
	check(t, os.Symlink("new.csv", "dangling"))
	check(t, os.Link("old.csv", "hard.csv"))
	files["hard.csv"] = "kept"
	for _, flag := range outputFlags[1:] {
		for _, pair := range [][2]string{{"-", "-"}, {"new.csv", "here/new.csv"}, {"new.csv", "dangling"}, {"old.csv", "hard.csv"}, {"-", "old.csv"}, {"old.csv", "-"}} {
			host := Host{Stdout: opened(t, "old.csv", os.O_WRONLY|os.O_APPEND)}
			joinLine(t, host, "l.csv r.csv -o "+pair[0]+" "+flag+" "+pair[1]).want(t, exitUsage, "two outputs")
			wantFolder(t, files)
		}
	}
	joinLine(t, Host{}, "l.csv r.csv -o new.csv --report - --save-recipe -").want(t, exitUsage, "two outputs")
	joinLine(t, Host{}, "l.csv r.csv -o "+os.DevNull+" --report "+os.DevNull).want(t, exitDone, "")
	check(t, os.Mkdir("parts", 0o700))
	joinLine(t, Host{}, "l.csv r.csv --format hadoop -o parts --report parts/report.json").want(t, exitUsage, "inside the result's folder")
}

func TestReportAloneOnStandardOutput(t *testing.T) {
	inFolder(t, map[string]string{"l.csv": orders, "r.csv": people})
	got := joinLine(t, Host{}, "l.csv r.csv -o out.csv --report -")
	if !json.Valid([]byte(got.stdout)) || contentOf(t, "out.csv") != joined {
		t.Errorf("got %+v", got)
	}
}

func TestAReplacedOutputKeepsItsMode(t *testing.T) {
	inFolder(t, map[string]string{"l.csv": orders, "r.csv": people, "out.csv": "old"})
	for _, mode := range []fs.FileMode{0o600, 0o666, 0o775} {
		check(t, os.Chmod("out.csv", mode))
		joinLine(t, Host{}, "l.csv r.csv -o out.csv").want(t, exitDone, "")
		info, err := os.Stat("out.csv")
		check(t, err)
		if info.Mode() != mode {
			t.Errorf("%v became %v", mode, info.Mode())
		}
	}
}

func TestAReadOnlyOutputIsNotReplaced(t *testing.T) {
	files := map[string]string{"l.csv": orders, "r.csv": people, "old.csv": "kept"}
	inFolder(t, files)
	check(t, os.Chmod("old.csv", 0o444))
	for _, flag := range outputFlags {
		joinLine(t, Host{}, "l.csv r.csv "+flag+" old.csv").want(t, exitFailed, "old.csv: it is read-only")
		wantFolder(t, files)
	}
}

func TestRedirectedInputIsNotOverwritten(t *testing.T) {
	files := map[string]string{"l.csv": orders, "r.csv": people}
	inFolder(t, files)
	joinLine(t, Host{Stdin: opened(t, "l.csv", os.O_RDONLY)}, "- r.csv -o l.csv").want(t, exitUsage, "never overwrites")
	wantFolder(t, files)
}
