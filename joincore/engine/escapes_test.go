package engine_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
)

func TestDumpsOfDatabases(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"MySQL":      {"k,v\n1,\"a \\\"b\\\" \\\\\"\n2,\\N\n3,\"x\\\ny\"\n4,\"\\\\N\"\n", "k,v\n1,\"a \"\"b\"\" \\\"\n2,\n3,\"x\ny\"\n4,\\N\n"},
		"PostgreSQL": {"k\tv\n1\ta\\tb\\nc\n2\t\\N\n\\.\n", "k,v\n1,\"a\tb\nc\"\n2,\n"},
		"Hive":       {"k\x01v\n1\x01a\\\x01b,c\n\\N\x01\\N\n", "k,v\n1,\"a\x01b,c\"\n,\n"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.gives(r.through(r.table("dump", c.text), "left-escape:backslash"), spec.CSV, c.want, "")
		})
	}
}

func TestEscapedLineBreaksSurviveAnySplits(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 3))
	pieces := []string{"a", ",", "\n", `\`, `"`, "é", "\n7,"}
	escaper := strings.NewReplacer(",", `\,`, "\n", "\\\n", `\`, `\\`, `"`, `\"`)
	dump, want := "k,v\n", []byte("k,v\n")
	for n := range 2000 {
		cell := "x"
		for range random.IntN(6) {
			cell += pieces[random.IntN(len(pieces))]
		}
		quote := []string{"", `"`}[random.IntN(2)]
		dump += strconv.Itoa(n) + "," + quote + escaper.Replace(cell) + quote + "\n"
		want = append(scan.AppendCell(append(want, strconv.Itoa(n)+","...), []byte(cell), ','), '\n')
	}
	for _, size := range []string{"257", "1000", "100000"} {
		r := newRig(t)
		r.isolate(128)
		r.gives(r.through(r.table("dump", dump), "left-escape:backslash split-size:"+size), spec.CSV, string(want), "")
	}
}
