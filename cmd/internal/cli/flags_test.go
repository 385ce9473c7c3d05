package cli

import (
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"mrjoin/joincore/spec"
)

func parseOptions(t *testing.T, args ...string) spec.Options {
	t.Helper()
	command := &cobra.Command{}
	flags := addOptionFlags(command)
	if err := command.ParseFlags(args); err != nil {
		t.Fatal(err)
	}
	options, err := flags.options(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return options
}

func TestOptionsSurviveTheirCommandLine(t *testing.T) {
	saved := parseOptions(t, "--recipe", "../../../joincore/spec/testdata/recipe-v1.json", "--left-encoding", "gbk", "--right-encoding", "gbk")
	saved.Known = nil
	all := []spec.Options{{}, saved, {Null: new(""), SplitSize: 1, Memory: 1<<30 + 1}}
	for _, name := range []string{"a b", "a=b", `a\`, `a\=b`, `\\`, "=", "--how", "it's", `"$HOME" * ~ #`, "a,b", "a, left.b", `a\,right.b`, "two\nlines", "北京"} {
		all = append(all, spec.Options{On: []spec.KeyPair{{Left: name, Right: name}, {Left: name, Right: "x"}, {Left: "x", Right: name}},
			Select: []string{"left." + name, "right." + name}, Null: &name, Left: spec.Reading{Sheet: name}})
	}
	for _, want := range all {
		if got := parseOptions(t, append([]string{"l", "r"}, want.Args()...)...); !reflect.DeepEqual(got, want) {
			t.Errorf("%q came back as %q", want.Args(), got.Args())
		}
		line := want.CommandLine("my orders.csv", "-r.csv", "it's.csv")
		printed, err := exec.CommandContext(t.Context(), "sh", "-c", `mrjoin() { printf '%s\0' "$@"; }; `+line).Output()
		words := slices.Concat([]string{"join", "my orders.csv", "./-r.csv"}, want.Args(), []string{"-o", "it's.csv", ""})
		if i := slices.Index(words, "--null"); i >= 0 && words[i+1] == "" {
			words = slices.Replace(words, i, i+2, "--null=")
		}
		if got := strings.Split(string(printed), "\x00"); err != nil || !slices.Equal(got, words) {
			t.Errorf("a shell reads %s as %q, %v", line, got, err)
		}
	}
}

func TestAFlagForOneSideBeatsThatForBoth(t *testing.T) {
	if got := parseOptions(t, "l", "r", "--left-sep", ";", "--sep", "|"); got.Left.Separator != ";" || got.Right.Separator != "|" {
		t.Errorf("got %q", got.Args())
	}
}
