package engine

import (
	"slices"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// What a job does where its tables are not as its recipe knows them.

// warnOfOtherTables tells of the tables that lack remembered columns, and of those that stand in each other's places by their names.
func (p *planning) warnOfOtherTables() {
	known := p.job.Options.Known
	for _, at := range p.tree.Tables()[:len(known)] {
		opened, log := p.opened[at.Number], p.log(at.Stage)
		if lacking := slices.DeleteFunc(slices.Clone(at.Columns), opened.Has); len(lacking) > 0 {
			log.Warn("%s lacks %s, which the recipe knows from %s. Check that it is the right file.", opened.Label, human.List(lacking), at.Name)
		}
		name := baseName(p.job.table(at.Number))
		other := slices.IndexFunc(known, func(k spec.KnownTable) bool { return k.Name == name })
		if other >= 0 && name != at.Name && slices.ContainsFunc(p.job.Tables(), func(t Table) bool { return baseName(t) == at.Name }) {
			log.Warn("%s stands where the recipe had %s, as their order decides between tables that fit alike. If that is wrong, give them in the other order.",
				opened.Label, at.Name)
		}
	}
}

// keepNames renames each new column that would take the place of one that the recipe names in another table, and plans again.
func (p *planning) keepNames() (err error) {
	for intruder, found := p.intruder(); found && err == nil; intruder, found = p.intruder() {
		t := p.opened[intruder.Maker]
		old := t.Name(intruder.Index)
		name := old + "_new"
		for t.Has(name) {
			name += "_new"
		}
		t.Rename(intruder.Index, name)
		p.log(t.Stage).Note("%s now has a column %s too. It is called %s here, so that the recipe's steps stay with the other table's.",
			t.Label, human.Quote(old), human.Quote(name))
		p.root, err = p.planBranch(&p.tree.Branch)
	}
	return err
}

// intruder finds a column that a step names and the recipe does not know, beside one of that name that it knows and no step names.
func (p *planning) intruder() (_ table.ID, found bool) {
	named := p.root.Named()
	for _, node := range p.root.Joins() {
		for column := range node.Columns.Shown() {
			id := node.Columns.ID(column)
			if !named[id] || !p.isNew(id) {
				continue
			}
			for other := range node.Columns.Shown() {
				known := node.Columns.ID(other)
				if !named[known] && p.isKnown(known) && strings.EqualFold(p.nameInFile(known), p.nameInFile(id)) {
					return id, true
				}
			}
		}
	}
	return table.ID{}, false
}

func (p *planning) nameInFile(id table.ID) string { return p.opened[id.Maker].Name(id.Index) }

// remembered is nil for a column that is of no table which the recipe knows.
func (p *planning) remembered(id table.ID) []string {
	if known := p.job.Options.Known; id.Role == table.Read && id.Maker < len(known) {
		return known[id.Maker].Columns
	}
	return nil
}

func (p *planning) isKnown(id table.ID) bool {
	return p.remembered(id) != nil && table.Named(p.remembered(id)).Has(p.nameInFile(id))
}

func (p *planning) isNew(id table.ID) bool {
	return p.remembered(id) != nil && len(p.remembered(id)) < mostRemembered && !p.isKnown(id)
}
