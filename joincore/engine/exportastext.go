package engine

import (
	"reflect"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// textCause is why a workbook has a column of values as text, and what would mend that.
type textCause struct {
	why, advice string
	remedies    []fault.Remedy
}

// causeOf names no column and no cell of a question on notation, so that all columns of a file share the cause.
func causeOf(failure *fault.Error) textCause {
	cause := textCause{failure.Problem, failure.Advice, failure.Remedies}
	values := map[fault.Kind]string{fault.Decimal: "amounts", fault.DateOrder: "dates"}[failure.Kind]
	if values != "" && failure.File != "" && failure.Remedies != nil {
		cause.why = values + " in " + failure.File + " read in two ways"
	}
	return cause
}

// textColumns is the columns that stay text for one cause, on any sheet.
type textColumns struct {
	textCause
	names []string
}

// leftAsText gathers them, so that each cause is told once.
type leftAsText []textColumns

func (l *leftAsText) add(name string, cause textCause) {
	for i := range *l {
		known := &(*l)[i]
		if !reflect.DeepEqual(known.textCause, cause) {
			continue
		}
		if !slices.Contains(known.names, name) {
			known.names = append(known.names, name)
		}
		return
	}
	*l = append(*l, textColumns{cause, []string{name}})
}

func (c *textColumns) sentence() string {
	return strings.TrimSpace("The workbook has " + human.List(c.names) + " as text, because " + c.why + ". " + c.advice)
}
