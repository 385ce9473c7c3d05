//go:build cluster

package cluster

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A job has only the sections for its options, so each must bring along all that it names.
func TestEachOptionAloneGivesAWellTypedJob(t *testing.T) {
	t.Parallel()
	spark, dir := findSpark(t), t.TempDir()
	files{"objects": `{"id":1,"qty":2}`, "parquet": parquetFiles(t)["early"],
		"left": "id,a\n1,2\n", "right": "id,b\n1,3\n", "pairs": "left.id,right.id,verdict\n1,1,no\n"}.write(t, dir)
	args := []string{"--strict", "--follow-imports=silent", "--ignore-missing-imports", "--cache-dir=" + t.TempDir()}
	add := func(left, right, flags string) {
		job := fmt.Sprintf("job%d.py", len(args))
		mrjoin(t, dir, slices.Concat([]string{"spark", left, right, "--on", "id", "-o", job}, strings.Fields(flags))...)
		args = append(args, job)
	}
	for _, flags := range []string{
		"", "--how semi --strategy map", "--reducers 2", "--match first", "--match once", "--match-blank", "--expect 1:1", "--allow-large",
		"--keys exact", "--keys ignore-case", "--keys collapse-space", "--keys number", "--keys date", "--keys amount", "--keys instant",
		"--keys ignore-accents", "--keys ignore-punctuation", "--keys digits", "--keys last:2", "--blank-keys NA", "--pairs pairs",
		"--left-where a=1", "--where a~1", "--where a>1", "--where a>2025-01-01", "--left-combine c=id,a --on c=b", "--status found", "--how compare",
		"--group-by a", "--total distinct:a", "--total sum:a", "--sort a", "--total count --keep count", "then right --on id",
		"--nearest a=b", "--nearest a=b --match once", "--between a=b,b", "--between a=b,b --expect m:1", "--between a=b,b --match last",
		"or --on a=b", "or --nearest a=b --match once", "or --overlaps a,a=b,b --match first", "--overlaps a,a=b,b --expect 1:1",
		"--how compare --tolerance 1",
		"--no-quotes", "--encoding shift_jis", "--bad-rows skip", "--format jsonl", "--format parquet",
		"--add c=a*2", "--add c=a*2 --between a=b,b", "--add c=a*2 --format jsonl", "--add c=a*2 --where c>1 --total max:c --format parquet",
		"--unpivot-except id", "--unpivot-except id --total sum:value --format jsonl",
		"--where a=1 --blank-keys NA", "--group-by a --blank-keys NA", "--how compare --rule id=amount,ignore-punctuation",
	} {
		add("left", "right", flags)
	}
	for _, table := range []string{"objects", "parquet"} {
		for _, flags := range []string{"", "--how compare", "--total sum:id", "--group-by id", "--where id=1", "--format jsonl --null 0",
			"--format parquet", "--format parquet --nearest qty --match once --group-by id --keep id", "--format parquet --unpivot-except id --add c=value"} {
			add(table, table, flags)
		}
		add(table, "right", "")
	}
	if err := spark.run(t, dir, "mypy", args...); err != nil {
		t.Error(err)
	}
	spark.python(t, dir, "-c", olderPython)
}

// olderPython fails unless Python 3.8, as older Sparks have it, can parse each job and is then told what the job needs.
const olderPython = `
import ast, pathlib, sys
jobs = [path.read_text() for path in pathlib.Path().glob("job*.py")]
for job in jobs:
    ast.parse(job, feature_version=(3, 8))
    assert "needs Spark 4" in job.splitlines()[0]
sys.version_info = (3, 8)
try:
    exec(jobs[0], {"__name__": "__main__"})
except SystemExit as stop:
    assert stop.code.startswith("mrjoin: this job needs Spark 4 and Python 3.10"), stop
`
