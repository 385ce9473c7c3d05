package engine

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Recipe returns the job's choices for next time. They have each key as it was settled, so that other files
// cannot lead to another guess, and they know their tables.
func (r *Result) Recipe() spec.Options { return settledOptions(r.planned.job, r.run.Root) }

// KnownTables returns what a recipe should know of the tables of a job that has not run.
// It takes a heading for each, and every join must name its key.
func KnownTables(job Job, headings []*Heading) ([]spec.KnownTable, error) {
	tables := make([]*table.Table, len(headings))
	for number, heading := range headings {
		tables[number] = &table.Table{Columns: heading.columns.Numbered(number)}
	}
	tree, err := job.Options.Tree()
	if err != nil {
		return nil, err
	}
	root, err := planWithoutRows(&tree, tables)
	if err != nil {
		return nil, err
	}
	return knownTables(&job, root), nil
}

func settledOptions(job *Job, root *plan.Node) spec.Options {
	options := job.Options.Clone()
	stages := options.Stages()
	for _, join := range root.Joins() {
		stages[join.Step.Stage].On = join.Join().On
	}
	options.Known = knownTables(job, root)
	return options
}

// mostRemembered columns are plenty to know a table by, and keep a link short.
const mostRemembered = 100

func knownTables(job *Job, root *plan.Node) (known []spec.KnownTable) {
	needed, tables := root.Needed(), job.Tables()
	for node := range root.All() {
		if node.Step != nil {
			continue
		}
		columns := node.Columns
		given := job.table(columns.Number)
		remembered := spec.KnownTable{Name: baseName(given)}
		for column := 0; columns.HasHeader() && column < columns.Shown(); column++ {
			if name := columns.Name(column); needed[columns.ID(column)] && strings.TrimSpace(name) != "" {
				remembered.Columns = append(remembered.Columns, name)
			}
		}
		remembered.Columns = remembered.Columns[:min(len(remembered.Columns), mostRemembered)]
		isSame := func(other Table) bool { return slices.Equal(other.Files, given.Files) }
		remembered.SameAs = 1 + slices.IndexFunc(tables[:columns.Number], isSame)
		known = append(known, remembered)
	}
	return known
}

// baseName leaves out the folders, as they are this machine's and a recipe is handed on.
func baseName(t Table) string {
	return strings.ToValidUTF8(path.Base(filepath.ToSlash(t.Name)), "\ufffd")
}
