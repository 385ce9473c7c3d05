package classroom

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// changes are small ones, each for every place that its pattern finds.
var changes = map[string][]string{
	`\[cell for .*\]|\[\w+ for \w+, n in values\]`: {"list(set($0))", "$0[:1]", "$0[:2]", "$0[:3]", "$0[1:]", "sorted($0)", "sorted($0)[:4]", "$0 * 2"},
	`in (values|rows|names|pay)\b`:                 {"in set($1)", "in $1[:-1]", "in $1[:5]", "in reversed($1)"},
	`row\["\w+"\]`:                                 {"$0.lower()", "$0[:1]", "$0[:3]", "$0.split()[0]", "$0.title()", `$0.strip("0")`},
	`==`:                                           {"!=", ">=", "<="},
	` in cities`:                                   {" not in cities", ` in cities and id != "0"`, ` in "".join(cities)`},
	`"[ab]"`:                                       {`"a"`, `"b"`},
	`\b[01]\b`:                                     {"0", "1", "2"},
	`float\(`:                                      {"int(", "str("},
	`float\(row\["amount"\]\)`:                     {"abs($0)", "int($0)", "min($0, 999)", "($0 or 1)"},
	`sum\(`:                                        {"max(", "min(", "len("},
	` / `:                                          {" // ", " * "},
	`total / count`:                                {"round($0)", "round($0, 1)"},
	`None`:                                         {"0", `"None"`},
	`\bkey, name\b`:                                {"name, key", "key.lower(), name", "key, name.lower()"},
	`cities\[id\]`:                                 {"cities.pop(id)", "cities[id].title()"},
	`(?m)^( +)((emit|write)\(.*|.* = .*)$`:         {"${1}pass", "$0\n$0"},
	`(?m)^( +)write\(.*$`:                          {"$0\n${1}break", "$0\n${1}return"},
}

func mutantsOf(code string) (mutants []string) {
	for pattern, replacements := range changes {
		finder := regexp.MustCompile(pattern)
		for _, at := range finder.FindAllStringSubmatchIndex(code, -1) {
			for _, replacement := range replacements {
				mutants = append(mutants, code[:at[0]]+string(finder.ExpandString(nil, replacement, code, at))+code[at[1]:])
			}
		}
	}
	slices.Sort(mutants)
	return slices.DeleteFunc(slices.Compact(mutants), func(mutant string) bool { return mutant == code })
}

// strangeTables shares nothing with the check's generators but the columns.
func strangeTables(random *rand.Rand, l *lesson.Lesson) (tables []report.Sample) {
	keys := []string{"acme", "Acme", "acme inc", "b", "10", "1", "0"}
	values := map[string][]string{
		"company": keys, "shop": keys, "address_id": {"1", "10", "11", "0", "2", "3", "4", "5"},
		"employee": {"Ann", "ann", "Jo Beth", "x0"}, "city": {"ulm", "New York", "Rio"},
		"salary": {"10", "10", "0", "4500", "77"}, "amount": {"1", "1", "0", "-3", "2.5", "4000"},
	}
	for _, table := range l.Tables {
		if table.Name == "" {
			continue
		}
		sample := report.Sample{Name: table.Name, Header: table.Cells()[0]}
		for i := range random.IntN(25) {
			row := make([]string, len(sample.Header))
			for column, name := range sample.Header {
				row[column] = fmt.Sprint(i)
				if choices := values[name]; choices != nil {
					row[column] = choices[random.IntN(len(choices))]
				}
			}
			sample.Rows = append(sample.Rows, row)
		}
		tables = append(tables, sample)
	}
	return tables
}

// sortedRowsOf has the error in place of rows, if there is one.
func sortedRowsOf(t *testing.T, h *host.Host, job lesson.Job, code string) (lines []string) {
	err := withTables(h, job, func(whole engine.Job) error {
		result, err := h.Engine.RunProgram(t.Context(), whole, spec.Program{Code: code}, nil)
		if err != nil {
			return err
		}
		defer result.Close()
		rows, err := result.Rows(t.Context(), 0, 10_000)
		for _, row := range rows {
			lines = append(lines, strings.Join(row, ","))
		}
		return err
	})
	if err != nil {
		return []string{err.Error()}
	}
	slices.Sort(lines)
	return lines
}

func TestCheckFailsEachSmallChangeThatGivesOtherRows(t *testing.T) {
	for _, l := range lesson.Exercises {
		t.Run(l.Short, func(t *testing.T) {
			c := openExercise(t, l.Exercise.Name)
			random := rand.New(rand.NewPCG(7, 7))
			var jobs []lesson.Job
			for range 12 {
				jobs = append(jobs, c.place.Jobs()[0].On(strangeTables(random, l)))
			}
			// The open exercise has no set result, so its answer is set as an assignment on such tables.
			if l.TakesFiles() {
				jobs = jobs[:1]
				c = open(t, setAssignment(t, jobs[0].Tables, l.Exercise.Answer, spec.Demands{}).Link())
			}
			failed := 0
			for _, mutant := range mutantsOf(l.Exercise.Answer) {
				if !c.verdictOn(mutant).Passed {
					failed++
					continue
				}
				for _, job := range jobs {
					if want, got := sortedRowsOf(t, c.host, job, l.Exercise.Answer), sortedRowsOf(t, c.host, job, mutant); !slices.Equal(want, got) {
						t.Errorf("this passes:\n%s\nbut it writes %q for %q", mutant, got, want)
						break
					}
				}
			}
			if t.Logf("%d changes fail", failed); failed < 10 {
				t.Error("that is too few to tell")
			}
		})
	}
}
