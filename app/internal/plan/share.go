package plan

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"path"
	"slices"
	"strconv"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Shared is the whole job as it stands on the screen, for use elsewhere.
type Shared struct {
	plan *Plan
	job  *Job
}

// Shared returns that.
func (p *Plan) Shared() Shared { return Shared{p, p.Result().Job()} }

// options has the steps in as few stages as hold them.
func (s Shared) options(stepwise spec.Options) spec.Options {
	settings := &s.plan.Document.Settings
	stepwise.WithReport = settings.WithReport
	// The page's workbook always has the reasons.
	stepwise.Reasons = settings.Reasons || settings.WithReport
	stepwise.IntoWorkbook = settings.IntoWorkbook
	tree, err := stepwise.Tree()
	if err != nil {
		return stepwise
	}
	tree.Branch = tree.Condensed()
	options, err := tree.Options()
	if err != nil {
		return stepwise
	}
	options.Known = nil
	return options
}

// Job is for the engine, to run or to describe.
func (s Shared) Job() engine.Job {
	job := s.job.ForEngine()
	job.Options = s.options(job.Options)
	dropChoicesOnSaving(&job.Options)
	return job
}

// Options are those of the recipe. They leave out a "go on anyway" that was said for these tables, so that the guard stops others.
func (s Shared) Options() spec.Options {
	stepwise := s.job.Options.Clone()
	for number, stage := range stepwise.Stages() {
		if step := s.plan.Step(s.job.Stages[number].Step); step != nil {
			stage.AllowLarge = step.AllowLarge && step.Preset.AllowLarge
		}
	}
	options := s.options(stepwise)
	options.Known = s.known()
	return options
}

// Places lists those of the recipe's tables.
func (s Shared) Places() []document.ID { return s.job.Places }

// known is what the job needs of its tables or, while it lacks one or a key, what was known of them before.
func (s Shared) known() []spec.KnownTable {
	if s.plan.Ready() {
		headings := lists.Map(s.job.Places, func(id document.ID) *engine.Heading { return s.plan.Branch(id).Look.Heading })
		if known, err := engine.KnownTables(s.job.ForEngine(), headings); err == nil {
			return known
		}
	}
	known := make([]spec.KnownTable, len(s.job.Tables))
	for i, table := range s.job.Tables {
		if table != nil && table.Name != "" {
			known[i] = spec.KnownTable{Name: path.Base(table.Name), Columns: table.Known, SameAs: 1 + slices.IndexFunc(s.job.Tables[:i], table.HasFilesOf)}
		}
	}
	return known
}

// KnownColumns has those by which each place knows its table again.
func (s Shared) KnownColumns() map[document.ID][]string {
	columns := map[document.ID][]string{}
	for number, known := range s.known() {
		columns[s.job.Places[number]] = known.Columns
	}
	return columns
}

// Recipe is the steps as a file.
func (s Shared) Recipe() []byte { return new(s.Options()).Recipe() }

// Fragment is the steps for a link. A fragment never reaches the server.
func (s Shared) Fragment() string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, s.Recipe()) // A recipe is valid JSON.
	return "recipe=" + base64.RawURLEncoding.EncodeToString(compact.Bytes())
}

// PairsStage returns the number by which the command knows a step's files of verdicts.
func (s Shared) PairsStage(step *Step) int {
	isEarlier := func(other *Step) bool {
		return other.IsInForce() && other.InForce.Pairs != nil && other.Number < step.Number
	}
	earlier := len(lists.Only(s.plan.Steps, isEarlier))
	options := s.options(s.job.Options)
	for number, stage := range options.Stages() {
		if len(stage.Pairs) == 0 {
			continue
		}
		if earlier == 0 {
			return number
		}
		earlier--
	}
	return 0
}

// CommandLine is the command that gives the same result.
func (s Shared) CommandLine(quote func(string) string) string {
	options := s.options(s.job.Options)
	stem := s.plan.Result().Stem()
	output := FileName(stem, options.Format)
	switch {
	case s.WritesWorkbook():
		output = FileName(stem, spec.XLSX)
	case options.Format.IsFolder():
		output = stem
	}
	return options.ChainCommandLine(quote, output, s.Paths()...)
}

// WritesWorkbook reports whether a choice on saving leaves the command no other format.
func (s Shared) WritesWorkbook() bool {
	settings := &s.plan.Document.Settings
	return settings.WithReport || settings.IntoWorkbook
}

// The marks of a path that only stands for a table.
const (
	FolderMark = "FOLDER-OF-"
	OtherMark  = "OTHER-FOLDER/"
)

// Paths are what the command would take for the tables.
func (s Shared) Paths() (paths []string) {
	for number, table := range s.job.Tables {
		name := "TABLE" + strconv.Itoa(number+1)
		if table != nil && table.Name != "" {
			name = table.Name
		}
		if table != nil && table.Gathered {
			name = FolderMark + name
		}
		// Two files of one name cannot lie in one folder.
		for at := slices.Index(paths, name); at >= 0 && !table.HasFilesOf(s.job.Tables[at]); at = slices.Index(paths, name) {
			name = OtherMark + name
		}
		paths = append(paths, name)
	}
	return paths
}

// Stem names the rows in the name of a file.
func (r Rows) Stem() string {
	if goal := r.plan.Document.Goal; goal.Ending != "" && r.IsResult() {
		named := r.Branch
		if join := r.LastJoin(); join != nil && join.How == spec.Compare {
			named = join.Right // The changes are the new version's.
		}
		return named.Stem() + goal.Ending
	}
	if r.LastJoin() != nil {
		return r.Branch.Stem() + "-joined"
	}
	return r.Branch.Stem() + "-prepared"
}

// Stem names the table there.
func (b *Branch) Stem() string {
	if b.Table == nil || b.Table.Name == "" {
		return "table"
	}
	return b.Table.Title()
}

// FileName is what rows are saved as.
func FileName(stem string, format spec.Format) string {
	if format.IsFolder() {
		return stem + ".zip"
	}
	return stem + format.Extension()
}
