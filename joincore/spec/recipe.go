package spec

import (
	"bytes"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format"
)

// A recipe is saved in the lowest version that can hold it, so that earlier releases open it too.
const (
	// RecipeVersion holds one join, and the columns picked by name.
	RecipeVersion = 1
	// StepsRecipeVersion adds chains, filters, stars, names for columns, totals, sorting,
	// kept columns and readings for single files.
	StepsRecipeVersion = 2
	// MatchingRecipeVersion adds conditions, pairing off, comparing, rules for one pair, and more rules.
	MatchingRecipeVersion = 3
	// SimilarRecipeVersion adds similar keys.
	SimilarRecipeVersion = 4
	// FormatsRecipeVersion adds escapes, and JSON and Parquet as the result's format.
	FormatsRecipeVersion = 5
	// ValuesRecipeVersion adds the notation of one table or file, the report in a workbook, and more units of time.
	ValuesRecipeVersion = 6
	// ReportsRecipeVersion adds header rows, lines below the table, total rows, filling down and a column for the file.
	ReportsRecipeVersion = 7
)

// MaxRecipeSize is the most bytes that a recipe may have.
const MaxRecipeSize = 1 << 20

type recipe struct {
	Version int `json:"mrjoin_recipe"`
	Options
}

// Recipe saves the choices as JSON.
func (o *Options) Recipe() []byte {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false) // People edit recipes, and tests hold < and >.
	// Strings and numbers always encode.
	_ = encoder.Encode(recipe{o.Version(), *o})
	return data.Bytes()
}

// Version is the lowest version of a recipe that can hold these choices.
func (o *Options) Version() int {
	isStar := func(column string) bool { return column == "left.*" || column == "right.*" }
	version := o.Within.version()
	if len(o.Then) > 0 || slices.ContainsFunc(o.Select, isStar) {
		version = max(version, StepsRecipeVersion)
	}
	for _, option := range AllOptions {
		if option.Get(o) != nil {
			version = max(version, option.Since)
		}
	}
	isNewer := func(rule Rule) bool { return !slices.Contains(firstRules, rule) }
	if o.How == Compare || o.Match == MatchOnce || slices.ContainsFunc(o.Keys, isNewer) {
		version = max(version, MatchingRecipeVersion)
	}
	if o.Format.entry().Typed {
		version = max(version, FormatsRecipeVersion)
	}
	for _, file := range slices.Concat(o.LeftFiles, o.RightFiles) {
		version = max(version, (&Options{Left: file.Reading}).Version())
	}
	for i := range o.Then {
		version = max(version, o.Then[i].Version())
	}
	return version
}

// IsRecipe reports whether a file is meant as a recipe, sound or not: it is JSON with a recipe's version field.
func IsRecipe(data []byte) bool {
	_, after, hasField := bytes.Cut(data, []byte(`"mrjoin_recipe"`))
	return hasField && bytes.HasPrefix(bytes.TrimLeft(data, "\ufeff \t\r\n"), []byte("{")) && bytes.HasPrefix(bytes.TrimSpace(after), []byte(":"))
}

// MayNameRecipe is false for the name of a file that is surely a table.
func MayNameRecipe(name string) bool {
	known := format.WithExtension(path.Ext(name))
	return known == nil || known.Name == string(JSON)
}

func damageInWords(err error) string {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return human.Quote(strings.TrimPrefix(mismatch.Field, "Options.")) + " has the wrong kind of value"
	}
	return strings.TrimPrefix(err.Error(), "json: ")
}

// ParseRecipe reads what Recipe wrote, in this release or an earlier one.
func ParseRecipe(data []byte) (Options, error) {
	const advice = "Save the recipe again, from the page or the command."
	if len(data) > MaxRecipeSize {
		return Options{}, fault.New(fault.Usage, "this is not a recipe: it is over %s", human.Size(MaxRecipeSize)).Try(advice)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	var head struct {
		Version int `json:"mrjoin_recipe"`
	}
	if !json.Valid(data) {
		return Options{}, fault.New(fault.Usage, "this is not a recipe, or it is cut short: it is not sound JSON").Try(advice)
	}
	if err := json.Unmarshal(data, &head); err != nil || head.Version < 1 {
		return Options{}, fault.New(fault.Usage, `this is not a recipe: it has no "mrjoin_recipe" version`).Try(advice)
	}
	if head.Version > ReportsRecipeVersion {
		return Options{}, fault.New(fault.Usage, "the recipe has version %d, and this mrjoin reads up to %d",
			head.Version, ReportsRecipeVersion).
			Try("Update mrjoin.")
	}
	// A misspelt choice must not be dropped in silence.
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	var saved recipe
	if err := decoder.Decode(&saved); err != nil {
		return Options{}, fault.New(fault.Usage, "the recipe is damaged (%s)", damageInWords(err)).Try(advice)
	}
	if _, err := saved.Resolved(); err != nil {
		return Options{}, err
	}
	return saved.Options, nil
}
