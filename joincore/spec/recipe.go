package spec

import (
	"bytes"
	"encoding/json"
	"errors"
	"path"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format"
)

// RecipeVersion is that of the recipes that are saved. Each version has more options than the one before.
const RecipeVersion = 10

// firstTreeVersion is the first that holds a Tree, and not Options.
const firstTreeVersion = 8

// MaxRecipeSize is the most bytes that a recipe may have.
const MaxRecipeSize = 1 << 20

type recipe struct {
	Version int `json:"mrjoin_recipe"`
	Tree
}

// Recipe saves the choices as JSON.
func (o *Options) Recipe() []byte {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false) // People edit recipes, and tests hold < and >.
	// Strings and numbers always encode.
	_ = encoder.Encode(recipe{RecipeVersion, o.tree()})
	return data.Bytes()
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
		path := strings.NewReplacer("Options.", "", "Tree.", "", "Branch.", "", "KnownTable.", "").Replace(mismatch.Field)
		return human.Quote(path) + " has the wrong kind of value"
	}
	return strings.TrimPrefix(err.Error(), "json: ")
}

const saveAgain = "Save the recipe again, from the page or the command."

// ParseRecipe reads what Recipe wrote, in this release or an earlier one.
func ParseRecipe(data []byte) (Options, error) {
	if len(data) > MaxRecipeSize {
		return Options{}, fault.New(fault.Usage, "this is not a recipe: it is over %s", human.Size(MaxRecipeSize)).Try(saveAgain)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	var head struct {
		Version int `json:"mrjoin_recipe"`
	}
	if !json.Valid(data) {
		return Options{}, fault.New(fault.Usage, "this is not a recipe, or it is cut short: it is not sound JSON").Try(saveAgain)
	}
	if err := json.Unmarshal(data, &head); err != nil || head.Version < 1 {
		return Options{}, fault.New(fault.Usage, `this is not a recipe: it has no "mrjoin_recipe" version`).Try(saveAgain)
	}
	if head.Version > RecipeVersion {
		return Options{}, fault.New(fault.Usage, "the recipe has version %d, and this mrjoin reads up to %d", head.Version, RecipeVersion).
			Try("Update mrjoin.")
	}
	tree, err := savedTree(data, head.Version)
	if err != nil {
		return Options{}, err
	}
	for _, source := range tree.Tables() {
		source.Reading = source.Reading.ForOtherFiles()
		for i := range source.Files {
			source.Files[i].Reading = source.Files[i].Reading.ForOtherFiles()
		}
	}
	options, err := tree.Options()
	if err != nil {
		return Options{}, err
	}
	if _, err := options.Resolved(); err != nil {
		return Options{}, err
	}
	return options, nil
}

// savedTree is also the one migration: the earlier versions are Options, which know nothing of their tables.
func savedTree(data []byte, version int) (Tree, error) {
	if version >= firstTreeVersion {
		var saved recipe
		err := decodeRecipe(data, &saved)
		return saved.Tree, err
	}
	var saved struct {
		Version int `json:"mrjoin_recipe"`
		Options
	}
	if err := decodeRecipe(data, &saved); err != nil {
		return Tree{}, err
	}
	return saved.Tree()
}

// decodeRecipe refuses a misspelt choice, which must not be dropped in silence.
func decodeRecipe(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return fault.New(fault.Usage, "the recipe is damaged (%s)", damageInWords(err)).Try(saveAgain)
	}
	return nil
}
