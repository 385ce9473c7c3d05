//go:build cluster

package cluster

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func (c sparkCase) args(command string) []string {
	words := strings.Fields(c.flags)
	switch {
	case c.tables == "":
		words = append([]string{command, "left", "right"}, words...)
	case command == "spark":
		words[0] = command
	}
	return append(words, c.more...)
}

func (c sparkCase) prepare(t *testing.T, dir string) {
	t.Helper()
	c.sample.write(t, dir)
	mrjoin(t, dir, append(c.args("spark"), "-o", "job.py")...)
	c.real.write(t, dir)
}

// paths lists the job's arguments, for testdata/run_jobs.py.
func (c sparkCase) paths() string {
	if c.tables != "" {
		return c.tables + " out"
	}
	paths, flags := []string{"left", "right"}, strings.Fields(c.flags)
	for i, word := range flags {
		if word == "then" {
			paths = append(paths, flags[i+1])
		}
	}
	return strings.Join(append(paths, "out"), " ")
}

// outcome is what testdata/run_jobs.py notes about a job.
type outcome struct {
	Failure, Said, Plan string
	Seconds             float64
	Remote              bool
}

func (c sparkCase) check(t *testing.T, dir string) {
	var got outcome
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "outcome.json"))), &got); err != nil {
		t.Fatal(err)
	}
	t.Logf("in %.1f s, the job said:\n%s", got.Seconds, got.Said)
	if got.Remote != c.connects {
		t.Errorf("it ran through Spark Connect: %t", got.Remote)
	}
	parts := readFolder(dir, "out/part-*")
	if c.stop != "" {
		if _, err := os.Stat(filepath.Join(dir, "out")); err == nil || !strings.HasPrefix(got.Failure, "mrjoin: ") || !strings.Contains(got.Failure, c.stop) {
			t.Fatalf("the job wrote %d parts and said %q, want no folder and %q", len(parts), got.Failure, c.stop)
		}
		return
	}
	if got.Failure != "" {
		t.Fatal(got.Failure)
	}
	if !strings.Contains(got.Said, c.says) {
		t.Errorf("it did not say %q", c.says)
	}
	rows, want := c.sameResult(t, dir, parts)
	steps := strings.Split(c.flags, " then ")
	if strings.Contains(steps[len(steps)-1], "--sort") && !slices.Equal(rows, want) {
		t.Errorf("the rows are in another order than mrjoin's:\n%.1000s\n%.1000s", strings.Join(rows, " "), strings.Join(want, " "))
	}
	if c.join == "" || c.connects {
		return
	}
	for _, join := range []string{broadcast, shuffled} {
		if strings.Contains(got.Plan, join) != (join == c.join) {
			t.Errorf("want only a %s in the plan:\n%s", c.join, got.Plan)
		}
	}
	// --match first and last shuffle the right table to rank its rows.
	if shuffles := strings.Contains(got.Plan, "hashpartitioning"); !strings.Contains(c.flags, "--match ") && shuffles != (c.join == shuffled) {
		t.Errorf("a %s has shuffle=%t:\n%s", c.join, shuffles, got.Plan)
	}
}

// sameResult compares the job's parts with what mrjoin writes, and returns the rows of both.
func (c sparkCase) sameResult(t *testing.T, dir string, parts files) (got, want []string) {
	t.Helper()
	switch {
	case strings.Contains(c.flags, "--format jsonl"):
		for _, name := range slices.Sorted(maps.Keys(parts)) {
			got = append(got, parseObjects(t, parts[name])...)
		}
		want = parseObjects(t, mrjoin(t, dir, c.args("join")...))
	case strings.Contains(c.flags, "--format parquet"):
		mrjoin(t, dir, append(c.args("join"), "-o", "want.parquet")...)
		got, want = parquetRows(t, dir, "out"), parquetRows(t, dir, "want.parquet")
	default:
		return sameTable(t, parts, mrjoin(t, dir, c.args("join")...), !c.headerless)
	}
	sameRows(t, got, want)
	return got, want
}

var (
	only       = flag.String("jobs", "", "run only the jobs whose names match this `regexp`")
	allConnect = flag.Bool("connect", false, "run all jobs through Spark Connect")
	allLocked  = flag.Bool("locked", false, "run all jobs on a Spark that refuses caching and settings; those that need a setting then stop")
)

func allCases(t *testing.T) []sparkCase {
	parquet := parquetFiles(t)
	cases := slices.Concat(joinCases(), readingCases(), stepCases(), treeCases(), ruleCases(), conditionCases(), kindCases(), currencyCases(),
		passCases(), overlapCases(), pairingCases(parquet),
		notationCases(parquet), formatCases(parquet), folderCases(parquet), formulaCases(parquet), unpivotCases(parquet), stoppingCases(),
		hostCases(parquet))
	return slices.DeleteFunc(cases, func(c sparkCase) bool { return !regexp.MustCompile(*only).MatchString(c.name) })
}

// freePort lets several runs share a machine.
func freePort() string {
	listener := must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	defer listener.Close()
	return strconv.Itoa(int(netip.MustParseAddrPort(listener.Addr().String()).Port()))
}

// The jobs run in one application, as starting one takes longer than a job.
func TestSparkJobs(t *testing.T) {
	t.Parallel()
	spark, root, cases := findSpark(t), t.TempDir(), allCases(t)
	var dirs []string
	for i, c := range cases {
		dirs = append(dirs, filepath.Join(root, strconv.Itoa(i)))
		if cases[i].connects = c.connects || *allConnect; cases[i].connects {
			dirs[i] += "-connect"
		}
		c.prepare(t, dirs[i])
		if *allLocked && c.host == (host{}) {
			c.host = locked
		}
		files{"arguments": c.paths(), "host.json": string(must(json.Marshal(c.host)))}.write(t, dirs[i])
	}
	if err := spark.submit(t, root, append([]string{
		"--conf", "spark.plugins=org.apache.spark.sql.connect.SparkConnectPlugin",
		"--conf", "spark.connect.grpc.binding.address=127.0.0.1", "--conf", "spark.connect.grpc.binding.port=" + freePort(),
		must(filepath.Abs("testdata/run_jobs.py"))}, dirs...)...); err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		t.Run(c.name, func(t *testing.T) { c.check(t, dirs[i]) })
	}
}

func TestSparkSubmitWritesAFolderThatMrjoinReads(t *testing.T) {
	t.Parallel()
	spark, dir, g := findSpark(t), t.TempDir(), newGenerator(3)
	c := sparkCase{flags: "--on id --how full --reducers 3", sample: g.pair(5, g.textKey, g.textKey), real: g.pair(1000, g.textKey, g.textKey)}
	c.prepare(t, dir)
	if err := spark.submit(t, dir, "--conf", "spark.sql.adaptive.enabled=false", "job.py", "left", "right", "out"); err != nil {
		t.Fatal(err)
	}
	want, parts := mrjoin(t, dir, c.args("join")...), readFolder(dir, "out/part-*.csv")
	if len(parts) != 3 {
		t.Errorf("3 reducers wrote %d parts", len(parts))
	}
	sameTable(t, parts, want, true)

	files{"nothing": "id\n"}.write(t, dir)
	readBack := mrjoin(t, dir, "join", "out", "nothing", "--on", "id", "--how", "anti")
	sameTable(t, files{"the folder": readBack}, want, true)
}

func TestFollowingTheAdviceOnSimilarKeysWorks(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	files{"left": "town,payee\nKiel,Borealis Shiping GmbH\nLeeds,ACME TRADING LTD\nYork,Cedar Joinery\nEly,Zyx\n",
		"right": "town,firm,account\nKiel,Borealis Shipping GmbH,A1\nLeeds,Acme Trading Limited,A2\nYork,Cedar Joinery,A3\n"}.write(t, dir)
	similar := sparkCase{flags: "--on town --similar payee=firm --select left.*,right.account"}
	_, refusal := execute(t, dir, nil, mrjoinProgram(), similar.args("spark")...)
	advice := regexp.MustCompile(`mrjoin join with (.*), and then here (.*) in place of --similar`).FindStringSubmatch(fmt.Sprint(refusal))
	if advice == nil {
		t.Fatalf("no advice in %v", refusal)
	}
	want := mrjoin(t, dir, slices.Concat(similar.args("join"), strings.Fields(advice[1]+" --keep town,payee,account"))...)
	if !strings.Contains(want, "Shiping GmbH,A1") {
		t.Fatalf("mrjoin took no similar key:\n%s", want)
	}
	sparkCase{flags: strings.Replace(similar.flags, "--similar payee=firm", advice[2], 1)}.prepare(t, dir)
	if err := findSpark(t).submit(t, dir, "--master", "local[2]", "job.py", "left", "right", "out"); err != nil {
		t.Fatal(err)
	}
	sameTable(t, readFolder(dir, "out/part-*.csv"), want, true)
}
