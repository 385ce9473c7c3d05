package marking

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"

	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// generator makes tables of about so many rows.
type generator func(random *rand.Rand, size int) []report.Sample

// generated returns inputs of growing size, and last the learner's tables, if there are any.
func generated(generate generator, own []report.Sample) (inputs []input) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []int{1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32, 48} {
		inputs = append(inputs, input{Case: report.Case{Tables: generate(random, size)}})
	}
	if own != nil {
		inputs = append(inputs, input{Case: report.Case{Tables: own}})
	}
	return inputs
}

// draw makes a table of up to so many rows, and at least half as many.
func draw(random *rand.Rand, name string, header []string, most int, row func(i int) []string) report.Sample {
	table := report.Sample{Name: name, Header: header}
	for i := range most/2 + random.IntN(most-most/2+1) {
		table.Rows = append(table.Rows, row(i))
	}
	return table
}

// pick takes one of the first words. The later, odder ones come with the larger inputs.
func pick(random *rand.Rand, size int, words ...string) string {
	return words[random.IntN(min(len(words), 4+size/4))]
}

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

func employees(how spec.Kind, own []report.Sample) *exercise {
	generate := func(random *rand.Rand, size int) []report.Sample {
		return []report.Sample{
			draw(random, "employees.csv", []string{"company", "employee"}, size+2, func(i int) []string {
				if i == 0 {
					return []string{"xxx", "aaa"} // As in the example, where xxx has no salary.
				}
				return []string{pick(random, size, "xxx", "jd", "jd", "tb", "jd", "JD", "jd 2", "360", "tengxun"),
					pick(random, size, "mike", "ali", "mike", "a:b", "2000", "Mary Ann", "Özil", "b", "Li, Lei")}
			}),
			draw(random, "salaries.csv", []string{"company", "salary"}, size/2+1, func(int) []string {
				return []string{pick(random, size, "jd", "jd", "tb", "elong", "jd", "JD", "360", "jd 2", "tengxun"),
					pick(random, size, "1600", "1800", "1600", "2000", "900", "0", "12500")}
			}),
		}
	}
	return &exercise{
		inputs:  generated(generate, own),
		oracle:  &spec.Options{On: []spec.KeyPair{{Left: "company", Right: "company"}}, How: how, MatchBlank: true, Null: new("null")},
		columns: []string{"company", "employee", "salary"},
		facts: func(tables []report.Sample, key string) string {
			people := count(tables[spec.Left], 0, key)
			salaries := count(tables[spec.Right], 0, key)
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

func companies(own []report.Sample) *exercise {
	generate := func(random *rand.Rand, size int) []report.Sample {
		ids := []string{"1", "2", "3", "4", "12", "0", "21", "100", "7", "8", "9", "10"}[:min(5+size/4, 12)]
		order := random.Perm(len(ids))
		return []report.Sample{
			draw(random, "companies.csv", []string{"company", "address_id"}, size+1, func(int) []string {
				return []string{pick(random, size, "Tencent", "Honda", "Rising", "Honda", "Red Star", "jd", "360"), ids[random.IntN(len(ids))%(2+size/2)]}
			}),
			draw(random, "addresses.csv", []string{"id", "city"}, min(size+1, len(ids)-1), func(i int) []string {
				return []string{ids[order[i]], pick(random, size, "Beijing", "Guangzhou", "Shenzhen", "Beijing", "Hong Kong", "xi'an")}
			}),
		}
	}
	e := &exercise{
		oracle:  &spec.Options{On: []spec.KeyPair{{Left: "address_id", Right: "id"}}, How: spec.InnerJoin, MatchBlank: true},
		columns: []string{"company", "address_id", "city"}, key: 1,
		facts: func(tables []report.Sample, key string) string {
			return fmt.Sprintf("The address %s has %s in companies.csv and %s in addresses.csv", key,
				some(count(tables[spec.Left], 1, key), "row"), some(count(tables[spec.Right], 0, key), "row"))
		},
		needs: map[report.Function]string{report.SetupFunction: "A mapper sees one row at a time, so it needs the addresses beforehand: the code needs a function setup."},
		bars:  map[report.Function]string{report.ReduceFunction: "With a function reduce the records are shuffled, and the map-side join does without that. Let map write the rows."},
	}
	if own != nil && slices.ContainsFunc(own[spec.Right].Rows, func(row []string) bool { return count(own[spec.Right], 0, row[0]) > 1 }) {
		own = nil
		e.note = "Your tables were left out, as an id repeats in addresses.csv, and this join counts on one row for each."
	}
	e.inputs = generated(generate, own)
	return e
}

var plainAmount = regexp.MustCompile(`^-?\d+(\.\d\d?)?$`)

func sales(own []report.Sample) *exercise {
	header := []string{"shop", "amount"}
	generate := func(random *rand.Rand, size int) []report.Sample {
		return []report.Sample{draw(random, "sales.csv", header, size+2, func(int) []string {
			usual := strconv.Itoa(10 + random.IntN(90))
			return []string{pick(random, size, "mall", "mall", "cafe", "mall", "Mall", "market", "mall 2", "100"),
				pick(random, size, usual, usual, usual, "20", "20", "0", "12.75", "-15", "1250")}
		})}
	}
	crowd := func(rows int) []report.Sample {
		table := report.Sample{Name: "sales.csv", Header: header}
		for i := range rows {
			table.Rows = append(table.Rows, []string{"mall", strconv.Itoa(100 + i)})
		}
		return []report.Sample{table}
	}
	e := &exercise{
		oracle:  &spec.Options{NoJoin: true, GroupBy: []string{"shop"}, Totals: []spec.Total{{Op: spec.Count}, {Op: spec.Mean, Column: "amount"}}},
		columns: []string{"shop", "number of sales", "mean amount"},
		// A mean may be rounded to cents.
		tolerance: 0.0051,
		crowds:    &[2][]report.Sample{crowd(60), crowd(120)},
		facts: func(tables []report.Sample, key string) string {
			return key + " has " + some(count(tables[spec.Left], 0, key), "sale")
		},
		needs: map[report.Function]string{
			report.ReduceFunction:  "A shop's sales lie in several splits, so the code needs a function reduce.",
			report.CombineFunction: "Without a function combine, every sale travels to a reducer. Add one that sends a single record for each shop.",
		},
	}
	if own != nil && slices.ContainsFunc(own[spec.Left].Rows, func(row []string) bool { return !plainAmount.MatchString(row[1]) }) {
		own = nil
		e.note = "Your table was left out, as it has an amount that is no plain number such as 12 or 12.75."
	}
	e.inputs = generated(generate, own)
	return e
}
