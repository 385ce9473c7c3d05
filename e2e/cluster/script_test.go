//go:build cluster

package cluster

import (
	"fmt"
	"path/filepath"
	"testing"
)

// A job has only the sections for its options, so each must bring along all that it names.
func TestEachOptionAloneGivesAWellTypedJob(t *testing.T) {
	spark, dir := findSpark(t), t.TempDir()
	files{"left": "id,a\n1,2\n", "right": "id,b\n1,3\n", "pairs": "left.id,right.id,verdict\n1,1,no\n"}.write(t, dir)
	args := []string{"--strict", "--follow-imports=silent", "--ignore-missing-imports", "--cache-dir=" + t.TempDir()}
	for i, flags := range []string{
		"", "--how semi --strategy map", "--reducers 2", "--match first", "--match once", "--match-blank", "--expect 1:1", "--allow-large",
		"--keys exact", "--keys ignore-case", "--keys collapse-space", "--keys number", "--keys date", "--keys amount", "--keys instant",
		"--keys ignore-accents", "--keys ignore-punctuation", "--keys digits", "--keys last:2", "--blank-keys NA", "--pairs pairs",
		"--left-where a=1", "--where a~1", "--where a>1", "--where a>2025-01-01", "--left-combine c=id,a --on c=b", "--status found", "--how compare",
		"--group-by a", "--total distinct:a", "--total sum:a", "--sort a", "--total count --keep count", "then right --on id",
		"--nearest a=b", "--nearest a=b --match once", "--between a=b,b", "--between a=b,b --expect m:1", "--between a=b,b --match last",
		"--no-quotes", "--encoding shift_jis", "--bad-rows skip",
	} {
		job := fmt.Sprintf("job%d.py", i)
		mrjoin(t, dir, append(sparkCase{flags: "--on id " + flags}.args("spark"), "-o", job)...)
		args = append(args, filepath.Join(dir, job))
	}
	if said, err := execute(t, dir, nil, spark.Program("mypy"), args...); err != nil {
		t.Errorf("%v%s", err, said)
	}
}
