package join

import (
	"regexp"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func warnAboutTable(r *run, found *findings, side spec.Side) error {
	t, account := r.tables[side], found.account(r, side)
	if r.turn.isFirst() {
		t.WarnAboutRows(&r.Log, found.splitsOf(side))
	}
	if err := t.WarnAboutKeys(r.Context, keyStatsOf(found.read[side]), keyStatsOf(found.read[side.Other()])); err != nil {
		return err
	}
	if !r.turn.isFirst() {
		return nil
	}
	t.OwnTests().Warn(&r.Log, account.Own, account.Rows, t.Label)
	return input.RefuseClash(r.Runner, t.OwnTests(), account.Own.Clash, t.Named)
}

func keyStatsOf(splits []*record.SplitResult) []*keys.Stats {
	stats := make([]*keys.Stats, len(splits))
	for i, split := range splits {
		stats[i] = &split.Keys
	}
	return stats
}

func warnAboutPlaceholders(log *remark.Log, options *spec.Options, tally *match.Tally) {
	if options.How == spec.Compare {
		return // Blank keys pair there too.
	}
	for _, key := range tally.Placeholders {
		log.Advise(options.AlsoBlank(string(keys.PlaceholderIn([]byte(key.Key)))),
			"The key %s paired %s with %s. If it stands for no value, those pairs are false: count it as blank, as a blank key matches nothing.",
			human.Quote(keys.Show(key.Key)), human.Count(key.Left, "left row"), human.Count(key.Right, "right row"))
	}
}

// warnAboutSeveralKeys tells of texts whose other keys would look unmatched in silence.
func warnAboutSeveralKeys(r *run, found *findings) {
	if found.severalKeys == 0 || r.Options.EachKey || r.Options.How == spec.Compare {
		return
	}
	condition := r.Report.Plan.Condition
	r.Advise(fault.Set("Match each key in the text", "each-key", "true"),
		"%s holds more than one %s in %s, and only the longest was matched. If each one counts, match them all.",
		human.Quote(condition.Left), human.Quote(condition.Right[0]), human.Count(found.severalKeys, "row"))
}

var longitudeName, latitudeName = regexp.MustCompile(`(?i)(^|[^a-z])(lon|lng)|^x$`), regexp.MustCompile(`(?i)(^|[^a-z])lat|^y$`)

// warnAboutCondition tells of slips that still match every row.
func warnAboutCondition(r *run) {
	told := r.Report.Plan.Condition
	switch {
	case told == nil:
	case told.Kind == spec.NearestPlace:
		warnAboutSwappedAxes(r, told)
	case told.Kind == spec.NearestValue && !told.ExcludeEqual && told.Left == told.Right[0] && r.Report.Left.Name == r.Report.Right.Name:
		r.Advise(fault.Set("Pass over equal values", "exclude-equal", "true"),
			"The table was joined with itself, so each row is its own nearest. For the one before or after it, pass over equal values.")
	case told.Kind == spec.Overlapping && r.Report.Left.Name == r.Report.Right.Name && slices.Equal(told.Of(spec.Left), told.Right):
		r.Warn("The table was joined with itself, so each row overlaps its own copy, and each clash stands twice. For each clash once, " +
			"add a formula such as [id] < [id_right] on a column that tells rows apart, and keep the rows where it is true.")
	}
}

func warnAboutSwappedAxes(r *run, told *report.Condition) {
	given := spec.TwoEach{Left: [2]string(told.Of(spec.Left)), Right: [2]string(told.Right)}
	meant := given
	var swapped []string
	for _, names := range []*[2]string{&meant.Left, &meant.Right} {
		if longitudeName.MatchString(names[0]) && latitudeName.MatchString(names[1]) {
			swapped = append(swapped, names[0])
			slices.Reverse(names[:])
		}
	}
	if swapped != nil {
		r.Advise(fault.Set("Put the latitudes first", "nearest-place", meant.String()),
			"%s stood for latitudes, though the names say otherwise. The latitude is named first.", human.List(swapped))
	}
}

// warnAboutSwappedTexts goes by the first keys of a join in which nothing matched.
func warnAboutSwappedTexts(log *remark.Log, told *report.Step) {
	condition, none := told.Plan.Condition, told.NoMatch
	if condition == nil || condition.Kind != spec.InText || none == nil {
		return
	}
	meanLength := func(texts []string) int { return len(strings.Join(texts, "")) / max(len(texts), 1) }
	if meanLength(none.RightKeys) > meanLength(none.LeftKeys) {
		log.Warn("The keys sought from %s are longer than the texts in %s. To seek %s within %s, swap the two tables.",
			told.Right.Name, told.Left.Name, human.Quote(condition.Left), human.Quote(condition.Right[0]))
	}
}
