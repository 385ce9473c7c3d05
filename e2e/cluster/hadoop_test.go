//go:build cluster

package cluster

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// hadoopJob runs a compiled class of testdata, which writes the folder "hadoop".
type hadoopJob func(t *testing.T, dir, class, setting string)

func compileHadoopJobs(t *testing.T) hadoopJob {
	spark, classes := findSpark(t), t.TempDir()
	classPath := classes + string(os.PathListSeparator) + filepath.Join(spark.Home, "jars", "*")
	if err := spark.run(t, "testdata", "javac", "-proc:none", "-cp", classPath, "-d", classes, "ReduceSideJoin.java", "MapSideJoin.java"); err != nil {
		t.Fatal(err)
	}
	return func(t *testing.T, dir, class, setting string) {
		t.Helper()
		if err := spark.run(t, dir, "java", "-XX:TieredStopAtLevel=1", "-cp", classPath, class, "left", "right", "hadoop", setting); err != nil {
			t.Fatal(err)
		}
	}
}

// company has bytes on both sides of 0x80, prefixes, and names whose hashes collide.
func (g generator) company() string {
	return g.pick("jd", "Aa", "BB", "é", "北京", "😀", "ｚ", "Z") + g.pick("", strconv.Itoa(g.IntN(150)), strconv.Itoa(g.IntN(150)), strconv.Itoa(g.IntN(150)))
}

func lines(count int, line func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

// sortWithinKeys leaves the keys where they are. Hadoop promises no order among a key's values.
func sortWithinKeys(part string) string {
	rows := slices.Collect(strings.Lines(part))
	for start, end := 0, 0; start < len(rows); start = end {
		key, _, _ := strings.Cut(rows[start], "\t")
		for end++; end < len(rows) && strings.HasPrefix(rows[end], key+"\t"); {
			end++
		}
		slices.Sort(rows[start:end])
	}
	return strings.Join(rows, "")
}

func sameFolders(t *testing.T, dir string, parts int, tidy func(string) string) {
	t.Helper()
	got, want := readFolder(dir, "mrjoin/*"), readFolder(dir, "hadoop/[^.]*")
	names := slices.Sorted(maps.Keys(want))
	if gotNames := slices.Sorted(maps.Keys(got)); !slices.Equal(gotNames, names) || len(names) != parts+1 {
		t.Fatalf("mrjoin wrote %q and Hadoop %q, want %d parts and _SUCCESS", gotNames, names, parts)
	}
	for _, name := range names {
		if tidy(got[name]) != tidy(want[name]) {
			t.Errorf("%s differs: mrjoin has %d bytes, %.100q; Hadoop has %d, %.100q", name, len(got[name]), got[name], len(want[name]), want[name])
		}
	}
}

func TestHadoopWritesTheSameParts(t *testing.T) {
	t.Parallel()
	hadoop, g := compileHadoopJobs(t), newGenerator(4)
	for _, c := range []struct{ rows, reducers int }{{2000, 1}, {2000, 7}, {3, 5}} {
		t.Run(fmt.Sprintf("reduce-side with %d rows and R=%d", c.rows, c.reducers), func(t *testing.T) {
			dir, reducers := t.TempDir(), strconv.Itoa(c.reducers)
			files{
				"left":  lines(c.rows, func(i int) string { return fmt.Sprint(g.company(), ",employee", i) }),
				"right": lines(c.rows/2, func(i int) string { return fmt.Sprint(g.company(), ",", 1000+i) }),
			}.write(t, dir)
			hadoop(t, dir, "ReduceSideJoin", reducers)
			mrjoin(t, dir, "join", "left", "right", "--no-header", "--on", "1", "--strategy", "reduce", "--reducers", reducers, "--format", "hadoop", "-o", "mrjoin")
			sameFolders(t, dir, c.reducers, sortWithinKeys)
		})
	}
	// Rows of 16 bytes start on the edges of 8,000-byte splits, and straddle those of 8,005.
	for _, c := range []struct{ splitSize, mappers int }{{1 << 20, 1}, {8000, 4}, {8005, 4}} {
		t.Run(fmt.Sprintf("map-side with splits of %d bytes", c.splitSize), func(t *testing.T) {
			dir, size := t.TempDir(), strconv.Itoa(c.splitSize)
			files{
				"left":  lines(2000, func(i int) string { return fmt.Sprintf("公司 %04d\t%03d", i, g.IntN(300)) }),
				"right": lines(400, func(i int) string { return fmt.Sprintf("%03d\tstreet %d", g.IntN(300), i) }),
			}.write(t, dir)
			hadoop(t, dir, "MapSideJoin", size)
			mrjoin(t, dir, "join", "left", "right", "--no-header", "--on", "2=1", "--how", "inner", "--match", "last", "--strategy", "map",
				"--select", "left.1,right.2", "--split-size", size, "--format", "hadoop", "-o", "mrjoin")
			sameFolders(t, dir, c.mappers, func(part string) string { return part })
		})
	}
}
