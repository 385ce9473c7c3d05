package parquetfile

import (
	"fmt"
	"slices"
	"strings"

	"mrjoin/joincore/human"
)

// doubts lists the columns that may not read as what they mean.
type doubts struct{ types, zones, units []string }

// warning tells of those columns, or is "".
func (s *schema) warning() string {
	var d doubts
	for i, part := range s.root.parts {
		d.gather(s.root.Fields[i].Name, part, false)
	}
	var sentences []string
	if s.doubt != "" {
		sentences = append(sentences, s.doubt)
	}
	if d.types != nil {
		sentences = append(sentences, "mrjoin cannot spell the type of "+listColumns(d.types)+
			", and gives the bytes or numbers that are stored. If you need the values, save them as text.")
	}
	if d.zones != nil {
		sentences = append(sentences, "mrjoin does not know the time zone of "+listColumns(d.zones)+", and gives the timestamps in UTC.")
	}
	if d.units != nil {
		sentences = append(sentences, "The file states two units for "+listColumns(d.units)+
			", and mrjoin takes that of pandas. Check a duration.")
	}
	return strings.Join(sentences, " ")
}

func (d *doubts) gather(column string, n *node, isInCell bool) {
	switch {
	case n.unspelled != "":
		d.types = append(d.types, fmt.Sprintf("%s (%s)", human.Quote(column), n.unspelled))
	case n.Zone != "" && !n.HasOffset && !isUTC(n.Zone):
		d.zones = append(d.zones, fmt.Sprintf("%s (%s)", human.Quote(column), human.Quote(n.Zone)))
	case n.hasTwoUnits:
		d.units = append(d.units, human.Quote(column))
	case n.Kind == structKind && !isInCell:
		for i, part := range n.parts {
			d.gather(column+"."+n.Fields[i].Name, part, false)
		}
	default:
		for _, part := range n.parts {
			d.gather(column, part, true)
		}
	}
}

func listColumns(columns []string) string {
	const shown = 10
	columns = slices.Compact(columns)
	if len(columns) == 1 {
		return "the column " + columns[0]
	}
	if more := len(columns) - shown; more > 0 {
		columns = append(columns[:shown], "and "+human.Number(more)+" more")
	}
	return "the columns " + strings.Join(columns, ", ")
}
