package kit

import (
	"mrjoin/app/internal/topic"
	"mrjoin/app/internal/ui"
)

// HelpLink opens the manual at a paragraph. The page catches the click.
func HelpLink(label string, about topic.Topic) ui.Element {
	return ui.Say("a", "help-link", label).Attr("href", "#"+about.ID())
}

// HelpMark is a HelpLink for a place that has little room.
func HelpMark(subject string, about topic.Topic) ui.Element {
	label := "Help on " + subject
	return HelpLink("?", about).Class("help-mark").Attr("aria-label", label).Attr("title", label)
}

// HelpedHeading is a card's.
func HelpedHeading(text, subject string, about topic.Topic) ui.Node {
	return ui.El("div", "helped", ui.Say("h2", "", text), HelpMark(subject, about))
}
