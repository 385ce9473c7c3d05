package lesson

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Content stands in place of a lesson's tables and starting point, as far as it is not nil.
type Content struct {
	Tables [2]*Table `json:"tables"`
	Code   *string   `json:"code,omitempty"`
}

// over fills the gaps from what lies below.
func (c Content) over(below Content) Content {
	for side := range c.Tables {
		c.Tables[side] = cmp.Or(c.Tables[side], below.Tables[side])
	}
	c.Code = cmp.Or(c.Code, below.Code)
	return c
}

// Equal compares what two contents hold.
func (c Content) Equal(other Content) bool {
	return isSame(c.Code, other.Code) && isSame(c.Tables[spec.Left], other.Tables[spec.Left]) && isSame(c.Tables[spec.Right], other.Tables[spec.Right])
}

func isSame[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// Version is code or tables that the learner had before.
type Version struct {
	// Time is in seconds since 1970.
	Time int64 `json:"time"`
	Content
	// HasPassed says that Check passed its code.
	HasPassed bool `json:"has_passed,omitempty"`
}

// Draft is what a teacher writes beside the tables and the solution.
type Draft struct {
	assignment.Brief
	Demands spec.Demands `json:"demands,omitzero"`
}

// Work is what the learner has done in one lesson or exercise. Copies share nothing that is changed in place.
type Work struct {
	// Variant tells it from other work in the same exercise: on another link, assignment or draft.
	Variant string `json:"variant,omitempty"`
	// Given came with a teacher's link or assignment, and Own is the learner's.
	Given Content `json:"given,omitzero"`
	Own   Content `json:"own,omitzero"`
	// Versions has the latest last.
	Versions []Version `json:"versions,omitempty"`

	Assignment *assignment.Assignment `json:"-"`
	// SetAt is when this browser made the assignment, in milliseconds since 1970, or 0 if it did not.
	SetAt int64 `json:"set_at,omitempty"`
	// Student is the name on a hand-in.
	Student string `json:"student,omitempty"`
	// IsCarriedOver says that the code is as it was left in another assignment of the same title.
	IsCarriedOver bool  `json:"is_carried_over,omitempty"`
	Draft         Draft `json:"draft,omitzero"`
}

// Assign makes it the work on an assignment.
func (w *Work) Assign(a *assignment.Assignment) {
	w.Variant = a.ID()
	w.Assignment = a
	w.Given = Content{Code: &a.Starter}
	for side, table := range tablesFrom(a.Whole().Tables) {
		w.Given.Tables[side] = &table
	}
}

// Content is what is in force.
func (w *Work) Content() Content { return w.Own.over(w.Given) }

// IsEmpty reports whether there is nothing to keep.
func (w *Work) IsEmpty() bool {
	return w.Own == Content{} && w.Versions == nil && w.Assignment == nil && w.Draft == Draft{}
}

// Remember adds a version, in place of an equal one.
func (w *Work) Remember(version Version) {
	if version.Content == (Content{}) {
		return
	}
	var others []Version
	for _, other := range w.Versions {
		if other.Equal(version.Content) {
			version.HasPassed = version.HasPassed || other.HasPassed
		} else {
			others = append(others, other)
		}
	}
	at := slices.IndexFunc(others, func(v Version) bool { return v.Time > version.Time })
	w.Versions = slices.Insert(others, either(at < 0, len(others), at), version)
}

func (w *Work) rememberNow(content Content) {
	w.Remember(Version{Time: time.Now().Unix(), Content: content})
}

// keepTables makes a version of the learner's tables. A long one is on their disk as it is, and would soon fill the browser's storage.
func (w *Work) keepTables() {
	tables := w.Own.Tables
	for side, table := range tables {
		if table != nil && !table.IsShort() && !table.IsFile {
			tables[side] = &Table{Name: table.Name, IsFile: true, Private: true}
		}
	}
	w.rememberNow(Content{Tables: tables})
}

// NotePass marks the version that has some code.
func (w *Work) NotePass(code string) {
	w.Versions = lists.Changed(w.Versions, func(v *Version) { v.HasPassed = v.HasPassed || v.Equal(Content{Code: &code}) })
}

// KeepRowsOf puts the rows that were read from the learner's files in place of those, which go with the page.
func (w *Work) KeepRowsOf(read []report.Sample) {
	for side, table := range tablesFrom(read) {
		if own := w.Own.Tables[side]; own != nil && own.IsFile {
			table.Private = true
			w.Own.Tables[side] = &table
		}
	}
}

// KeepCode makes a version of the code, if it is the learner's.
func (p *Place) KeepCode() {
	if code := p.Own.Code; code != nil && *code != p.Lesson().Exercise.Answer && strings.TrimSpace(*code) != "" {
		p.rememberNow(Content{Code: code})
	}
}

// LatestCode is that of the last version that has any, or nil.
func (w *Work) LatestCode() *string {
	for _, version := range slices.Backward(w.Versions) {
		if version.Code != nil {
			return version.Code
		}
	}
	return nil
}

// Starter is the code that the learner begins with.
func (p *Place) Starter() string { return *cmp.Or(p.Given.Code, &p.Lesson().Exercise.Start) }

// Code is the learner's, or else the starter.
func (p *Place) Code() string { return *cmp.Or(p.Own.Code, new(p.Starter())) }

// Write takes the code as it is typed. If much of it goes at once, a version keeps that.
func (p *Place) Write(code string) {
	const much = 40
	if removed(p.Code(), code) > much {
		p.KeepCode()
	}
	p.IsCarriedOver = false
	p.Own.Code = either(code == p.Starter(), nil, &code)
}

// removed counts the bytes of a text that one change took away.
func removed(before, after string) int {
	for before != "" && after != "" && before[0] == after[0] {
		before = before[1:]
		after = after[1:]
	}
	for before != "" && after != "" && before[len(before)-1] == after[len(after)-1] {
		before = before[:len(before)-1]
		after = after[:len(after)-1]
	}
	return len(before)
}

// ReplaceTables puts other tables in place of the learner's, of which it keeps a version.
func (w *Work) ReplaceTables(tables [2]*Table) {
	w.keepTables()
	w.Own.Tables = tables
}

// Table returns the table in force.
func (p *Place) Table(side spec.Side) Table {
	return *cmp.Or(p.Content().Tables[side], &p.Lesson().Tables[side])
}

// Edit replaces an example's rows, header first, unless they pass the limits.
func (p *Place) Edit(side spec.Side, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	text := report.Sample{Header: rows[0], Rows: rows[1:]}.CSV()
	if table := p.Lesson().Tables[side]; table.accepts(text) {
		p.Own.Tables[side] = &Table{Name: table.Name, Text: text}
	}
}

// Put gives an exercise another table. The example's right table does not stay beside a left one of the learner's.
func (p *Place) Put(side spec.Side, table Table) {
	tables := p.Own.Tables
	if side == spec.Left && table.Name != p.Table(side).Name && p.Content().Tables[spec.Right] == nil {
		tables[spec.Right] = &Table{}
	}
	tables[side] = &table
	p.ReplaceTables(tables)
}

// HasOwnTables reports whether the learner has changed one.
func (w *Work) HasOwnTables() bool { return w.Own.Tables != [2]*Table{} }
