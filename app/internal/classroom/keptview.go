package classroom

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/classroom/shelf"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
)

// keptView draws what the browser keeps of the learner's work.
type keptView struct{ room *Classroom }

func spellTime(at time.Time) string { return at.Format("2 Jan 2006, 15:04") }

// renderOrigin says that an exercise is not as mrjoin sets it.
func (v keptView) renderOrigin() ui.Node {
	place := &v.room.place
	return ui.If(place.Variant != "", func() ui.Node {
		own := func() { v.room.Open(Address{Fragment: place.Entrance()}) }
		return ui.TestID(ui.El("div", "row apart run-note",
			ui.Say("p", "fine", "This starts from a link's code or tables. Your work on it is kept apart."),
			ui.Button("quiet small", "Open the plain exercise", own)), "from-link")
	})
}

func (v keptView) renderTablesReset() ui.Node {
	return ui.If(v.room.place.HasOwnTables(), func() ui.Node {
		return ui.El("div", "row apart", ui.Say("p", "fine", "You have changed the tables."),
			ui.TestID(ui.Button("quiet small", "Reset the tables", v.room.resetTables), "tables-reset"))
	})
}

func (v keptView) renderVersions() ui.Node {
	place := &v.room.place
	return ui.If(!place.IsEmpty() && place.LessonNumber != lesson.Marking, func() ui.Node {
		var items []ui.Node
		for _, version := range slices.Backward(place.Versions) {
			items = append(items, v.renderVersion(version))
		}
		return ui.TestID(ui.Details(fmt.Sprintf("Earlier versions (%d)", len(items)),
			ui.Say("p", "fine", "This browser keeps your work until you clear it. It keeps a version of code that you run, and of whatever you replace."),
			ui.If(items != nil, func() ui.Node { return ui.El("ul", "kept-list", items...) }),
			v.renderClear(*place, "Clear this work")), "versions")
	})
}

func (v keptView) renderVersion(version lesson.Version) ui.Node {
	own := v.room.place.Own
	isInForce := version.Equal(lesson.Content{Code: own.Code}) || version.Equal(lesson.Content{Tables: own.Tables})
	what, text := "Tables", ""
	for _, table := range version.Tables {
		if table != nil && table.Name != "" {
			text += table.Name + "\n" + table.Text
		}
	}
	if version.Code != nil {
		text = *version.Code
		what = "Code of " + human.Count(strings.Count(strings.TrimSpace(text), "\n")+1, "line")
	}
	if version.HasPassed {
		what += " · passed"
	}
	restore := ui.OffIf(ui.Button("small", "Restore", func() { v.room.restore(version) }), isInForce, "This is what you have now")
	return ui.El("li", "", ui.Details(spellTime(time.Unix(version.Time, 0))+" · "+what, ui.Say("pre", "kept-text", text)), ui.TestID(restore, "version-restore"))
}

// renderClear asks first, as there is no way back.
func (v keptView) renderClear(place lesson.Place, label string) ui.Node {
	key := shelf.Key(&place)
	if v.room.clearing != key {
		return ui.El("div", "row", ui.TestID(ui.Button("quiet small", label, func() { v.room.clearing = key }), "work-clear"))
	}
	return ui.El("div", "row",
		ui.Button("small", "Keep it", func() { v.room.clearing = "" }),
		ui.TestID(ui.Button("small kill", "Clear it for good", func() { v.room.clearWork(place) }), "work-clear-for-good"))
}

// renderList has some work, each with a way to open and to clear it.
func (v keptView) renderList(entries []*shelf.Entry, open func(*shelf.Entry)) ui.Node {
	return ui.If(len(entries) > 0, func() ui.Node {
		return ui.El("ul", "kept-list", ui.Each(entries, func(_ int, entry *shelf.Entry) ui.Node {
			title := ui.Button("quiet small", titleOf(entry), func() { open(entry) })
			return ui.El("li", "", ui.El("div", "", ui.TestID(title, "work-open"), ui.Say("p", "fine", spellTime(entry.Changed))), v.renderClear(entry.Place, "Clear"))
		})...)
	})
}

func titleOf(entry *shelf.Entry) string {
	switch {
	case entry.Assignment != nil:
		return entry.Assignment.Title
	case entry.LessonNumber == lesson.Setting && entry.Draft.Title == "":
		return "Without a title"
	case entry.LessonNumber == lesson.Setting:
		return entry.Draft.Title
	case !entry.IsExercise():
		return fmt.Sprintf("Lesson %d: %s", entry.LessonNumber+1, entry.Lesson().Short)
	case entry.Variant != "":
		return fmt.Sprintf("Exercise %d, from a link", entry.LessonNumber-len(lesson.All)+1)
	}
	return fmt.Sprintf("Exercise %d: %s", entry.LessonNumber-len(lesson.All)+1, entry.Lesson().Short)
}
