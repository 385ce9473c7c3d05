package session

import (
	"bytes"
	"encoding/base64"
	"encoding/json"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// SaveRecipe saves the choices as a file.
func (s *Session) SaveRecipe() {
	choices := s.Choices()
	s.downloadText("mrjoin-recipe.json", string(choices.Recipe()))
}

// RecipeFragment is the choices for a link. A fragment never reaches the server.
func (s *Session) RecipeFragment() string {
	choices := s.Choices()
	var compact bytes.Buffer
	_ = json.Compact(&compact, choices.Recipe()) // A recipe is valid JSON.
	return "recipe=" + base64.RawURLEncoding.EncodeToString(compact.Bytes())
}

// OpenRecipeLink takes the choices from what follows "recipe=" in a link.
func (s *Session) OpenRecipeLink(encoded string) {
	data, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil || !json.Valid(data) {
		s.Failure = fault.New(fault.Usage, "the recipe in this link is damaged or cut short").Try("Copy the whole link again.")
		return
	}
	s.OpenRecipe("the link", data)
}

// OpenRecipe replaces the choices. The tables stay, and are read as the recipe says.
func (s *Session) OpenRecipe(name string, data []byte) {
	options, err := spec.ParseRecipe(data)
	if err != nil {
		s.Failure = fault.From(err).In(name)
		return
	}
	s.Cancel()
	s.dropOutcome()
	s.Options, s.Recipe, s.Suggested, s.fromExample = options, name, false, false
	s.read(spec.Left)
	s.read(spec.Right)
}

// ForgetRecipe goes back to the default choices.
func (s *Session) ForgetRecipe() {
	s.Options, s.Recipe = spec.Options{}, ""
	s.read(spec.Left)
	s.read(spec.Right)
}

// CommandLine is the command that gives the same result.
func (s *Session) CommandLine() string {
	choices := s.Choices()
	output := s.FileName(choices.Format)
	if choices.Format == spec.Hadoop {
		output = s.stem(spec.Left) + "-joined"
	}
	return choices.CommandLine(s.Slots[spec.Left].Path(), s.Slots[spec.Right].Path(), output)
}

// Path is what the command would take for the table. Loose files need a folder to stand for them.
func (s *Slot) Path() string {
	if len(s.Table.Files) > 1 && s.Table.Name == s.Table.Files[0].Name {
		return "FOLDER-OF-" + s.Table.Name
	}
	return s.Table.Name
}
