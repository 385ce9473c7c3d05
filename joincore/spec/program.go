package spec

// MaxCode is the most bytes that a program's code may have.
const MaxCode = 8 << 10

// Program is a MapReduce job whose functions a user wrote in Starlark. docs/exercises.md describes them.
type Program struct {
	Code     string
	Values   ValueOrder `json:",omitempty"`
	Combiner Combining  `json:",omitempty"`
}

// ValueOrder is the order in which combine and reduce get a key's values. The default is Shuffled.
type ValueOrder string

// The orders. Shuffled is the same in every run of a job.
const (
	Shuffled  ValueOrder = "shuffled"
	AsEmitted ValueOrder = "emitted"
	Reversed  ValueOrder = "reversed"
)

// Combining is how often a mapper's records go through combine, which Hadoop leaves open. The default is CombineOnce.
type Combining string

// The numbers of passes.
const (
	CombineOnce  Combining = "once"
	CombineNever Combining = "never"
	CombineTwice Combining = "twice"
)

// Exercise names a task that a program can be checked against.
type Exercise string

// The exercises. OpenExercise has no set result: a program passes if its rows do not depend on how it is run.
const (
	JoinExercise    Exercise = "join"
	LeftExercise    Exercise = "left"
	MapSideExercise Exercise = "map-side"
	TotalsExercise  Exercise = "totals"
	OpenExercise    Exercise = "open"
)
