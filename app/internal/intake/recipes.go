package intake

import (
	"encoding/base64"
	"encoding/json"
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// OpenRecipeLink takes the steps from what follows "recipe=" in a link.
func (in *Intake) OpenRecipeLink(encoded string) {
	data, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil || !json.Valid(data) {
		in.bench.Fail(fault.New(fault.Usage, "the recipe in this link is damaged or cut short").Try("Copy the whole link again."))
		return
	}
	in.OpenRecipe("the link", data)
}

// OpenRecipe replaces the steps. Its tables are those that come with it, or else those in use, which are then read as it says.
func (in *Intake) OpenRecipe(name string, data []byte, tables ...*document.Table) {
	tree, err := treeOf(data)
	if err != nil {
		in.bench.Fail(fault.From(err).In(name))
		return
	}
	next := arrival{tables: gatherParts(tables), followsRecipe: true, wereInUse: tables == nil}
	for _, table := range in.bench.Document().Tables() {
		if next.wereInUse && table.Filled() && !slices.ContainsFunc(next.tables, table.HasFilesOf) {
			next.tables = append(next.tables, table.Sheet(""))
		}
	}
	in.bench.Change(func(d *document.Document) { d.OpenRecipe(name, &tree) })
	in.bench.Edit(in.bench.Document().Joins()[0].ID)
	if next.tables != nil {
		in.receive(next)
	}
}

func treeOf(recipe []byte) (spec.Tree, error) {
	options, err := spec.ParseRecipe(recipe)
	if err != nil {
		return spec.Tree{}, err
	}
	return options.Tree()
}
