// Package spark writes a join as a PySpark job that gives the same rows.
//
// The job is put together from the Python in script/, which holds no text of
// the user's. Such text enters only the settings at the top, as string literals.
package spark

import (
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Job returns a script to run as `spark-submit job.py LEFT RIGHT OUT`. What
// Spark cannot do the same way is refused with a *fault.Error.
func Job(d *engine.Description) ([]byte, error) {
	if err := refusal(d); err != nil {
		return nil, err
	}
	needed := features(d)
	return assemble(needed, settings(d, needed)), nil
}

// features says which of the script's #if sections a join needs.
func features(d *engine.Description) map[string]bool {
	o := &d.Options
	// Semi and anti joins ask only whether there is a partner.
	pairsAll := o.Match == spec.MatchAll && !o.How.Filters()
	shuffle := o.Strategy == spec.ReduceSide || o.Strategy == spec.Auto && (o.How.KeepsUnmatched(spec.Right) || o.Reducers > 0)
	needed := map[string]bool{
		"broadcast":    o.Strategy == spec.MapSide,
		"shuffle":      shuffle,
		"auto":         o.Strategy == spec.Auto && !shuffle,
		"reducers":     shuffle && o.Reducers > 0,
		"pick":         o.Match != spec.MatchAll && !o.How.Filters(),
		"last":         o.Match == spec.MatchLast,
		"match-blank":  o.MatchBlank,
		"skip-bad":     o.BadRows == spec.SkipBadRows,
		"expect":       o.Expect != "",
		"unique-left":  o.Expect.Unique(spec.Left),
		"unique-right": o.Expect.Unique(spec.Right),
		// With one side unique, the result has no more rows than the inputs.
		"guard": pairsAll && o.Expect == "" && !o.AllowLarge,
	}
	for _, rule := range o.Keys {
		needed[string(rule)] = true
	}
	for side, table := range d.Tables {
		file := table.Files[0]
		for feature, used := range map[string]bool{
			"spaced":     file.SpaceAfter,
			"no-quotes":  o.Reading(spec.Side(side)).NoQuotes,
			"margin":     table.Margin > 0,
			"headerless": !file.HasHeader,
			"folder":     len(table.Files) > 1,
			"utf16":      strings.HasPrefix(file.Encoding, "utf-16"),
			"recoded":    file.Encoding != "utf-8",
			"lax-codec":  isLax(file.Encoding),
		} {
			needed[feature] = needed[feature] || used
		}
	}
	return needed
}
