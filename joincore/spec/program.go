package spec

// MaxCode is the most bytes that a program's code may have.
const MaxCode = 8 << 10

// Program is a MapReduce job whose functions a user wrote in Starlark. docs/exercises.md describes them.
type Program struct {
	Code     string
	Values   ValueOrder `json:",omitempty"`
	Combiner Combining  `json:",omitempty"`
	// Lean, if it is 1 or -1, rounds up or down what lies just halfway. A check uses it to tell which digits hang on the order of adding.
	Lean int `json:",omitempty"`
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

// Demands are what a teacher asks of a program beside its rows.
type Demands struct {
	// MapOnly bars reduce, and Combiner asks for one that shrinks the shuffle.
	MapOnly  bool `json:"map_only,omitempty"`
	Combiner bool `json:"combiner,omitempty"`
	// MaxShuffled, unless it is 0, limits the records that two mappers send from the whole tables.
	MaxShuffled int64 `json:"max_shuffled,omitempty"`
}

// PlainReading reads CSV that mrjoin wrote itself, so that no cell can pass for a separator, a title or a total.
func PlainReading() Reading {
	return Reading{Separator: "comma", Skip: new(0), SkipLast: new(0), KeepTotals: true}
}
