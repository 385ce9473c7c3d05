package spec

import (
	"slices"
	"strings"

	"mrjoin/internal/few"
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
	_, mistake := syntax.Parse(a.Formula)
	if mistake == nil {
		return nil
	}
	if _, asWhole := syntax.Parse(a.Name + "=" + a.Formula); asWhole == nil {
		mistake.Advice = "Put the new column's name first, as in total=qty*price."
	}
	return a.Refusal(fault.Usage, mistake)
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

// AddAfter keeps some earlier formulas before those in Add. One with the same name takes an earlier one's place. An empty Add stays so.
func (o *Options) AddAfter(earlier []Addition) {
	if o.Add == nil {
		return
	}
	all := slices.Clone(earlier)
	later := slices.Clone(o.Add)
	for i, old := range all {
		if at := slices.IndexFunc(later, func(a Addition) bool { return isSameName(a.Name, old.Name) }); at >= 0 {
			all[i] = later[at]
			later = slices.Delete(later, at, at+1)
		}
	}
	o.Add = append(all, later...)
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
	return "Work out " + strings.Join(few.Map(o.Add, func(a Addition) string { return human.Quote(a.Name) + " as " + human.Clip(a.Formula, 120) }), ", and ")
}
