package expr

import (
	"slices"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Machine is a program at work on batches of rows.
type Machine struct {
	// Tally is for the rows so far, and row what the present one adds to it.
	Tally, row Tally

	program *Program
	root    evaluator
	// blanks is nil without words for a blank.
	blanks *keys.Normalizer
	// columns are those of the batch. preparations are done once for each.
	columns      []scan.Column
	preparations []func(rows int)
	batches      map[*Term]*batch
}

// Tally counts the rows whose value stands on less than it seems to.
type Tally struct {
	// Rescued are those in which IFERROR stood in, and Zeroed those in which a sum took a figure for 0 that could not be worked out.
	Rescued, Zeroed int64 `json:",omitempty"`
}

// Add takes in that of other rows.
func (t *Tally) Add(other Tally) {
	t.Rescued += other.Rescued
	t.Zeroed += other.Zeroed
}

// evaluator gives a term's value in a row of the batch. That holds until it is called again.
type evaluator func(row int) *Value

// NewMachine prepares a program.
func NewMachine(program *Program) *Machine {
	m := &Machine{program: program, batches: map[*Term]*batch{}}
	if program.BlankWords != nil {
		m.blanks = keys.Form{}.Normalizer(program.BlankWords)
	}
	m.root = m.build(program.Root)
	return m
}

// Start takes a batch of so many rows. The program's columns must have their cells, in buffers with word.Slack.
func (m *Machine) Start(columns []scan.Column, rows int) {
	m.columns = columns
	for _, prepare := range m.preparations {
		prepare(rows)
	}
}

// At works out one of its rows. The value holds until the next call.
func (m *Machine) At(row int) *Value {
	m.row = Tally{}
	given := m.root(row)
	m.Tally.Add(m.row)
	return given
}

func (m *Machine) build(t *Term) evaluator {
	out := &Value{failure: Failure{Term: t}}
	switch t.Op {
	case Literal:
		setLiteral(out, t)
		m.keepLiteral(t, out)
		return func(int) *Value { return out }
	case Column:
		return m.cells(m.program.Inputs[t.Input].Column, out)
	case Read:
		return m.reading(t, out)
	}
	args := make([]evaluator, len(t.Args))
	for i, arg := range t.Args {
		args[i] = m.build(arg)
	}
	switch t.Op {
	case "IF":
		return choose(args[0], args[1], args[2])
	case "IFERROR":
		return m.rescue(args[0], args[1])
	case "COALESCE":
		return firstFilled(args)
	}
	apply := functions[t.Op].at(t)
	if (t.Op == "+" || t.Op == "-") && slices.ContainsFunc(t.Args, m.isFigure) {
		apply = m.tallyZeroed(apply, [2]bool{m.isFigure(t.Args[0]), m.isFigure(t.Args[1])})
	}
	return m.inBatches(t, apply, strictly(apply, args, out))
}

// isFigure reports whether a term is blank only for want of an input.
func (m *Machine) isFigure(t *Term) bool {
	if t.Op == Read && t.Args[0].Op == Column {
		return m.program.Inputs[t.Args[0].Input].IsMade
	}
	return t.Op == "*" || t.Op == "/" || t.Op == "ROUND"
}

func (m *Machine) tallyZeroed(sum application, isFigure [2]bool) application {
	return func(out *Value, args []*Value) {
		sum(out, args)
		if out.Type == Number && (isFigure[0] && args[0].Type == 0 || isFigure[1] && args[1].Type == 0) {
			m.row.Zeroed = 1
		}
	}
}

func setLiteral(out *Value, t *Term) {
	switch t.Type {
	case Number:
		amount, outcome := value.ReadAmount([]byte(t.Text), spec.DecimalPoint)
		out.setNumber(amount)
		if outcome != value.Read {
			out.fail(TooLong, nil)
		}
	case Truth:
		out.setTruth(t.Text == "TRUE")
	default:
		out.setText([]byte(t.Text))
	}
}

func (m *Machine) cells(column int, out *Value) evaluator {
	var unquoter scan.Unquoter
	return func(row int) *Value {
		out.setText(unquoter.Text(m.columns[column].At(row)))
		if m.blanks != nil && m.blanks.IsBlankWord(out.text) {
			out.setBlank()
		}
		return out
	}
}

// strictly works out all arguments first, and hands on the first that fails.
func strictly(apply application, args []evaluator, out *Value) evaluator {
	values := make([]*Value, len(args))
	return func(row int) *Value {
		for i, arg := range args {
			given := arg(row)
			if given.Type == failed {
				return given
			}
			values[i] = given
		}
		apply(out, values)
		return out
	}
}

func choose(test, then, otherwise evaluator) evaluator {
	return func(row int) *Value {
		switch tested := test(row); {
		case tested.Type == failed:
			return tested
		case tested.Type == Truth && tested.isTrue:
			return then(row)
		}
		return otherwise(row)
	}
}

func (m *Machine) rescue(tried, instead evaluator) evaluator {
	return func(row int) *Value {
		if given := tried(row); given.Type != failed || given.failure.IsQuestion() {
			return given
		}
		m.row.Rescued = 1
		return instead(row)
	}
}

func firstFilled(args []evaluator) evaluator {
	blank := &Value{}
	return func(row int) *Value {
		for _, arg := range args {
			if given := arg(row); !given.isBlank() {
				return given
			}
		}
		return blank
	}
}
