// Fit makes the weights of the matcher's network, and scores them on tasks that were left out of the fitting.
//
//	go run ./joincore/internal/text/similar/fit -folds 5 TASKS
//	go run ./joincore/internal/text/similar/fit -o joincore/internal/text/similar/weights.go TASKS
//
// TASKS has a folder for each task, with queries.csv and reference.csv (id, title) and truth.csv
// (query's id, partner's id). Generated names are added to them. The weights in the repository
// come from 25 of the tasks of Auto-FuzzyJoin (Li, Cheng, Chu, He and Chaudhuri, SIGMOD 2021; MIT licence,
// made from DBpedia). The network sees only measures of likeness, never a word.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
)

func main() {
	folds := flag.Int("folds", 0, "score by cross-validation, with the tasks in so many groups")
	output := flag.String("o", "", "write the weights from all tasks to this Go file")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() != 1 || *folds < 2 && *output == "" {
		log.Fatal("usage: fit [-folds N] [-o FILE] TASKS")
	}
	tasks, err := readTasks(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	lessons, generated := make([][]job, len(tasks)), generatedJobs(1)
	for i, t := range tasks {
		lessons[i] = t.lessons()
	}
	if *folds > 1 {
		crossValidate(tasks, lessons, generated, *folds)
	}
	if *output == "" {
		return
	}
	network := train(slices.Concat(slices.Concat(lessons...), generated))
	if err := os.WriteFile(*output, source(network), 0o644); err != nil {
		log.Fatal(err)
	}
	fmt.Println("Generated tasks, from other seeds than were fitted:")
	var scores scoreboard
	for _, j := range generatedJobs(1000) {
		scores.add(network, j)
	}
	scores.print()
}

func crossValidate(tasks []task, lessons [][]job, generated []job, folds int) {
	var scores, retyped scoreboard
	for fold := range folds {
		jobs := slices.Clone(generated)
		for i := range tasks {
			if i%folds != fold {
				jobs = append(jobs, lessons[i]...)
			}
		}
		network := train(jobs)
		for i := fold; i < len(tasks); i += folds {
			for _, j := range tasks[i].exams() {
				scores.add(network, j)
			}
			retyped.add(network, newJob("retyped", tasks[i].retyped(), 1))
		}
	}
	fmt.Println("Tasks left out of the fitting:")
	scores.print()
	retyped.print()
}
