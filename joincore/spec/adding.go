package spec

import (
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/expr/syntax"
)

// Addition is a column that a formula makes. It takes the place of one that has its name.
type Addition struct {
	Name    string `json:"name"`
	Formula string `json:"formula"`
}

// ParseAddition reads NAME=FORMULA. A name's own = is escaped as in ParseKeyPair.
func ParseAddition(text string) (Addition, error) {
	name, rest, _ := cutUnescaped(text, "=")
	return Addition{strings.TrimSpace(name), strings.TrimPrefix(rest, "=")}, nil
}

// String is the addition as ParseAddition reads it.
func (a Addition) String() string { return beforeMark(a.Name, "=") + "=" + a.Formula }

func (a Addition) check() *fault.Error {
	if strings.TrimSpace(a.Name) == "" || strings.TrimSpace(a.Formula) == "" {
		return fault.New(fault.Usage, "%s is not a name and a formula", human.Quote(strings.TrimSuffix(a.String(), "="))).Try("Write NAME=FORMULA, such as total=qty*price.")
	}
	if _, mistake := syntax.Parse(a.Formula); mistake != nil {
		return a.Refusal(fault.Usage, mistake)
	}
	return nil
}

// Refusal tells of a mistake in the formula, with its place.
func (a Addition) Refusal(kind fault.Kind, mistake *syntax.Mistake) *fault.Error {
	const shown = 24
	place := "at its end"
	if rest := a.Formula[mistake.Start:]; rest != "" {
		place = "at character " + human.Number(len([]rune(a.Formula[:mistake.Start]))+1) + " (" + human.Visible(human.Clip(rest, shown)) + ")"
	}
	return fault.New(kind, "in the formula for %s, %s: %s", human.Quote(a.Name), place, mistake.Problem).Try(mistake.Advice)
}

// addColumns leaves out the columns that the step itself has made by then.
func addColumns(o *Options, visit columnVisitor) {
	var made []string
	o.Add = edited(o.Add, func(a *Addition) {
		a.Formula = syntax.EditColumns(a.Formula, func(name *string) {
			if !slices.ContainsFunc(made, func(own string) bool { return isSameName(own, *name) }) {
				visit(Left, name)
			}
		})
		made = append(made, a.Name)
	})
}

func addInWords(o *Options) string {
	return "Work out " + strings.Join(each(o.Add, func(a Addition) string { return human.Quote(a.Name) + " as " + human.Clip(a.Formula, 120) }), ", and ")
}
