package engine

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// MostPlaced is the most tables that are tried in each other's places. More must come in their order.
const MostPlaced = 16

// placeTables puts the job's tables where its recipe needs them. Their order decides only between those that fit alike.
func (p *planning) placeTables() error {
	options, tables := &p.job.Options, p.job.Tables()
	if options.Known == nil {
		return nil
	}
	groups := options.SharedTables()
	if len(tables) > len(groups) {
		groups = slices.Collect(slices.Chunk(table.Every(len(tables)), 1))
	}
	// Tables that were added after the recipe's stay where they are.
	known := len(groups) - (options.TableCount() - len(options.Known))
	order := table.Every(len(tables))
	if known > 1 && known <= MostPlaced {
		best, err := p.bestOrder(groups[:known], tables[:known])
		if err != nil {
			return err
		}
		copy(order, best)
	}
	placed := make([]Table, options.TableCount())
	var names []string
	for i, group := range groups {
		names = append(names, tables[order[i]].Name)
		for _, number := range group {
			placed[number] = tables[order[i]]
		}
	}
	if !slices.IsSorted(order) {
		p.log(0).Note("By their columns, the recipe took the tables in this order: %s.", human.List(names))
	}
	p.job.setTables(placed)
	return nil
}

// Fit says how well a table suits a place in a job. More is better.
type Fit int

// A fit is up to wholeFit for the columns that the recipe remembers. Having those that it names outweighs that in all places.
const (
	wholeFit = 1 << 16
	namedFit = wholeFit * (MostPlaced + 1)
)

// HasNamed reports whether the table has the columns that the job names of it.
func (f Fit) HasNamed() bool { return f >= namedFit }

// IsWhole reports whether it also has all that the recipe remembers.
func (f Fit) IsWhole() bool { return f >= namedFit+wholeFit }

// Fits tells, for each place of a job and each of some tables, how well that would do there. It reads only the heads of files.
func (e *Engine) Fits(ctx context.Context, options spec.Options, tables []Table) ([][]Fit, error) {
	tree, err := options.Tree()
	if err != nil {
		return nil, err
	}
	p := newPlanning(e.newRunner(ctx), &Job{Options: options})
	defer p.runner.Remove(task.Everything)
	places := placesOf(&tree.Branch)
	forgetDifferences(places)
	fits := make([][]Fit, len(places))
	for number := range places {
		for _, t := range tables {
			fits[number] = append(fits[number], p.fitOf(t, places, []int{number}))
		}
	}
	return fits, ctx.Err()
}

// bestOrder gives each group of places a table.
func (p *planning) bestOrder(groups [][]int, tables []Table) ([]int, error) {
	places := placesOf(&p.tree.Branch)
	forgetDifferences(places)
	fits := make([][]Fit, len(groups))
	isRight := true
	for i, group := range groups {
		fits[i] = make([]Fit, len(tables))
		fits[i][i] = p.fitOf(tables[i], places, group)
		isRight = isRight && fits[i][i].IsWhole()
	}
	if isRight {
		return nil, nil
	}
	for i, group := range groups {
		for other, t := range tables {
			if other != i {
				fits[i][other] = p.fitOf(t, places, group)
			}
		}
	}
	return BestAssignment(fits), p.runner.Ctx.Err()
}

// forgetDifferences leaves the two tables of a comparison only the columns that they shared.
// They are versions of one table, so a column that came or went says nothing of which is which.
func forgetDifferences(places []place) {
	for _, old := range places {
		compared := old.steps[0]
		if compared.How != spec.Compare || old.Side != spec.Left {
			continue
		}
		current := places[compared.With.Table.Number]
		shared := slices.DeleteFunc(slices.Clone(old.Columns), func(name string) bool { return !slices.Contains(current.Columns, name) })
		old.Columns = shared
		current.Columns = shared
	}
}

// fitOf is a table's worst fit in some places. One that cannot be read there has none, and the run says why.
func (p *planning) fitOf(t Table, places []place, group []int) Fit {
	worst := Fit(namedFit + wholeFit)
	for _, number := range group {
		at := places[number]
		// A question on the encoding is for the run, and must not keep a table from its place.
		at.Source = new(*at.Source)
		at.Reading.IsEncodingOld = false
		heads, err := source.OpenHeads(p.runner, at.given(t))
		if err != nil {
			return 0
		}
		worst = min(worst, at.fitOf(heads[0].Columns))
	}
	return worst
}

func (p place) fitOf(columns *table.Columns) Fit {
	fit := Fit(wholeFit)
	for _, name := range p.Columns {
		if !columns.Has(name) {
			fit -= Fit(max(wholeFit/len(p.Columns), 1))
		}
	}
	for _, ref := range p.named {
		if _, err := columns.Find(ref); err != nil {
			return fit
		}
	}
	return fit + namedFit
}

// BestAssignment gives each row a column of its own, for the greatest sum. Of several such ways, it is the first in order.
// There must be as many columns as rows, and at most MostPlaced.
func BestAssignment(fits [][]Fit) []int {
	// rest has, for each set of columns that the first rows have taken, the best sum for the other rows.
	rest := make([]Fit, 1<<len(fits))
	choose := func(taken int) (best int, sum Fit) {
		row := fits[bits.OnesCount(uint(taken))]
		sum = math.MinInt
		for column, fit := range row {
			if taken&(1<<column) == 0 && fit+rest[taken|1<<column] > sum {
				best = column
				sum = fit + rest[taken|1<<column]
			}
		}
		return best, sum
	}
	for taken := len(rest) - 2; taken >= 0; taken-- {
		_, rest[taken] = choose(taken)
	}
	var order []int
	for taken := 0; len(order) < len(fits); {
		column, _ := choose(taken)
		order = append(order, column)
		taken |= 1 << column
	}
	return order
}
