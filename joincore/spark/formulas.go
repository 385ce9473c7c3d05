package spark

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/expr/syntax"
	"mrjoin/joincore/internal/step/compute"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// deepestTerm keeps a formula within the 200 brackets that Python can nest.
const deepestTerm = 64

// formulas writes those of a step as trees of terms. The script gives the terms their types, as
// those depend on the kinds and the first values of the real files. Each formula adds a last column.
func (b *branch) formulas(chosen *spec.Step, taken *table.Columns) ([]string, error) {
	var settings []string
	columns := taken
	for i, addition := range chosen.Add {
		writer := termWriter{columns, b.refsOf(columns)}
		term, mistake := writer.formula(addition.Formula)
		if mistake != nil {
			return nil, addition.Refusal(fault.Usage, mistake).InStep(chosen.Stage)
		}
		settings = append(settings, tuple(literal(addition.Name), term))
		soFar := *chosen
		soFar.Add = chosen.Add[:i+1]
		planned, err := compute.Plan(&soFar, taken)
		if err != nil {
			return nil, err
		}
		columns = planned.Columns()
		b.addNewColumns(columns, chosen.Stage)
	}
	return settings, nil
}

// addNewColumns notes those that the formulas of a stage have made, and that the rows do not have yet.
func (b *branch) addNewColumns(columns *table.Columns, stage int) {
	for column, ref := range b.refsOf(columns) {
		if id := columns.ID(column); ref == "" && id.Role == table.Computed && id.Maker == stage {
			b.has = b.has.With(id, columns.Name(column), nil)
		}
	}
}

// termWriter has the columns that a formula can name, and how the script names each.
type termWriter struct {
	columns *table.Columns
	refs    []string
}

func (w termWriter) formula(text string) (string, *syntax.Mistake) {
	root, mistake := syntax.Parse(text)
	if mistake != nil {
		return "", mistake
	}
	return w.term(root, 1)
}

func (w termWriter) term(node *syntax.Node, depth int) (string, *syntax.Mistake) {
	if depth > deepestTerm {
		return "", node.Mistake("Split it into several formulas.", "a Spark job cannot follow more than %d operations within each other", deepestTerm)
	}
	switch node.Kind {
	case syntax.Number:
		amount, outcome := value.ReadAmount([]byte(node.Text), spec.DecimalPoint)
		if outcome != value.Read {
			return "", node.Mistake("Round it.", "the number is too long")
		}
		return literalTerm("number", string(amount.Append(nil))), nil
	case syntax.Text:
		return literalTerm("text", node.Text), nil
	case syntax.Truth:
		return literalTerm("truth", node.Text), nil
	case syntax.Column:
		column, _ := w.columns.Find(node.Text) // The plan has found it.
		return arguments{`"column"`, "column=" + w.refs[column]}.call("Term"), nil
	}
	return w.call(node, depth)
}

func literalTerm(op, text string) string {
	return arguments{literal(op), "text=" + literal(text)}.call("Term")
}

func (w termWriter) call(node *syntax.Node, depth int) (string, *syntax.Mistake) {
	op := node.Text
	args := node.Args
	pattern := ""
	var mistake *syntax.Mistake
	switch op {
	case "TEXT":
		op, pattern, mistake = showing(args[1])
		args = args[:1]
	case "REGEXEXTRACT":
		pattern, mistake = javaPattern(args[1])
		args = args[:1]
	}
	terms := make([]string, len(args))
	for i := 0; mistake == nil && i < len(args); i++ {
		terms[i], mistake = w.term(args[i], depth+1)
	}
	a := arguments{literal(op), list(terms)}
	a.addText("text", pattern)
	return a.call("Term"), mistake
}
