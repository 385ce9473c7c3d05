package cli

import (
	"archive/zip"
	"cmp"
	"io"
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
		"--escape backslash":              `the option "left-escape"`,
		"--format json":                   "cannot write the format json",
	} {
		invoke(t.Context(), Host{}, strings.Fields("spark l.csv r.csv --on id "+flags)...).want(t, exitUsage, words)
	}
}

func TestSparkRefusesFilesByWhatTheyAre(t *testing.T) {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	inside, err := archive.Create("l.csv")
	if err == nil {
		_, err = io.WriteString(inside, orders)
	}
	if err := cmp.Or(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	inFolder(t, map[string]string{"r.csv": people, "l.zip": packed.String(), "array.json": `[{"id":1}]`, "outer.json": `{"rows":[{"id":1}]}`,
		"twins.jsonl": `{"id":1,"a.b":2,"a":{"b":3}}`, "wide.jsonl": "\xff\xfe{\x00\"\x00i\x00d\x00\"\x00:\x001\x00}\x00",
		"turned/1.csv": "id,a\n1,x\n", "turned/2.csv": "a,id\nx,1\n", "grown/1.csv": "id,a\n1,x\n", "grown/2.csv": "id,a,b\n1,x,y\n",
		"mixed/1.csv": "id,a\n1,x\n", "mixed/2.jsonl": `{"id":1,"a":2}`,
		"arrays.jsonl": "[\"id\"]\n[1]\n", "frame.json": `{"id":{"0":1,"1":2},"a":{"0":3,"1":4}}`,
		"total.csv": "id,a\nx,1\ny,2\nTotal,3\n", "print.csv": "id,a\n1,1\n2,2\n\nSource: the tills\n"})
	for table, words := range map[string]string{
		"l.zip": "cannot read a zip file", "array.json": "cannot read a JSON array", "outer.json": "cannot read a JSON array",
		"twins.jsonl": `several are named "a.b"`, "wide.jsonl": "JSON in the encoding utf-16le",
		"turned": "cannot stack text files by column name", "grown": "cannot stack text files by column name", "mixed": "in its format",
		"arrays.jsonl": "cannot read JSON with", "frame.json": "cannot read JSON with",
		"total.csv": "cannot leave out total rows", "print.csv": "small print below this table",
	} {
		invoke(t.Context(), Host{}, "spark", table, "r.csv", "--on", "id").want(t, exitUsage, words)
	}
}
