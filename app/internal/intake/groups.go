package intake

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/runner"
	"mrjoin/internal/few"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// group is files that have the same columns, or nearly.
type group struct {
	tables []*document.Table
	// columns are those of the first, and sheet is the one that it is read from unless another is chosen.
	columns []string
	sheet   string
	// isUneven says that some differ in a few columns.
	isUneven bool
	// lacksNamed says that it has the columns of a group, but for one that the job names.
	lacksNamed bool
	// fits is by place.
	fits map[document.ID]engine.Fit
	// mostLikeness caps what its name may count for.
	mostLikeness likeness
}

func (g *group) table() *document.Table { return document.Stacked(g.tables) }

func (g *group) label() string { return g.table().Label() }

func tablesOf(groups []*group) (tables []*document.Table) {
	for _, g := range groups {
		tables = append(tables, g.tables...)
	}
	return tables
}

func namesOf(tables []*document.Table) []string {
	return lists.Map(tables, func(table *document.Table) string { return table.Name })
}

func isLitter(table *document.Table) bool { return !engine.IsPartOfTable(table.Name) }

// gatherParts makes one table of the part files of a cluster's job. Its markers and checksums are left out.
func gatherParts(tables []*document.Table) []*document.Table {
	isPart := func(table *document.Table) bool { return strings.HasPrefix(table.Name, "part-") }
	first := slices.IndexFunc(tables, isPart)
	if first < 0 {
		return tables
	}
	whole := leavingOut(document.Stacked(lists.Only(tables, isPart)), lists.Only(tables, isLitter))
	var gathered []*document.Table
	for i, table := range tables {
		if i == first {
			gathered = append(gathered, whole)
		} else if !isPart(table) && !isLitter(table) {
			gathered = append(gathered, table)
		}
	}
	return gathered
}

func leavingOut(table *document.Table, litter []*document.Table) *document.Table {
	return table.Revised(func(t *document.Table) {
		for _, other := range litter {
			paths := lists.Map(other.Files, func(file engine.File) string { return file.Name })
			t.LeftOut = slices.Concat(t.LeftOut, engine.FolderLeftOut(paths))
		}
	})
}

// headOf reads a table's columns, as a group of its own.
func headOf(ctx context.Context, e *engine.Engine, table *document.Table) *group {
	g := &group{tables: []*document.Table{table}, mostLikeness: sameName}
	job := runner.TableJob(table)
	preview, err := e.Preview(ctx, job, spec.Left)
	if err == nil && len(preview.Columns) == 0 && preview.Fault != nil && preview.Fault.Kind == fault.Encoding {
		// Any encoding of single bytes shows most names. Which is right is asked once the table has a place.
		job.Options.Left.Encoding = "windows-1252"
		preview, err = e.Preview(ctx, job, spec.Left)
	}
	// Its own preview will say what is wrong, once it has a place.
	if err != nil {
		return g
	}
	g.sheet = preview.Sheet
	for index, column := range preview.Columns {
		name := strings.ToLower(strings.TrimSpace(column.Name))
		if preview.HeaderLooksLikeData {
			name = strconv.Itoa(index) + " of " + strconv.Itoa(len(preview.Columns))
		}
		g.columns = append(g.columns, name)
	}
	return g
}

// sharedWith counts the columns that both have.
func (g *group) sharedWith(other *group) int {
	isOthers := map[string]bool{}
	for _, name := range other.columns {
		isOthers[name] = true
	}
	return len(lists.Only(g.columns, func(name string) bool { return isOthers[name] }))
}

// absorb takes in another's files if three in four of their columns are shared, and reports whether they are.
func (g *group) absorb(other *group) bool {
	shared, width := g.sharedWith(other), max(len(g.columns), len(other.columns))
	if shared == 0 || 4*shared < 3*width {
		return false
	}
	g.tables = append(g.tables, other.tables...)
	g.isUneven = g.isUneven || shared < width
	return true
}

// groupByColumns keeps the order in which the tables came. What a system has left beside them is left out.
func groupByColumns(ctx context.Context, e *engine.Engine, tables []*document.Table) (groups []*group) {
	var litter []*document.Table
	hasOthers := slices.ContainsFunc(tables, func(table *document.Table) bool { return !isLitter(table) })
	for _, table := range tables {
		head := headOf(ctx, e, table)
		switch {
		case hasOthers && isLitter(table) && len(head.columns) < 2:
			litter = append(litter, table)
		case !slices.ContainsFunc(groups, func(g *group) bool { return g.absorb(head) }):
			groups = append(groups, head)
		}
	}
	if litter != nil {
		groups[0].tables[0] = leavingOut(groups[0].tables[0], litter)
	}
	return groups
}

// pieces has a group for each file, in the order of their names.
func (g *group) pieces() []*group {
	tables := few.Sorted(g.tables, func(a, b *document.Table) int { return strings.Compare(a.Name, b.Name) })
	return lists.Map(tables, func(table *document.Table) *group {
		piece := *g
		piece.tables = []*document.Table{table}
		return &piece
	})
}
