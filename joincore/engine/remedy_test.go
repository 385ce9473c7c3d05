package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/xlsx"
	"mrjoin/joincore/spark"
	"mrjoin/joincore/spec"
)

// remedyCase is a join that is offered a remedy.
type remedyCase struct {
	// label is the remedy's, as far as the source spells it out.
	label, choices, left, right string
	// third is the table of a second step, if choices have one.
	third string
	// folder has the names and texts of files that stand in for the right table.
	folder []string
	// value fills an open remedy.
	value string
	// reading says that the right table is misread, which could be the left one as well.
	reading, spark bool
	// saved says that the choices are a recipe's, made for other files.
	saved bool
	// first says that the left table must be the job's first.
	first bool
	// sameName says that both tables are one file.
	sameName bool
}

func remedyCases(t *testing.T) []remedyCase {
	const plain = "k,v\n1,a\n2,b\n"
	const periods = "k,from,to\n1,2025-01-01,2025-01-31\n1,2025-02-01,2025-02-28\n"
	const intoBook = "on:k format:xlsx into-workbook:true "
	book := ownBook(t, nil, "k,v", "1,a", "2,b")
	large := lines("k,w", 12_000, func(i int) string { return fmt.Sprint(i, ",", strings.Repeat("w", 80)) })
	const crowd = "nearest-place:k,v match:once memory:1MB"
	spots := lines("k,v", 330, func(i int) string { return fmt.Sprint(i%30, ",", i/30) })
	repeats := "k\n" + strings.Repeat("x\n", 1001)
	people := lines("id,code", 20, func(i int) string { return fmt.Sprintf("P%d,C%d", i, i) })
	exported := func(month string) string {
		return lines("k,v,made", 12, func(i int) string { return fmt.Sprint(i, ",a,", month) })
	}
	return slices.Concat(jsonRemedyCases(), reshapeRemedyCases(), folderRemedyCases(t), []remedyCase{
		{label: "Use the reduce-side join", choices: "on:k how:full strategy:map", left: plain, right: plain},
		{label: "Use the reduce-side join", choices: "on:k order:key strategy:map", left: plain, right: plain},
		{label: "Use the reduce-side join", choices: "on:k strategy:map memory:1MB", left: plain, right: large},
		{label: "Raise the memory budget", choices: "on:k strategy:map memory:1MB", left: plain, right: large, value: "64MB"},
		{label: "Use the map-side join", choices: "on:k format:hadoop order:input", left: plain, right: plain},
		{label: "Choose the columns", choices: "on:k format:xlsx", left: plain, right: "k,w\n1," + strings.Repeat("w", 40_000) + "\n", value: "left.*"},
		{label: "Join with all columns", choices: "on:k select:right.gone", left: plain, right: plain},
		{label: "Leave the report out", choices: "on:k format:csv with-report:true", left: plain, right: plain},
		{label: "Leave the report out", choices: "on:k with-report:true into-workbook:true", left: plain, right: plain},
		{label: "Save just the rows", choices: "on:k format:csv into-workbook:true", left: plain, right: plain},
		{label: "Save just the rows", choices: "on:k format:xlsx into-workbook:true", left: plain, right: plain},

		{label: "Save just the rows", choices: intoBook + "sort:k", left: book, right: "k,w\n1,a\n", first: true},
		{label: "Keep just the rows of the first table", choices: intoBook + "how:inner", left: book, right: "k,w\n1,a\n", first: true},
		{label: "Keep just the rows of the first table", choices: intoBook + "how:anti", left: book, right: "k,w\n1,a\n", first: true},
		{label: "Keep just the rows of the first table", choices: intoBook + "how:full", left: book, right: "k,w\n3,a\n", first: true},
		{label: "Keep the input order", choices: intoBook + "order:key", left: book, right: "k,w\n1,a\n", first: true},
		{label: "Use the first match only", choices: intoBook + "how:left", left: book, right: "k,w\n1,a\n1,a\n", first: true},

		{label: "Name the separator", choices: "on:k", left: plain, right: "k~w\n1~a\n", value: "~", reading: true},
		{label: "Name the lines to skip", choices: "on:k", left: plain, right: "Staff\nk\nAnn\n", value: "1", reading: true},
		{label: "Name the encoding", choices: "on:k", left: plain, right: "k,w\n1,caf\xe9\n", value: "windows-1252", reading: true},
		{label: "It is UTF-8", choices: "on:k right-encoding:windows-1252", left: plain, right: "k,w\n1,café\n", saved: true},
		{label: "It is ", choices: "on:k right-encoding:windows-1252", left: plain, right: "k,w\n1,café\n", saved: true},
		{label: "Read the first row as data", choices: "on:1", left: plain, right: "1,2025-01-31\n2,2025-02-28\n", reading: true},
		{label: "Read its quotes as text", choices: "on:k", left: plain, right: "k,w\n1,\"a\n2,b\n", reading: true},
		{label: "Read its quotes as text", choices: "on:k", left: plain, right: "k\tw\n1\t\"a\n2\tb\"\n", reading: true},
		{label: "Set such rows aside and join", choices: "on:k", left: plain, right: plain + "3,c,d\n4,e\n", reading: true},
		{label: "Start at line ", choices: "on:1", left: plain, right: "Staff,,\n" + wordy, reading: true},
		{label: "Start at line ", choices: "on:1", left: plain, right: "who,age\nAnn,7\nBo,9\n\n" + numbered, reading: true},
		{label: "Skip no lines", choices: "on:1", left: plain, right: "Sales,,\n" + numbered, reading: true},
		{label: "Skip it, and read the rest as data", choices: "on:1", left: plain, right: "K|32000\n1|a|b\n2|c|d\n3|e|f\n", reading: true},
		{label: "Read a header of ", choices: "on:k", left: plain, right: "k,w\n,kg\n1,5\n2,6\n", reading: true},
		{label: "Keep the total rows", choices: "on:k", left: plain, right: "k,w\n1,5\n2,6\nTotal,11\n", reading: true},
		{label: "Leave such rows out", choices: "on:k right-where:k!=7", left: plain, right: "k,w\n1,5\nTotal,9\n2,6\n", reading: true},
		{label: "Read the last lines too", choices: "on:k", left: plain, right: plain + "\nSource: the tills\n", reading: true},
		{label: "Skip ", choices: "on:k", left: plain, right: plain + "End of report\n\nSource: the tills\n", reading: true},
		{label: "Leave such rows out", choices: "on:k", left: plain, right: "k,no,w\n1,A,1\n1,B,2\n1,,3\n2,C,4\n2,D,5\n2,E,1\n2,,10\n", reading: true},
		{label: "Leave such rows out", choices: "on:k", left: plain, right: "k,w\n1,5\n2,6\n\nGross profit,7\n\nNet income,4\n", reading: true},
		{label: "Fill the labels down", choices: "on:k", left: plain, right: "area,k\nN,1\n,2\nS,3\n,4\n", reading: true},
		{label: "Fill nothing down", choices: "on:k right-fill-down:gone", left: plain, right: plain},
		{label: "Leave it out for this file", choices: "on:k right-fill-down:k", left: plain, right: `{"k":1}`},
		{label: "Choose another sheet", choices: "on:k right-sheet:Empty", left: plain, right: bookWithAnEmptySheet(t), value: "Full"},
		{label: "Read its backslash escapes", choices: "on:k", left: plain, right: "k,w\n1,\\N\n", reading: true},
		{label: "Read its backslash escapes", choices: "on:k", left: plain, right: "k,w\n1,a\n2,b\n3,c\\,d\n", reading: true},

		{label: "Choose the key", left: "a,b\nx,y\n", right: "c,d\nz,w\n", value: "a=c"},
		{label: "Choose the key", choices: "left-combine:kv=k,v", left: plain, right: "name\n1 a\n", value: "kv=name"},
		{label: "Choose the key", choices: "on:k right-combine:kv=k,v", left: "k\n1 a\n", right: plain, value: "k=kv"},
		{label: "Choose the key", left: "code,v\nab,1\ncd,2\n", right: "code,w\nAB,1\nCD,3\n", value: "v=w"},
		{label: "Join on ", left: people, right: people},
		{label: "Let blank match blank", choices: "on:k on:ref", left: "k,ref\n1,\n2,\n", right: "k,ref\n1,\n2,x\n"},
		{label: "Match without ", choices: "on:k on:ref rule:ref=number", left: "k,ref\n1,\n2,\n", right: "k,ref\n1,7\n2,8\n"},
		{label: "Join on those", choices: "on:id=code", left: people, right: people},
		{label: "Match them too", choices: "on:k", left: "k\nann\nbo\n", right: "k\nANN\nbo\n"},
		{label: "Match them too", choices: "on:k", left: "k\n03/02/2025\n04/02/2025\n", right: "k\n2025-02-03\n2025-02-04\n"},
		{label: "Use the first match only", choices: "on:k", left: plain, right: plain + "1,a\n"},
		{label: "Leave the copies out", choices: "on:k or on:v", left: plain, right: plain + "1,a\n"},
		{label: "Keep every match", choices: "on:k", left: plain, right: plain + "1,c\n"},
		{label: "Take the one in force on the date", choices: "on:k", left: "k,day\n1,2025-01-05\n", right: periods},
		{label: "Take the period that holds the date", choices: "on:k", left: "k,day\n1,2025-01-05\n", right: periods},
		{label: "Keep the right key columns too", choices: "on:k=code how:full", left: plain, right: "code\n1\n3\n"},
		{label: "Total before the join", choices: "on:dept total:sum:budget", left: budgets, right: postings},
		{label: "Use the first match only", choices: "on:k", left: repeats, right: repeats},
		{label: "Go on anyway", choices: "on:k", left: repeats, right: repeats},
		{label: "Join anyway", choices: "on:k expect:m:1", left: plain, right: plain + "1,c\n"},

		{label: "Count ", choices: "on:k sort:w", left: plain + "3,c\n", right: "k,w\n1,5\n2,6\n3,free\n"},
		{label: "Day first", choices: "on:k keys:date", left: "k\n2025-02-03\n", right: "k\n03/02/2025\n"},
		{label: "Month first", choices: "on:k sort:w", left: plain, right: "k,w\n1,03/02/2025\n"},
		{label: "The point is the decimal mark", choices: "on:k total:sum:w", left: plain, right: "k;w\n1;1,200\n"},
		{label: "The comma is the decimal mark", choices: "on:k right-where:w>1", left: plain, right: "k;w\n1;1,200\n"},
		{label: "The comma is the decimal mark", choices: "on:k sort:w", left: plain, right: "k;w\n1;1.200\n"},
		{label: "Let such columns stay", choices: "on:k unpivot-except:k", left: plain, right: "k,total\n1,5\n"},
		{label: "Leave such cells blank", choices: "on:k add:x=1/w", left: plain, right: "k,w\n1,5\n2,0\n"},
		{label: "Leave missing cells blank", choices: "on:k null:none total:sum:w", left: plain, right: "k,w\n1,5\n"},
		{label: "Leave missing cells blank", choices: "on:k null:0 then on:w", left: plain, right: "k,w\n1,5\n", third: "w,name\n0,House\n"},
		{label: "Count ", choices: "on:k where:k!=3 total:sum:w", left: plain + "3,c\n", right: "k,w\n1,5\n2, =n/a\n3,free\n"},

		{label: "Leave it out", choices: "on:k within:3", left: plain, right: plain},
		{label: "Leave it out", choices: "on:k exclude-high:true", left: plain, right: plain},
		{label: "Leave it out", choices: "on:k then alone keys:ignore-case sort:k", left: plain, right: plain},
		{label: "Pair the rows off", choices: "on:k how:compare match:first", left: plain, right: plain},
		{label: "Use the reduce-side join", choices: "on:k match:once strategy:map", left: plain, right: plain},
		{label: "Write CSV", choices: "nearest:k format:hadoop", left: plain, right: plain},
		{label: "Keep the input order", choices: "nearest:k order:key", left: plain, right: plain},
		{label: "Leave them out", choices: "on:k rule:k=number rule:v=ignore-case", left: plain, right: plain},
		{label: "Show all changes", choices: "on:k how:compare ignore:v changed:v", left: plain, right: plain},
		{label: "Count ", choices: "nearest:k", left: plain + "soon,c\n", right: plain},
		{label: "Count ", choices: "on:k", left: plain + "NULL,c\n", right: plain + "NULL,d\n"},
		{label: "Within ", choices: "nearest:k within:3km", left: plain, right: plain},
		{label: "Within ", choices: "nearest-place:k,k within:3", left: plain, right: plain},
		{label: "Keep all rows of both", choices: "on:k or on:v how:compare", left: plain, right: plain},
		{label: "Match each key in the text", choices: "contains:v=k", left: "k,v\n1,1 and 2\n", right: plain},
		{label: "Pair the rows off", choices: "adds-up:k", left: plain, right: plain},
		{label: "Put the latitudes first", choices: "nearest-place:Lat,Lng=x,y", left: "Lat,Lng\n1,2\n", right: "x,y\n2,1\n"},
		{label: "Pass over equal values", choices: "nearest:k", left: plain, right: plain, sameName: true},
		{label: "Limit the distance", choices: crowd, left: spots, right: spots, value: "1km"},
		{label: "Raise the memory budget", choices: crowd, left: spots, right: spots, value: "256MB"},
		{label: "Within ", choices: "nearest:k within:3d", left: plain, right: plain},
		{label: "Within ", choices: "nearest:k within:3", left: "k\n2025-02-03\n", right: "k\n2025-02-01\n"},
		{label: "Join anyway", choices: "between:k=from,to expect:m:1", left: plain, right: "from,to\n0,5\n1,9\n"},
		{label: "Leave the upper ends out", choices: "between:k=from,to", left: plain, right: "from,to\n0,1\n1,9\n"},
		{label: "Pair the rows off", choices: "on:k keys:amount", left: plain + "1,c\n", right: plain + "1.00,d\n"},
		{label: "Choose the key", choices: "how:compare", left: people, right: people, value: "id"},
		{label: "Overlook that in ", choices: "on:k how:compare", left: plain, right: "k,v\n1,A\n"},
		{label: "Compare just the day", choices: "on:k how:compare", left: exported("2025-05-01 10:00"), right: exported("2025-05-01 11:00")},
		{label: "Compare without ", choices: "on:k how:compare", left: exported("May"), right: exported("June")},
		{label: "Match that way", choices: "on:kg=from", left: "kg\n3\n7\n12\n", right: "from,to\n0,5\n5,10\n10,20\n"},
		{label: "Match them as codes", choices: "similar:k", left: "k\nls81ab\n", right: "k\nLS8 1AB\nM1 4PP\n"},
		{label: "Match similar keys", choices: "on:land on:firm", left: typedFirms, right: firms},

		{label: "Write CSV", choices: "on:k format:tsv", left: plain, right: plain, spark: true},
		{label: "Keep the total rows", choices: "on:k", left: plain, right: "k,w\n1,5\n2,6\nTotal,11\n", spark: true},
		{label: "Read the last lines too", choices: "on:k", left: plain, right: plain + "\nSource: the tills\n", spark: true},
		{label: "Write the rows in any order", choices: "on:k order:key", left: plain, right: plain, spark: true},
		{label: "Leave it out", choices: "on:k contains:v=v", left: plain, right: plain, spark: true},
	})
}

func bookWithAnEmptySheet(t *testing.T) string {
	var book strings.Builder
	w := xlsx.NewWriter(&book)
	for _, err := range []error{w.AddSheet("Empty", nil), w.AddSheet("Full", []string{"k"}), w.WriteRow([][]byte{[]byte("1")}), w.Close()} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return book.String()
}

func TestEveryRemedyWorks(t *testing.T) {
	for _, c := range remedyCases(t) {
		t.Run(c.label, func(t *testing.T) {
			r := newRig(t)
			if c.third != "" {
				r.takeRemedy(c, r.chain(c.choices, c.left, c.right, c.third))
				return
			}
			if c.folder != nil {
				job := r.chain(c.choices, c.left, "")
				job.Right = r.folder("t", c.folder...)
				r.takeRemedy(c, job)
				return
			}
			if c.sameName {
				job := r.chain(c.choices, c.left, c.right)
				job.Right = job.Left
				r.takeRemedy(c, job)
				return
			}
			if c.saved {
				job := r.chain(c.choices, c.left, c.right)
				job.Options.Right = job.Options.Right.ForOtherFiles()
				r.takeRemedy(c, job)
				return
			}
			r.takeRemedy(c, r.chain(c.choices, c.left, c.right))
			if c.reading {
				r.takeRemedy(c, r.chain(c.choices, c.right, c.left))
			}
			if c.reading {
				// A file's own reading must not stand in the way.
				r.takeRemedy(c, r.chain(c.choices+" right-file:right.csv:", c.left, c.right))
			}
			if !c.spark && !c.first {
				// The first step passes the left table on as it is.
				r.takeRemedy(c, r.chain("on:1 how:anti then "+c.choices, c.left, "none\n", c.right))
			}
		})
	}
}

func (r *rig) takeRemedy(c remedyCase, job engine.Job) {
	r.t.Helper()
	isWanted := func(remedy fault.Remedy) bool { return strings.HasPrefix(remedy.Label, c.label) }
	offered, err := r.offers(job, c.spark)
	at := slices.IndexFunc(offered, isWanted)
	if at < 0 {
		r.t.Fatalf("%q offers only %v: %v", job.Options.Args(), offered, err)
	}
	remedy := offered[at]
	if remedy.IsOpen() {
		if job.Options.Apply(remedy) == nil {
			r.t.Error("an open remedy was applied without a value")
		}
		remedy.Changes = []fault.Change{{Option: remedy.Changes[0].Option, Value: c.value}}
	}
	if err := job.Options.Apply(remedy); err != nil {
		r.t.Fatal(err)
	}
	offered, err = r.offers(job, c.spark)
	if err != nil || slices.ContainsFunc(offered, isWanted) {
		r.t.Errorf("after the remedy, %q offers %v: %v", job.Options.Args(), offered, err)
	}
}

// offers runs and exports a job, and lists the remedies of its fault, or of its warnings and hints. No text may name a flag.
func (r *rig) offers(job engine.Job, forSpark bool) (remedies []fault.Remedy, err error) {
	r.t.Helper()
	var texts []string
	if forSpark {
		_, err = spark.Job(must(r.Describe(r.t.Context(), job))(r.t))
	} else {
		remedies, texts, err = r.remarks(job)
	}
	if err != nil {
		remedies, texts = fault.From(err).Remedies, append(texts, err.Error())
	}
	for _, remedy := range remedies {
		texts = append(texts, remedy.Label)
	}
	if said := strings.Join(texts, "\n"); strings.Contains(said, "--") {
		r.t.Errorf("a caller of the library is told of a flag: %s", said)
	}
	return remedies, err
}

func (r *rig) remarks(job engine.Job) (remedies []fault.Remedy, texts []string, err error) {
	result, err := r.Run(r.t.Context(), job)
	if err != nil {
		return nil, nil, err
	}
	defer result.Close()
	told := &result.Report
	texts = slices.Concat(told.Notes, told.Warnings)
	for i := range told.Warnings {
		remedies = append(remedies, told.Remedies[i]...)
	}
	for _, step := range told.Steps {
		for _, miss := range step.NearMisses {
			remedies, texts = append(remedies, miss.Remedy), append(texts, miss.Sentence())
		}
		if step.NoMatch != nil && step.NoMatch.Remedy.Changes != nil {
			remedies = append(remedies, step.NoMatch.Remedy)
		}
	}
	if job.Options.Format == spec.XLSX {
		_, err = result.Export(r.t.Context(), spec.XLSX, nil)
	}
	return remedies, texts, err
}
