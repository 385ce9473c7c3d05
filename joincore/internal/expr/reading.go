package expr

import (
	"bytes"

	"mrjoin/joincore/internal/text/value"
)

// reading is the evaluator of a Read.
func (m *Machine) reading(t *Term, out *Value) evaluator {
	from := t.Args[0]
	if from.Op != Column {
		return converting(m.build(from), t.Type, m.program.Notation, out)
	}
	input := &m.program.Inputs[from.Input]
	anyCell := converting(m.cells(input.Values, &Value{}), t.Type, input.Notation, out)
	if t.Type != Number || m.blanks != nil {
		return anyCell
	}
	shorts := m.prepare(func(out []value.Short) {
		column := &m.columns[input.Values]
		value.ReadShorts(out, column.Buf, column.Cells[:len(out)])
	})
	return m.preferShort(t, shorts, anyCell)
}

func converting(from evaluator, to Type, notation value.Notation, out *Value) evaluator {
	// Where a date is wanted, 20250131 is one.
	notation.Compact = !to.Has(Number)
	return func(row int) *Value {
		switch given := from(row); {
		case given.Type == 0, given.Type == failed, given.Type != Text && to.Has(given.Type):
			return given
		case given.Type == Truth && to == Number:
			out.setWhole(map[bool]int{true: 1}[given.isTrue])
		case given.Type == Number && to == Truth:
			out.setTruth(given.amount.Sign() != 0)
		case given.Type == Text:
			out.read(given.text, to, &notation)
		default:
			out.room = given.Append(out.room[:0])
			out.read(out.room, to, &notation)
		}
		return out
	}
}

// read makes the value the first of some types that a text can be.
func (v *Value) read(text []byte, to Type, notation *value.Notation) {
	switch {
	case to == Truth:
		v.readTruth(text)
	case to.Has(Number) && v.readAmount(text, notation):
	case to.Has(Date) && v.readDate(text, notation):
	case to.Has(Text):
		v.setText(text)
	case to == Date:
		v.fail(NoDate, text)
	default:
		v.fail(NoAmount, text)
	}
}

// readAmount reports false for a text that is none in any notation.
func (v *Value) readAmount(text []byte, notation *value.Notation) bool {
	money, outcome := value.ReadMoney(text, notation.Decimal)
	v.setNumber(money.Amount)
	v.currency = money.Currency
	return v.follow(outcome, UnsettledAmount, text)
}

func (v *Value) readDate(text []byte, notation *value.Notation) bool {
	moment, outcome := notation.ReadMoment(text)
	v.setDate(moment)
	return v.follow(outcome, UnsettledDate, text)
}

func (v *Value) follow(outcome value.Outcome, question Cause, text []byte) bool {
	switch outcome {
	case value.Blank:
		v.setBlank()
	case value.Unsettled:
		v.fail(question, text)
	}
	return outcome != value.Unreadable
}

func (v *Value) readTruth(text []byte) {
	word := bytes.TrimSpace(text)
	amount, outcome := value.ReadAmount(word, "")
	switch isTrue := bytes.EqualFold(word, []byte("true")); {
	case len(word) == 0:
		v.setBlank()
	case isTrue || bytes.EqualFold(word, []byte("false")):
		v.setTruth(isTrue)
	case outcome == value.Unreadable:
		v.fail(NoTruth, text)
	default:
		// What reads in two ways does not start with 0.
		v.setTruth(outcome == value.Unsettled || amount.Sign() != 0)
	}
}
