package plan

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Line is a choice in the list of steps, below the table or the step that it belongs to. None is in force without one.
type Line struct {
	Text string
	// Paused says why the choice is not in force now, or is "".
	Paused string
	// IsVerdicts says that it stands for verdicts, which have a menu of their own.
	IsVerdicts bool
	Remove     Edit
	// Offers would put a paused choice in force.
	Offers []Offer
}

// Offer is a change, with the words of its button.
type Offer struct {
	Label string
	Take  Edit
}

// Lines tell how the table is read.
func (b *Branch) Lines() (lines []Line) {
	table := b.Table
	add := func(text string, edit func(*document.Table)) {
		lines = append(lines, Line{Text: text, Remove: func(d *document.Document) { d.Revise(b.ID, edit) }})
	}
	if table == nil {
		return nil
	}
	if table.All != (spec.Reading{}) {
		add("Read "+b.filesInWords()+" "+readingInWords(table.All, table.Name), func(t *document.Table) {
			t.Edit("", func(r *spec.Reading) { *r = spec.Reading{} })
		})
	}
	for _, own := range table.Own {
		add("Read "+own.File+" "+readingInWords(own.Reading, own.File), func(t *document.Table) { t.Forget(own.File) })
	}
	if table.Aside {
		add("Set rows with too many cells aside", func(t *document.Table) { t.Aside = false })
	}
	return lines
}

// SettingLines tell of the choices for the whole job.
func (p *Plan) SettingLines() (lines []Line) {
	settings := &p.Document.Settings
	for _, option := range spec.AllOptions {
		isInReport := option.Name == "reasons" && settings.WithReport
		if option.Scope == spec.WholeJob && option.Get(settings) != nil && !isInReport {
			remove := func(d *document.Document) { option.Copy(&d.Settings, &spec.Options{}) }
			lines = append(lines, Line{Text: optionInWords(&option, settings), Remove: remove})
		}
	}
	return lines
}

// listedApart are the options that a join's own sentence or lines of their own tell of.
var listedApart = append([]string{"how", "rule", "ignore", "changed"}, key.Options...)

// Lines has the step's choices beside those in its sentence. It goes by the table of all options, so one that has no words still shows, as its flag.
func (s *Step) Lines() (lines []Line) {
	if s.HasPasses() {
		lines = slices.Concat(lists.Map(s.Key.Passes, (*Pass).lines)...)
	}
	for _, option := range spec.AllOptions {
		isInSentence := slices.Contains(listedApart, option.Name) || s.Right == nil && option.Step() == s.Kind
		if isInSentence || option.ForPass && s.HasPasses() || option.Get(&s.Options) == nil {
			continue
		}
		line := Line{Text: optionInWords(&option, &s.Options), Remove: s.Choose(func(o *spec.Options) { option.Copy(o, &spec.Options{}) })}
		if gone := lists.Only(s.Select, func(selector string) bool { return s.Out != nil && !s.canSelect(selector) }); option.Name == "select" && gone != nil {
			line.Text += ". Not there now: " + lists.InWords(gone, ", ", selectorInWords)
		}
		lines = append(lines, line)
	}
	return slices.Concat(lines, s.VerdictLines(), s.columnLines())
}

// lines tells of one of several passes, and of the choices that are not among its pairs.
func (p *Pass) lines() []Line {
	lines := []Line{{Text: p.Sentence(), Remove: p.Remove()}}
	for _, option := range spec.AllOptions {
		isInSentence := slices.Contains(listedApart, option.Name) || option.Name == "keys"
		if option.ForPass && !isInSentence && option.Get(&p.Options) != nil {
			remove := p.Choose(func(o *spec.Options) { option.Copy(o, &spec.Options{}) })
			lines = append(lines, Line{Text: p.Of(optionInWords(&option, &p.Options)), Remove: remove})
		}
	}
	return lines
}

// columnLines has a line for each column with rules of its own, and for each that a comparison treats apart.
func (s *Step) columnLines() (lines []Line) {
	add := func(text string, isInForce bool, remove func(*spec.Options)) {
		line := Line{Text: text, Remove: s.Choose(remove)}
		if !isInForce {
			line.Paused = "Not applied: that column is not compared now."
		}
		lines = append(lines, line)
	}
	for i, given := range s.Rules {
		isThis := func(other spec.PairRules) bool { return other.Column == given.Column }
		if !s.HasPasses() {
			add("Compare "+human.Quote(given.Column)+" "+key.RulesInWords(given.Rules), slices.ContainsFunc(s.InForce.Rules, isThis),
				func(o *spec.Options) { o.Rules = lists.Without(o.Rules, i) })
		}
	}
	for i, ref := range s.Ignore {
		add("Overlook changes in "+human.Quote(ref), slices.Contains(s.InForce.Ignore, ref), func(o *spec.Options) { o.Ignore = lists.Without(o.Ignore, i) })
	}
	if s.Changed != "" {
		add("Keep rows where "+human.Quote(s.Changed)+" changed", s.InForce.Changed != "", func(o *spec.Options) { o.Changed = "" })
	}
	return lines
}

// LeftOut has the words of each step and choice that is paused, and so is in no recipe and no command.
func (p *Plan) LeftOut() (texts []string) {
	for _, s := range p.Steps {
		if !s.IsInForce() && (s.ID != p.Document.WaitingJoin() || len(s.Args()) > 0) {
			texts = append(texts, s.Sentence())
		}
		for _, line := range s.Lines() {
			if line.Paused != "" && !line.IsVerdicts {
				texts = append(texts, line.Text)
			}
		}
	}
	return texts
}
