package sample

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// KeyNames lists the left columns by which a key is named: those that must be equal or, if none must, those of the condition.
func KeyNames(f *join.Finished) (names []string) {
	left := f.Tables[spec.Left]
	for _, column := range naming(left.Key).Columns {
		names = append(names, left.Named.Name(column))
	}
	return names
}

func naming(key keys.Spec) keys.Spec {
	if len(key.Columns) == 0 {
		return keys.Spec{Columns: key.Tail.Columns}
	}
	key.Tail = nil
	return key
}

// chooseNamed looks for a row with such cells, as a similar key or a condition may make another key of them.
func (s *sampler) chooseNamed(cells []string) error {
	if cells == nil {
		return nil
	}
	if names := KeyNames(s.Finished); len(cells) != len(names) {
		return fault.New(fault.Usage, "a key has %s here", human.Count(len(names), "part")).Try("Give a value for each of " + human.List(names) + ".")
	}
	for _, side := range spec.Sides {
		probes := probesFor(naming(s.Tables[side].Key), cells)
		if probes == nil {
			continue
		}
		if isFound, err := s.chooseFirst(report.NamedKey, side, seekArgs{Probes: probes}); isFound || err != nil {
			return err
		}
	}
	left, right := &s.told.Left, &s.told.Right
	missing := fault.New(fault.Usage, "no row of %s or %s has the key %s", left.Name, right.Name, human.Quote(keys.ShowParts(cells)))
	if left.FilteredRows+right.FilteredRows > 0 {
		return missing.Try("Rows that a filter dropped are not looked at.")
	}
	return missing
}

// probesFor reads the cells under the join's rules and also as plain text, since a rule may expect another notation than the file's.
func probesFor(key keys.Spec, cells []string) (probes []probe) {
	if len(key.Columns) != len(cells) {
		return nil
	}
	readings := []keys.Spec{key}
	if slices.ContainsFunc(key.Forms, func(form keys.Form) bool { return form.Twin != 0 }) {
		readings = append(readings, keys.Spec{Columns: key.Columns})
	}
	for _, reading := range readings {
		typed := reading.Clone()
		typed.Columns = table.Every(len(cells))
		for i := range typed.Forms {
			typed.Forms[i].Twin = 0
		}
		if wanted := keys.NewExtractor(typed).KeyOf(cells); len(wanted) > 0 {
			probes = append(probes, probe{reading, wanted})
		}
	}
	return probes
}
