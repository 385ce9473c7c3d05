//go:build js

package help

import (
	"slices"
	"strings"
	"syscall/js"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/topic"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
)

// search lists the sections that have all the words typed.
type search struct {
	sought string
	// sections is nil until the first search.
	sections []*section
}

type section struct {
	topic         topic.Topic
	page, heading string
	// text is in lower case, and starts with the heading.
	text string
}

func (s *search) seek(sought string) {
	s.sought = sought
	if s.sections != nil {
		return
	}
	var page string
	each(".help-pages > article > *", func(element js.Value) {
		text := element.Get("textContent").String()
		if element.Get("tagName").String() == "H3" {
			page = text
		}
		if heading, isHeading := TopicOf(element.Get("id").String()); isHeading {
			s.sections = append(s.sections, &section{topic: heading, page: page, heading: text})
		}
		s.sections[len(s.sections)-1].text += strings.ToLower(text) + " "
	})
}

// hits has those first whose headings say it.
func (s *search) hits() []*section {
	words := strings.Fields(strings.ToLower(s.sought))
	hasAll := func(text string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	byHeading := lists.Only(s.sections, func(part *section) bool { return hasAll(strings.ToLower(part.heading)) })
	byText := lists.Only(s.sections, func(part *section) bool { return hasAll(part.text) })
	return lists.Distinct(append(byHeading, byText...))
}

func (s *search) render() ui.Node {
	return ui.If(strings.TrimSpace(s.sought) != "", func() ui.Node {
		items := ui.Each(s.hits(), func(_ int, hit *section) ui.Node {
			return ui.El("li", "", kit.HelpLink(hit.heading, hit.topic), ui.Say("span", "fine", hit.page))
		})
		if len(items) == 0 {
			items = []ui.Node{ui.Say("li", "soft", "No section has all of those words.")}
		}
		return ui.El("ul", "help-hits", items...)
	})
}
