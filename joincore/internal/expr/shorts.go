package expr

import (
	"slices"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
)

// batch has a term's value in each row, where that is a short number without a currency.
//
// Most arithmetic is on those. It is done for a whole batch at once, which spares
// each row a call for each term. The other rows are worked out one by one.
type batch [scan.BatchSize]value.Short

// prepare returns a batch that fill renews at each start, after those that were prepared before it.
func (m *Machine) prepare(fill func(out []value.Short)) *batch {
	shorts := new(batch)
	m.preparations = append(m.preparations, func(rows int) { fill(shorts[:rows]) })
	return shorts
}

func (m *Machine) keepLiteral(t *Term, literal *Value) {
	if literal.Type != Number {
		return
	}
	shorts := new(batch)
	for row := range shorts {
		shorts[row] = literal.amount.AsShort()
	}
	m.batches[t] = shorts
}

// preferShort gives a term its batch, and leaves to anyRow what that lacks.
func (m *Machine) preferShort(t *Term, shorts *batch, anyRow evaluator) evaluator {
	m.batches[t] = shorts
	out := &Value{}
	return func(row int) *Value {
		amount, isShort := shorts[row].Amount()
		if !isShort {
			return anyRow(row)
		}
		out.setNumber(amount)
		return out
	}
}

// inBatches returns anyRow itself unless the term is arithmetic or a comparison on two arguments that have batches.
func (m *Machine) inBatches(t *Term, apply application, anyRow evaluator) evaluator {
	if len(t.Args) != 2 || slices.ContainsFunc(t.Args, func(arg *Term) bool { return m.batches[arg] == nil }) {
		return anyRow
	}
	a, b := m.batches[t.Args[0]][:], m.batches[t.Args[1]][:]
	subtract := func(out []value.Short) { value.AddShorts(out, a, b, -1) }
	switch t.Op {
	case "+":
		return m.preferShort(t, m.prepare(func(out []value.Short) { value.AddShorts(out, a, b, 1) }), anyRow)
	case "-":
		return m.preferShort(t, m.prepare(subtract), anyRow)
	case "*":
		return m.preferShort(t, m.prepare(func(out []value.Short) { value.MultiplyShorts(out, a, b) }), anyRow)
	case "ROUND":
		return m.preferShort(t, m.prepare(func(out []value.Short) { value.RoundShorts(out, a, b) }), anyRow)
	case "=", "<>", "<", "<=", ">", ">=":
		return bySign(m.prepare(subtract), apply, anyRow)
	}
	return anyRow
}

// bySign asks a comparison once what it makes of each sign of a difference.
func bySign(differences *batch, compare application, anyRow evaluator) evaluator {
	outcomes := make([]Value, 3)
	for i := range outcomes {
		compare(&outcomes[i], []*Value{{Type: Number, amount: value.Whole(int64(i - 1))}, {Type: Number}})
	}
	return func(row int) *Value {
		sign, isShort := differences[row].Sign()
		if !isShort {
			return anyRow(row)
		}
		return &outcomes[sign+1]
	}
}
