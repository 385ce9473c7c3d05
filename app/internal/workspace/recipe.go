package workspace

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// SaveRecipe saves the choices as a file.
func (w *Workspace) SaveRecipe() {
	choices := w.Choices()
	w.downloadText("mrjoin-recipe.json", string(choices.Recipe()))
}

// RecipeFragment is the choices for a link. A fragment never reaches the server.
func (w *Workspace) RecipeFragment() string {
	choices := w.Choices()
	var compact bytes.Buffer
	_ = json.Compact(&compact, choices.Recipe()) // A recipe is valid JSON.
	return "recipe=" + base64.RawURLEncoding.EncodeToString(compact.Bytes())
}

// OpenRecipeLink takes the choices from what follows "recipe=" in a link.
func (w *Workspace) OpenRecipeLink(encoded string) {
	data, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil || !json.Valid(data) {
		w.Failure = fault.New(fault.Usage, "the recipe in this link is damaged or cut short").Try("Copy the whole link again.")
		return
	}
	w.OpenRecipe("the link", data)
}

// OpenRecipe replaces the choices. The tables stay, and are read as the recipe says.
func (w *Workspace) OpenRecipe(name string, data []byte) {
	options, err := spec.ParseRecipe(data)
	if err != nil {
		w.Failure = fault.From(err).In(name)
		w.Failure.Remedies = nil // They are for the recipe's choices, not for those in force.
		return
	}
	if len(options.Then) > 0 {
		joins := 1 + len(options.Then)
		w.Failure = fault.New(fault.Usage, "the recipe has %d joins, and the page runs one at a time", joins).In(name).
			Try(fmt.Sprintf("The command runs it: give mrjoin join the %d tables, and the recipe's file after --recipe.", joins+1))
		return
	}
	w.Cancel()
	w.dropOutcome()
	w.Options, w.Recipe, w.Suggested, w.fromExample = options, name, false, false
	w.read(spec.Left)
	w.read(spec.Right)
}

// ForgetRecipe goes back to the default choices.
func (w *Workspace) ForgetRecipe() {
	w.Cancel()
	w.dropOutcome()
	w.Options, w.Recipe = spec.Options{}, ""
	w.read(spec.Left)
	w.read(spec.Right)
}

// CommandLine is the command that gives the same result.
func (w *Workspace) CommandLine() string {
	choices := w.Choices()
	output := w.FileName(choices.Format)
	if choices.Format.IsFolder() {
		output = w.stem(spec.Left) + "-joined"
	}
	line := choices.CommandLine
	if w.OnWindows {
		line = choices.WindowsCommandLine
	}
	return line(w.Slots[spec.Left].Path(), w.Slots[spec.Right].Path(), output)
}

// Path is what the command would take for the table. Loose files need a folder to stand for them.
func (s *Slot) Path() string {
	if len(s.Table.Files) > 1 && s.Table.Name == s.Table.Files[0].Name {
		return "FOLDER-OF-" + s.Table.Name
	}
	return s.Table.Name
}
