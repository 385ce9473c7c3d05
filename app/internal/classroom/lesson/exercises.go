package lesson

import (
	"embed"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/spec"
)

// Exercise is what a learner needs to write a program.
type Exercise struct {
	Name spec.Exercise
	// Start is the code that the learner begins with, and Answer a worked one.
	Start, Answer string
	Hints         []string
}

// TakesFiles reports whether the learner may bring any tables.
func (l *Lesson) TakesFiles() bool { return l.Exercise != nil && l.Exercise.Name == spec.OpenExercise }

//go:embed exercises/*.star
var programs embed.FS

func program(name string) string {
	code, _ := programs.ReadFile("exercises/" + name + ".star") // The tests run each of them.
	return string(code)
}

func exercise(name spec.Exercise, start, title, text string, tables [2]Table, hints ...string) *Lesson {
	knobs := Knobs{Mappers: "2", Reducers: "3", SplitSize: "auto", Values: string(spec.Shuffled)}
	switch name {
	case spec.MapSideExercise:
		knobs = Knobs{Mappers: "2", SplitSize: "auto"}
	case spec.TotalsExercise, spec.OpenExercise:
		knobs[Combiner] = string(spec.CombineOnce)
	case spec.JoinExercise, spec.LeftExercise:
	}
	return &Lesson{Title: "Write it yourself", Short: title, Tables: tables, Knobs: knobs,
		Exercise: &Exercise{Name: name, Start: program(start), Answer: program(string(name) + ".answer"), Hints: hints},
		Steps:    []Step{{Title: title, Text: text, From: replay.Files, To: replay.Output}}}
}

// Exercises lists them in order.
var Exercises = []*Lesson{
	exercise(spec.JoinExercise, "join.start", "Tag and join",
		"Write a row of company, employee and salary for each employee and each salary of the same company. A company that lacks either gives no row.",
		tablesOf(examples.Employees()),
		`Give the if an else, and emit a salary with its company as the key: emit(row["company"], ("b", row["salary"])).`,
		"A key's values come in no promised order, so the salary may not be the first. Go through all of them, and put each into one of two lists by its tag.",
		"A company may have several salary rows, or none. Two loops, one inside the other, cover both cases."),
	exercise(spec.LeftExercise, "join.answer", "Keep everyone",
		"This join loses the employee of xxx, who has no salary. Make it a left join: write such an employee with None for the salary, which comes out as null.",
		tablesOf(examples.Employees()),
		"Follow the row of xxx on the stage. Its record does reach a reducer. Which loop then has nothing to go through?",
		"All salaries of a company come to the same call of reduce. So if the list is empty there, the company has none anywhere.",
		"Write None only if there is no salary at all, and do it for each employee."),
	exercise(spec.MapSideExercise, "map-side.start", "The map-side join",
		"Write company, address_id and city for each company whose address is known, without a shuffle. There is no reduce: every mapper gets the whole of addresses.csv in setup, and map writes the rows.",
		tablesOf(examples.Companies()),
		`rows is a list of dicts, each with an "id" and a "city". Put them into cities, with the id as the key.`,
		"Cells are texts in both tables, so the ids compare as they are.",
		"Some company's address may be missing from the list. Ask first: if id in cities."),
	exercise(spec.TotalsExercise, "totals.start", "Totals with a combiner",
		"This writes each shop with its number of sales and its mean amount, but every sale travels. Amounts may have cents. Add a combiner, so that a mapper sends one record for each shop and the rows stay the same.",
		[2]Table{{Name: "sales.csv", Text: "shop,amount\nmall,10\ncafe,30\nmall,20\nmall,30\ncafe,50\nmall,80\ncafe,70\ninn,15\ninn,25\n"}},
		"combine(key, values) is called like reduce, on one mapper's records, and calls emit(key, value).",
		"Means cannot be added up. Sums and counts can.",
		"Hadoop may skip the combiner, or run it twice. So let map emit what combine emits: (amount, 1)."),
	exercise(spec.OpenExercise, "open.start", "Your own files",
		"Bring one table or two, and ask them what you like. For a start: for each value of the first column, how many rows have it, and in which tables? "+
			"Check makes sure that your rows do not depend on the splits, the reducers, the combiner or the order of the values.",
		tablesOf(examples.Employees()),
		"Think of the result first. What one of its rows is about should be the key.",
		"print(row) shows what map gets, and print(key, values) what reduce gets.",
		"To make a row that does not depend on the order of the values, add them up or sort them first."),
}
