// Package assignment holds what a teacher and the students send each other, as files and as links.
package assignment

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Limits on texts, in characters.
const (
	MaxTitle = 120
	MaxTask  = 8000
)

// Brief is the teacher's own words.
type Brief struct {
	Title   string `json:"title"`
	Task    string `json:"task"`
	Starter string `json:"starter"`
}

// Assignment is what students get. It is not changed once it is made.
type Assignment struct {
	stamp
	Brief
	report.Rubric

	id, link string
}

// New makes an assignment of a brief and what the solution gave.
func New(brief Brief, rubric *report.Rubric) *Assignment {
	a := &Assignment{stamp: stamp{assignmentFormat, version}, Brief: brief, Rubric: *rubric}
	a.seal()
	return a
}

func (a *Assignment) seal() {
	file := a.File()
	sum := sha256.Sum256(file)
	a.id = hex.EncodeToString(sum[:12])
	a.link = linkTo("lesson=assignment&v=3&assignment=", file)
}

// ID changes with anything in the assignment.
func (a *Assignment) ID() string { return a.id }

// Link is a URL fragment that holds the assignment, or "" if that would be too long.
func (a *Assignment) Link() string { return a.link }

// File is the assignment as JSON.
func (a *Assignment) File() []byte { return encode(a) }

// FileName is what it is saved as.
func (a *Assignment) FileName() string { return FileName(a.Title, "assignment") }

// check refuses what the marking could not run.
func (a *Assignment) check() error {
	if len(a.Cases) == 0 || len(a.Cases) > report.MaxCases {
		return ErrDamaged
	}
	for _, one := range a.Cases {
		if len(one.Tables) == 0 || len(one.Tables) > len(spec.Sides) || len(one.Expected) > report.MaxExpectedRows || slices.ContainsFunc(one.Tables, isMalformed) {
			return ErrDamaged
		}
		if slices.ContainsFunc(one.Ties, func(tie report.Tie) bool { return tie.Row < 0 || tie.Row >= len(one.Expected) }) {
			return ErrDamaged
		}
	}
	return nil
}

func isMalformed(table report.Sample) bool {
	isRagged := slices.ContainsFunc(table.Rows, func(row []string) bool { return len(row) != len(table.Header) })
	return isRagged || table.Name == "" || len(table.Header) == 0 || len(table.Rows) > report.MaxCaseRows
}

// HandIn is a student's answer. It has no mark and no rows, as the teacher's own copy of the assignment decides those.
type HandIn struct {
	stamp
	Name string `json:"name"`
	// Assignment is the ID of the one that it answers, and Title its title.
	Assignment string `json:"assignment"`
	Title      string `json:"title"`
	Code       string `json:"code"`
}

// Answer makes a hand-in for the assignment.
func (a *Assignment) Answer(name, code string) *HandIn {
	return &HandIn{stamp: stamp{handInFormat, version}, Name: name, Assignment: a.id, Title: a.Title, Code: code}
}

// Link is a URL fragment that holds the hand-in, or "" if that would be too long.
func (h *HandIn) Link() string { return linkTo("lesson=mark&v=3&hand-in=", h.File()) }

// File is the hand-in as JSON.
func (h *HandIn) File() []byte { return encode(h) }

// FileName is what it is saved as.
func (h *HandIn) FileName() string { return FileName(h.Name+" - "+h.Title, "hand-in") }
