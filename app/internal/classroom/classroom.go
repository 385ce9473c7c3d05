// Package classroom holds the five lessons.
package classroom

import (
	"strings"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/ui"
)

// Classroom is the lesson screen.
type Classroom struct{}

// New returns a classroom with no lesson open.
func New(*host.Host) *Classroom { return &Classroom{} }

// IsLink reports whether a URL's fragment names a lesson.
func IsLink(fragment string) bool { return strings.HasPrefix(fragment, "lesson=") }

// Open goes to the place that a link names, or to the first lesson.
func (c *Classroom) Open(string) {}

// Close stops timers and jobs.
func (c *Classroom) Close() {}

// Render draws the lesson.
func (c *Classroom) Render() ui.Node { return ui.Say("h1", "", "Lessons") }
