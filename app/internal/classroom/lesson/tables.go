package lesson

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"mrjoin/app/internal/examples"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
)

// Limits on an edited table. They keep it on the stage and its link short.
const (
	MaxRows = 24
	MaxCell = 40
)

// A learner's own table may have MaxText bytes to be edited and to go into a link, and MaxKept to outlast the page.
const (
	MaxText = 8 << 10
	MaxKept = report.MaxCaseBytes
)

// Table is a text, a learner's file, or the recipe for a larger table. It has no Name where an exercise has no second table.
type Table struct {
	Name string `json:"name,omitempty"`
	Text string `json:"text,omitempty"`
	// IsFile says that it is too long or is no text, so that File stands in place of Text. That lasts only as long as the page.
	IsFile bool          `json:"is_file,omitempty"`
	File   *engine.Table `json:"-"`
	// Private says that it came from the learner's disk, so that it stays out of the address and the browser's history.
	Private bool `json:"private,omitempty"`
	// Form and Encoding say how a learner's table is read. If they are "", the engine finds that out.
	Form     Form   `json:"form,omitempty"`
	Encoding string `json:"encoding,omitempty"`

	orders, customers int
	// hot gives three orders in five to the first customer.
	hot bool
}

func tablesOf(example examples.Example) (tables [2]Table) {
	for side, table := range example.Tables {
		tables[side] = Table{Name: table.Name, Text: table.Text}
	}
	return tables
}

// tablesFrom takes the tables of a check, which are in mrjoin's own CSV.
func tablesFrom(samples []report.Sample) (tables [2]Table) {
	for side, sample := range samples {
		tables[side] = Table{Name: sample.Name, Text: sample.CSV(), Form: Plain}
	}
	return tables
}

// IsMissing reports whether it is a file from before a reload, which must be chosen again.
func (t Table) IsMissing() bool { return t.IsFile && t.File == nil }

// shop generates orders and the customers that they refer to.
func shop(orders, customers int, hot bool) [2]Table {
	return [2]Table{{Name: "orders.csv", orders: orders, customers: customers, hot: hot}, {Name: "customers.csv", customers: customers}}
}

// CSV returns the table's file.
func (t Table) CSV() string {
	if t.Form == Lines {
		return "line\n" + t.Text
	}
	if t.customers == 0 {
		return t.Text
	}
	var out strings.Builder
	if t.orders == 0 {
		out.WriteString("customer,city\n")
		for i := range t.customers {
			fmt.Fprintf(&out, "c%05d,city%03d\n", i, i%200)
		}
		return out.String()
	}
	out.WriteString("customer,order\n")
	for i := range t.orders {
		const stride = 7919 // A prime, which scatters the orders over the customers.
		fmt.Fprintf(&out, "c%05d,o%06d\n", either(t.hot && i%5 < 3, 0, i*stride%t.customers), i)
	}
	return out.String()
}

// Cells returns the rows of an example, header first.
func (t Table) Cells() [][]string {
	rows, _ := csv.NewReader(strings.NewReader(t.Text)).ReadAll() // Text is an example's, or has passed accepts.
	return rows
}

// IsText reports whether a learner's file can be held as Text. See also MaxText.
func IsText(content string) bool {
	return len(content) <= MaxKept && utf8.ValidString(content) && !strings.ContainsAny(content, "\x00\ufffd")
}

// accepts reports whether text could be this table after editing.
func (t Table) accepts(text string) bool {
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	return err == nil && t.Text != "" && utf8.ValidString(text) && len(rows) > 0 && len(rows) <= MaxRows+1 && slices.Equal(rows[0], t.Cells()[0]) &&
		!slices.ContainsFunc(slices.Concat(rows...), func(cell string) bool { return utf8.RuneCountInString(cell) > MaxCell })
}
