package marking

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/program"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// exercise says what a program must do.
type exercise struct {
	// options make the engine give the right rows. They are nil if any rows are right that do not depend on the way.
	options *spec.Options
	// columns names those of a right row, and key is the one that a difference is told by.
	columns []string
	key     int
	// generate makes tables of up to about size rows, and facts says what they hold for a key.
	generate func(random *rand.Rand, size int) []report.Sample
	facts    func(tables []report.Sample, key string) string
	// needs and bars say, for a function, why the code must or must not have it.
	needs, bars map[report.Function]string
}

func exerciseOf(args *program.CheckArgs) *exercise {
	switch args.Exercise {
	case spec.JoinExercise:
		return employees(spec.InnerJoin)
	case spec.LeftExercise:
		return employees(spec.LeftJoin)
	case spec.MapSideExercise:
		return companies()
	case spec.TotalsExercise:
		return sales()
	case spec.OpenExercise:
		return open(args.Samples)
	}
	return nil
}

// draw makes a table of up to so many rows.
func draw(random *rand.Rand, name string, header []string, most int, row func(i int) []string) report.Sample {
	table := report.Sample{Name: name, Header: header}
	for i := range most/2 + random.IntN(most-most/2+1) {
		table.Rows = append(table.Rows, row(i))
	}
	return table
}

func pick(random *rand.Rand, words ...string) string { return words[random.IntN(len(words))] }

func count(table report.Sample, column int, key string) (rows int) {
	for _, row := range table.Rows {
		if row[column] == key {
			rows++
		}
	}
	return rows
}

func some(count int, noun string) string {
	if count == 0 {
		return "no " + noun
	}
	return human.Count(count, noun)
}

func employees(how spec.Kind) *exercise {
	names := []string{"aaa", "mike", "ali", "mike", "lilei", "a:b", "2000", "david"}
	return &exercise{
		options: &spec.Options{On: []spec.KeyPair{{Left: "company", Right: "company"}}, How: how, Null: new("null")},
		columns: []string{"company", "employee", "salary"},
		generate: func(random *rand.Rand, size int) []report.Sample {
			return []report.Sample{
				draw(random, "employees.csv", []string{"company", "employee"}, min(size+2, len(names)), func(i int) []string {
					if i == 0 {
						return []string{"xxx", names[i]} // As in the example, where xxx has no salary.
					}
					return []string{pick(random, "xxx", "jd", "jd", "tb"), names[i]}
				}),
				draw(random, "salaries.csv", []string{"company", "salary"}, size/4+1, func(i int) []string {
					return []string{pick(random, "jd", "jd", "tb", "elong"), strconv.Itoa(1600 + 200*i)}
				}),
			}
		},
		facts: func(tables []report.Sample, key string) string {
			people, salaries := count(tables[spec.Left], 0, key), count(tables[spec.Right], 0, key)
			switch {
			case salaries == 0:
				return key + " has no salary row"
			case people == 0:
				return key + " has no employee"
			}
			return key + " has " + human.Count(people, "employee") + " and " + human.Count(salaries, "salary row")
		},
		needs: map[report.Function]string{report.ReduceFunction: "This exercise is the reduce-side join, so the code needs a function reduce."},
		bars:  map[report.Function]string{report.SetupFunction: "Here both tables are too large for a mapper's memory, so the code must do without setup."},
	}
}

func companies() *exercise {
	names, cities := []string{"Tencent", "Honda", "Rising", "Thunder", "Honda", "Red Star"}, []string{"Beijing", "Guangzhou", "Shenzhen", "Beijing"}
	return &exercise{
		options: &spec.Options{On: []spec.KeyPair{{Left: "address_id", Right: "id"}}, How: spec.InnerJoin},
		columns: []string{"company", "address_id", "city"}, key: 1,
		generate: func(random *rand.Rand, size int) []report.Sample {
			ids := random.Perm(len(cities) + 1)
			return []report.Sample{
				draw(random, "companies.csv", []string{"company", "address_id"}, min(size+1, len(names)), func(i int) []string {
					return []string{names[i], pick(random, "1", "1", "2", "3", "4")}
				}),
				draw(random, "addresses.csv", []string{"id", "city"}, min(size+1, len(cities)), func(i int) []string { return []string{strconv.Itoa(ids[i] + 1), cities[i]} }),
			}
		},
		facts: func(tables []report.Sample, key string) string {
			return fmt.Sprintf("The address %s has %s in companies.csv and %s in addresses.csv", key,
				some(count(tables[spec.Left], 1, key), "row"), some(count(tables[spec.Right], 0, key), "row"))
		},
		needs: map[report.Function]string{report.SetupFunction: "A mapper sees one row at a time, so it needs the addresses beforehand: the code needs a function setup."},
		bars:  map[report.Function]string{report.ReduceFunction: "With a function reduce the records are shuffled, and the map-side join does without that. Let map write the rows."},
	}
}

// sales joins its table with itself in a way that keeps each row once, as the engine's totals follow a join.
func sales() *exercise {
	return &exercise{
		options: &spec.Options{On: []spec.KeyPair{{Left: "shop", Right: "shop"}}, How: spec.SemiJoin,
			GroupBy: []string{"shop"}, Totals: []spec.Total{{Op: spec.Count}, {Op: spec.Mean, Column: "amount"}}},
		columns: []string{"shop", "number of sales", "mean amount"},
		generate: func(random *rand.Rand, size int) []report.Sample {
			return []report.Sample{draw(random, "sales.csv", []string{"shop", "amount"}, size/2+2, func(int) []string {
				return []string{pick(random, "mall", "mall", "cafe"), strconv.Itoa(10 + random.IntN(90))}
			})}
		},
		facts: func(tables []report.Sample, key string) string {
			return key + " has " + some(count(tables[spec.Left], 0, key), "sale")
		},
		needs: map[report.Function]string{
			report.ReduceFunction:  "A shop's sales lie in several splits, so the code needs a function reduce.",
			report.CombineFunction: "Without a function combine, every sale travels to a reducer. Add one that sends a single record for each shop.",
		},
	}
}

// open draws the rows of its inputs from the user's own, some of them several times.
func open(samples []report.Sample) *exercise {
	return &exercise{generate: func(random *rand.Rand, size int) (tables []report.Sample) {
		for _, sample := range samples {
			most := min(size/2+2, 4*len(sample.Rows))
			tables = append(tables, draw(random, sample.Name, sample.Header, most, func(int) []string { return sample.Rows[random.IntN(len(sample.Rows))] }))
		}
		return tables
	}}
}

func (e *exercise) judgeFunctions(defined []report.Function) string {
	for _, function := range []report.Function{report.ReduceFunction, report.SetupFunction, report.CombineFunction} {
		problems := e.needs
		if slices.Contains(defined, function) {
			problems = e.bars
		}
		if problems[function] != "" {
			return problems[function]
		}
	}
	return ""
}

// judgeCounters demands of a combiner, where the exercise needs one, that it leaves one record for each key.
func (e *exercise) judgeCounters(way report.Way, c report.Counters) string {
	if e.needs[report.CombineFunction] == "" || way != plainWay || c.ReduceInputRecords == c.ReduceInputGroups {
		return ""
	}
	return fmt.Sprintf("The rows are right, but one mapper sent %s for %s. A combiner should emit one record for each key.",
		human.Count(c.ReduceInputRecords, "record"), human.Count(c.ReduceInputGroups, "key"))
}

// compare takes rows in any order.
func (e *exercise) compare(want, got [][]string) (missing, extra [][]string) {
	extra = slices.Clone(got)
	for _, row := range want {
		if i := slices.IndexFunc(extra, func(other []string) bool { return slices.EqualFunc(row, other, isSameCell) }); i >= 0 {
			extra = slices.Delete(extra, i, i+1)
		} else {
			missing = append(missing, row)
		}
	}
	return missing, extra
}

// isSameCell takes a blank for null, and numbers that agree to two places, as floats depend on the order of adding.
func isSameCell(want, got string) bool {
	a, wantErr := strconv.ParseFloat(want, 64)
	b, gotErr := strconv.ParseFloat(got, 64)
	return want == got || want == "null" && got == "" || wantErr == nil && gotErr == nil && math.Abs(a-b) <= 0.0051
}
