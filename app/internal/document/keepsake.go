package document

import (
	"encoding/json"
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// keptVersion rises when what Keepsake writes would be misread.
const keptVersion = 2

type kept struct {
	Version  int
	Document *Document
}

// Keepsake is the steps and the names of the tables, for a reload to bring back. It holds no cell but the keys in verdicts.
// known has the columns by which each place will know its table again.
func (d *Document) Keepsake(known map[ID][]string) string {
	clone, tables := d.Clone(), d.Tables()
	for _, place := range clone.Places() {
		table := place.Table
		if table == nil {
			continue
		}
		place.Table = &Table{Table: engine.Table{Name: table.Name}, Reading: table.Reading, Preset: table.Preset, Known: table.Known,
			Example: table.Example, Awaited: true, Wanted: Wanted{table.Parts(), slices.IndexFunc(tables, table.HasFilesOf)}}
		if columns := known[place.ID]; columns != nil {
			place.Table.Known = columns
		}
	}
	clone.dropVerdictsPastRoom()
	data, _ := json.Marshal(kept{keptVersion, clone}) // Strings and numbers always encode.
	return string(data)
}

// Restore reads what Keepsake wrote, in which every table is awaited. It is nil for anything else.
func Restore(keepsake string) *Document {
	var saved kept
	if err := json.Unmarshal([]byte(keepsake), &saved); err != nil || saved.Version != keptVersion || !saved.Document.isSound() {
		return nil
	}
	for _, step := range saved.Document.Steps() {
		for i := range step.Verdicts {
			step.Verdicts[i].Version = versions.Add(1)
		}
	}
	return saved.Document
}

// isSound reports whether the branches make a tree of known steps.
func (d *Document) isSound() bool {
	if d == nil || len(d.Branches) < 2 {
		return false
	}
	isTaken := map[ID]bool{d.Main().ID: true}
	for _, b := range d.Branches {
		for _, step := range b.Steps {
			isJoin := step.Kind == spec.JoinStep
			if (&spec.Step{Kind: step.Kind}).Type() == nil || isJoin != (step.With != 0) || isJoin && (isTaken[step.With] || d.Branch(step.With) == nil) {
				return false
			}
			isTaken[step.With] = isJoin
		}
	}
	return len(d.Places()) == len(d.Branches)
}
