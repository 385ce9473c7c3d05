package workspace

import (
	"encoding/json"
	"slices"

	"mrjoin/app/internal/examples"
	"mrjoin/joincore/engine"
)

// keptVersion rises when what Keepsake writes would be misread.
const keptVersion = 1

type kept struct {
	Version int
	State   state
}

// Keepsake is the steps and the names of the tables, for a reload to bring back. It holds no cell but the keys in verdicts.
func (w *Workspace) Keepsake() string {
	s := w.state.clone()
	for place, table := range s.Places {
		if table != nil {
			s.Places[place] = &Table{Table: engine.Table{Name: table.Name}, Reading: table.Reading, Preset: table.Preset, Example: table.Example,
				Awaited: true, Wanted: Wanted{table.Parts(), slices.IndexFunc(w.state.Places, table.hasOriginOf)}}
		}
	}
	for number, planned := range w.Plan.Joins {
		s.Joins[number].Verdicts = keptVerdicts(s.Joins[number].Verdicts)
		if planned.Key.Suggested && !planned.Key.InDoubt() {
			dropKey(&s.Joins[number].Options)
			s.Joins[number].On = planned.Options.On
		}
	}
	data, _ := json.Marshal(kept{keptVersion, s}) // Strings and numbers always encode.
	return string(data)
}

// Restore takes up what Keepsake wrote. Each table but an example's is then asked for by its name.
func (w *Workspace) Restore(keepsake string) {
	var saved kept
	err := json.Unmarshal([]byte(keepsake), &saved)
	s := saved.State
	if err != nil || saved.Version != keptVersion || len(s.Joins) == 0 || len(s.Places) != len(s.Joins)+1 {
		return
	}
	var builtIn []examples.Table
	for _, example := range examples.All() {
		builtIn = append(builtIn, example.Tables[:]...)
	}
	for place, table := range s.Places {
		for _, example := range builtIn {
			if table != nil && table.Example && table.Name == example.Name {
				if made := w.exampleTable(example); made != nil {
					made.Reading, made.Preset = table.Reading, table.Preset
					s.Places[place] = made
				}
			}
		}
	}
	for _, j := range s.Joins {
		for i := range j.Verdicts {
			w.verdictSets++
			j.Verdicts[i].id = w.verdictSets
		}
	}
	w.enter(s)
}
