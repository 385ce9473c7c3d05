package ui

import "github.com/maxence-charriere/go-app/v10/pkg/app"

// OpenedFromDisk reports whether the page is a file, and not on a host.
func OpenedFromDisk() bool { return app.Window().Get("location").Get("protocol").String() == "file:" }

// Link is the page's address with a fragment. A file's address is left out: it names the user's folders, and is of no use to others.
func Link(fragment string) string {
	if OpenedFromDisk() {
		return "#" + fragment
	}
	location := app.Window().Get("location")
	return location.Get("origin").String() + location.Get("pathname").String() + "#" + fragment
}

// LinkAdvice stands beside a Link, and says how to open one that has no address.
func LinkAdvice() Node {
	return If(OpenedFromDisk(), func() Node {
		return Say("p", "fine", "This page is a file, so its links have no web address. To open one, copy it and paste it onto any mrjoin page.")
	})
}
