package report

// MaxCalls is how many calls, and how many records and rows, one task may make if all are to be traced.
const MaxCalls = 128

// Function is one of those that a MapReduce program is made of.
type Function string

// The functions, in the order in which they run.
const (
	SetupFunction   Function = "setup"
	MapFunction     Function = "map"
	CombineFunction Function = "combine"
	ReduceFunction  Function = "reduce"
)

// Calls tells a small job as the calls of its functions.
type Calls struct {
	// Cached says that every mapper got the whole right table, and read only left rows.
	Cached bool `json:"cached,omitempty"`
	// Calls has those of each mapper, and then those of each reducer.
	Calls []Call `json:"calls"`
	// Made has all that they emitted or wrote, in that order.
	Made []Made `json:"made"`
	// Shuffle is how the records travelled. It has no reducers if the mappers wrote the rows.
	Shuffle *Shuffle `json:"shuffle"`
}

// Call is one call of a function.
type Call struct {
	Function Function `json:"function"`
	// Task is the mapper's or the reducer's number.
	Task int `json:"task"`
	// Line is where the function starts in the user's code.
	Line int `json:"line,omitempty"`
	// Row is what map was given, as an index into Trace.Records.
	Row int `json:"row,omitempty"`
	// Key and Took are what combine or reduce was given. Took and Made index Calls.Made.
	Key  string `json:"key,omitempty"`
	Took []int  `json:"took,omitempty"`
	Made []int  `json:"made,omitempty"`
}

// Made is a record that was emitted or, if it has Cells, a row that was written.
type Made struct {
	Key   string   `json:"key,omitempty"`
	Value string   `json:"value,omitempty"`
	Cells []string `json:"cells,omitempty"`
	// Hash is Hadoop's, and its remainder chose the Reducer.
	Hash    int32 `json:"hash,omitempty"`
	Reducer int   `json:"reducer,omitempty"`
	// Line is the one of the user's code that made it.
	Line int `json:"line,omitempty"`
}

// Add appends a call with what it made.
func (c *Calls) Add(call Call, made ...Made) {
	for _, one := range made {
		call.Made, c.Made = append(call.Made, len(c.Made)), append(c.Made, one)
	}
	c.Calls = append(c.Calls, call)
}
