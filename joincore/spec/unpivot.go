package spec

import "mrjoin/joincore/human"

// UnpivotNames returns those of the two columns that unpivoting makes.
func (o *Options) UnpivotNames() (name, value string) {
	if len(o.Into) != 2 {
		return "name", "value"
	}
	return o.Into[0], o.Into[1]
}

func unpivotColumns(o *Options, visit columnVisitor) {
	o.UnpivotExcept = edited(o.UnpivotExcept, visit.left)
}

func unpivotInWords(o *Options) string {
	name, value := o.UnpivotNames()
	return "Turn all columns but " + human.List(o.UnpivotExcept) + " into rows of " + human.Quote(name) + " and " + human.Quote(value)
}
