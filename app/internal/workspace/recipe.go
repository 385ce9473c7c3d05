package workspace

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strconv"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// sharedJob is the whole job as it stands on the screen, for use elsewhere.
func (w *Workspace) sharedJob() engine.Job {
	job := w.Plan.job(len(w.Plan.Joins))
	if step, ok := w.Plan.Last().asSelection(); ok && len(w.Plan.Joins) == 1 {
		job.Options = step
	}
	return job
}

// sharedOptions are its choices, with those on what is saved.
func (w *Workspace) sharedOptions() spec.Options {
	options := w.sharedJob().Options
	options.WithReport = w.WithReport()
	return options
}

// recipe leaves out a "go on anyway" that was said for these tables, so that the guard stops others.
func (w *Workspace) recipe() []byte {
	options := w.sharedOptions()
	for number, j := range w.state.Joins {
		options.Step(number).AllowLarge = j.AllowLarge && j.Preset.AllowLarge
	}
	options.Known = w.knownTables(options)
	return options.Recipe()
}

// knownTables is nil while the job lacks a table or a key.
func (w *Workspace) knownTables(options spec.Options) []spec.KnownTable {
	if !w.Plan.Ready() {
		return nil
	}
	headings := []*engine.Heading{w.Plan.Joins[0].Tables[spec.Left]}
	for _, planned := range w.Plan.Joins {
		headings = append(headings, planned.Tables[spec.Right])
	}
	job := w.sharedJob()
	job.Options = options
	known, _ := engine.KnownTables(job, headings) // A job that is ready has been planned.
	return known
}

// SaveRecipe saves the steps as a file.
func (w *Workspace) SaveRecipe() { w.downloadText("mrjoin-recipe.json", string(w.recipe())) }

// RecipeFragment is the steps for a link. A fragment never reaches the server.
func (w *Workspace) RecipeFragment() string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, w.recipe()) // A recipe is valid JSON.
	return "recipe=" + base64.RawURLEncoding.EncodeToString(compact.Bytes())
}

// OpenRecipeLink takes the steps from what follows "recipe=" in a link.
func (w *Workspace) OpenRecipeLink(encoded string) {
	data, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil || !json.Valid(data) {
		w.Failure = fault.New(fault.Usage, "the recipe in this link is damaged or cut short").Try("Copy the whole link again.")
		return
	}
	w.OpenRecipe("the link", data)
}

// OpenRecipe replaces the steps. The tables stay, and are read as the recipe says.
func (w *Workspace) OpenRecipe(name string, data []byte) {
	options, err := spec.ParseRecipe(data)
	if err == nil && slices.ContainsFunc(options.Stages(), func(stage *spec.Options) bool { return stage.NoJoin || stage.Bracket != nil }) {
		err = fault.New(fault.Usage, "this recipe has steps that follow no join, which the page cannot show").
			Try("Run it with the command: mrjoin join TABLE... --recipe FILE.")
	}
	if err != nil {
		w.Failure = fault.From(err).In(name)
		w.Failure.Remedies = nil // They are for the recipe's choices, not for those in force.
		return
	}
	w.View, w.Editing = TablesView, 0
	w.change(func(s *state) {
		joins := 1 + len(options.Then)
		for place := len(s.Places) - 1; place > joins; place-- {
			s.use(place, nil)
		}
		old := s.Places
		s.Recipe, s.Joins, s.Places = name, s.bareJoins(joins), make([]*Table, joins+1)
		for number := range s.Joins {
			step := withoutReadings(*options.Step(number))
			s.Joins[number].Options, s.Joins[number].Preset = step, step
		}
		for place := range s.Places {
			table := &Table{Awaited: true}
			if place < len(old) && old[place].Filled() {
				table = old[place]
			}
			number, side := Locate(place)
			reading := readingIn(options.Step(number), side)
			s.Places[place] = w.revised(table, func(t *Table) { t.Reading, t.Preset = reading, reading })
		}
	})
}

// bareJoins returns joins without choices. They keep their verdicts, which are the user's work and no recipe's.
func (s *state) bareJoins(count int) []join {
	joins := make([]join, count)
	for number := range min(count, len(s.Joins)) {
		joins[number].Verdicts = s.Joins[number].Verdicts
	}
	return joins
}

// ForgetRecipe goes back to the default choices. The tables stay.
func (w *Workspace) ForgetRecipe() {
	w.View = TablesView
	w.change(func(s *state) {
		s.Recipe, s.Joins = "", s.bareJoins(len(s.Joins))
		for place, table := range s.Places {
			s.Places[place] = nil
			if table.Filled() {
				s.Places[place] = w.revised(table, func(t *Table) { t.Reading, t.Preset = Reading{}, Reading{} })
			}
		}
	})
}

// CommandLine is the command that gives the same result.
func (w *Workspace) CommandLine() string {
	options := w.sharedOptions()
	output := w.FileName(options.Format)
	switch {
	case options.WithReport:
		output = w.FileName(spec.XLSX)
	case options.Format.IsFolder():
		output = w.stem(-1)
	}
	quote := spec.ShellQuote
	if w.OnWindows {
		quote = spec.WindowsQuote
	}
	var paths []string
	for place, table := range w.state.Places {
		paths = append(paths, pathOf(table, place))
	}
	return options.ChainCommandLine(quote, output, paths...)
}

// pathOf is what the command would take for a table.
func pathOf(table *Table, place int) string {
	switch {
	case table == nil || table.Name == "":
		return "TABLE" + strconv.Itoa(place+1)
	case table.Gathered:
		return "FOLDER-OF-" + table.Name
	}
	return table.Name
}
