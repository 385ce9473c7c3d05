package cli

import (
	"os"
	"strings"
	"testing"
)

func TestSparkCommand(t *testing.T) {
	const left = "id;name\n1;Ann\n2;Bo\n"
	for _, c := range []struct {
		name, flags            string
		status                 int
		stdout, stderr, script string
	}{
		{name: "to a file", flags: "--on id --strategy map -o job.py", script: "F.broadcast(other)"},
		{name: "to standard output", flags: "--on id", stdout: `Table(["id", "name"], separator=";")`},
		{name: "says the key it chose", flags: "-o job.py", stderr: "obvious", script: `on=[Pair("id", "id")]`},
		{name: "refuses by name", flags: "--on id --order key -o job.py", status: exitUsage, stderr: "--order key"},
		{name: "unknown column", flags: "--on city -o job.py", status: exitFailed, stderr: "no column"},
		{name: "spares its inputs", flags: "--on id -o left.csv", status: exitUsage, stderr: "never overwrites"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for name, text := range map[string]string{"left.csv": left, "right.csv": "id,pay\n1,10\n2,20\n"} {
				if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			var stdout, stderr strings.Builder
			status := Run(t.Context(), strings.Fields("spark left.csv right.csv "+c.flags), Host{Stdout: &stdout, Stderr: &stderr})
			if status != c.status {
				t.Errorf("status %d, want %d", status, c.status)
			}
			script, _ := os.ReadFile("job.py")
			for _, text := range [][2]string{{stdout.String(), c.stdout}, {stderr.String(), c.stderr}, {string(script), c.script}} {
				if got, want := text[0], text[1]; !strings.Contains(got, want) || want == "" && got != "" {
					t.Errorf("got %q, want %q", got, want)
				}
			}
			if now, _ := os.ReadFile("left.csv"); string(now) != left {
				t.Errorf("the input now holds %q", now)
			}
		})
	}
}

func TestSparkRefusesByName(t *testing.T) {
	inChainFolder(t)
	for flags, words := range map[string]string{
		"--contains item=name":            "Run it without --contains",
		"--left-file l.csv:skip=0":        "Run it without --left-file",
		"then p.csv --contains item":      `"contains"`,
		"--between id=id,id --match once": "cannot pair rows off under the condition between",
		"--similar item=name":             "--on item=name --pairs pairs.csv in place of --similar",
	} {
		invoke(t.Context(), Host{}, strings.Fields("spark l.csv r.csv --on id "+flags)...).want(t, exitUsage, words)
	}
}
