package spec

import (
	"bytes"
	"encoding/json"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// RecipeVersion is the version of the recipes that this release writes.
const RecipeVersion = 1

// MaxRecipeSize is the most bytes that a recipe may have.
const MaxRecipeSize = 1 << 20

type recipe struct {
	Version int `json:"mrjoin_recipe"`
	Options
}

// Recipe saves the choices as JSON.
func (o *Options) Recipe() []byte {
	// Strings and numbers always marshal.
	data, _ := json.MarshalIndent(recipe{RecipeVersion, *o}, "", "  ")
	return append(data, '\n')
}

// ParseRecipe reads what Recipe wrote, in this release or an earlier one.
func ParseRecipe(data []byte) (Options, error) {
	const advice = "Save the recipe again, from the page or with --save-recipe."
	if len(data) > MaxRecipeSize {
		return Options{}, fault.New(fault.Usage, "this is not a recipe: it is over %s", human.Size(MaxRecipeSize)).Try(advice)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	var head struct {
		Version int `json:"mrjoin_recipe"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return Options{}, fault.New(fault.Usage, "this is not a recipe (%v)", err).Try(advice)
	}
	if head.Version < 1 {
		return Options{}, fault.New(fault.Usage, `this is not a recipe: it has no "mrjoin_recipe" version`).Try(advice)
	}
	if head.Version > RecipeVersion {
		return Options{}, fault.New(fault.Usage, "the recipe has version %d, and this mrjoin reads up to %d", head.Version, RecipeVersion).
			Try("Update mrjoin.")
	}
	// A misspelt choice must not be dropped in silence.
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	var saved recipe
	if err := decoder.Decode(&saved); err != nil {
		return Options{}, fault.New(fault.Usage, "the recipe is damaged (%v)", err).Try(advice)
	}
	if _, err := saved.Resolved(); err != nil {
		return Options{}, err
	}
	return saved.Options, nil
}
