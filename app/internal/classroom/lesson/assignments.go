package lesson

import (
	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/spec"
)

// The screens for assignments are numbered after the exercises.
var (
	Overview = len(All) + len(Exercises)
	Setting  = Overview + 1
	Assigned = Overview + 2
	Marking  = Overview + 3
)

// Skeleton is what a teacher's starter and solution begin as.
var Skeleton = program("skeleton")

var assignmentScreens = []*Lesson{
	{Title: "Assignments", name: "assignments", Steps: []Step{{}}},
	assignmentScreen("set", "Set an assignment", spec.OpenExercise, tablesOf(examples.Employees())),
	assignmentScreen("assignment", "Assignment", "", [2]Table{}),
	assignmentScreen("mark", "Mark hand-ins", "", [2]Table{}),
}

func assignmentScreen(name, title string, exercise spec.Exercise, tables [2]Table) *Lesson {
	return &Lesson{Title: title, name: name, Tables: tables, Exercise: &Exercise{Name: exercise, Start: Skeleton},
		Knobs: Knobs{Mappers: "2", Reducers: "3", SplitSize: "auto", Values: string(spec.Shuffled), Combiner: string(spec.CombineOnce)},
		Steps: []Step{{From: replay.Files, To: replay.Output}}}
}
