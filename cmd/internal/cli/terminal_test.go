package cli

import (
	"strings"
	"testing"
)

func TestUserTextCannotSteerTheTerminal(t *testing.T) {
	const name, shown = "é\x1b[2J\r\u009b\u202e\a", "é<U+001B>[2J<U+000D><U+009B><U+202E><U+0007>"
	inFolder(t, map[string]string{name: orders + "3\n", "r.csv": people, "named.csv": "ref,\"" + name + "\"\n001,Ann\n003,Cy\n"})
	for _, args := range [][]string{
		{"join", name, "r.csv", "--on", "id"},
		{"join", "named.csv", "r.csv", "--on", "ref=id"},
		{"join", "gone" + name, "r.csv"},
		{"join", "r.csv", "r.csv", "--on", "id", "-o", name + "/out.csv"},
		{"spark", "r.csv", "r.csv", "--recipe", name},
		{"join", "--" + name},
	} {
		got := invoke(t.Context(), Host{}, args...).stderr
		if !strings.Contains(got, shown) || strings.ContainsAny(got, "\x1b\r\u009b\u202e\a") {
			t.Errorf("%q printed %q", args, got)
		}
	}
	got := invoke(t.Context(), Host{}, "join", "a\nb\x9b", "r.csv").stderr
	if !strings.HasPrefix(got, "mrjoin: a<U+000A>b\ufffd: ") {
		t.Errorf("a line end and a raw byte came out as %q", got)
	}
}
