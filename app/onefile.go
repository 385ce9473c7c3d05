//go:build js

package app

import (
	"regexp"
	"sync"
	"syscall/js"

	"mrjoin/app/internal/ui"
)

// licencesAddress is asked for once, as the page that is one file makes a blob each time.
var licencesAddress = sync.OnceValue(func() string { return js.Global().Call("mrjoinLicences").String() })

// oneFileNotice tells of the limits of a page that was opened from a disk.
func oneFileNotice() ui.Node {
	return ui.If(ui.OpenedFromDisk(), func() ui.Node {
		const limits = "This is mrjoin as one file. As in a private window, jobs may have to fit in memory: " +
			"for very large tables, use the site or the command."
		return ui.TestID(ui.Say("span", "", limits), "one-file")
	})
}

// pastedLink is a link to any copy of mrjoin, or the part that ui.Link gives on a disk.
var pastedLink = regexp.MustCompile(`^\s*[^\s#]*#((?:recipe|lesson)=\S+)\s*$`)

// openPastedLink opens a link that was pasted beside the page's fields, and reports whether there was one.
// A page on a disk has no address that others could link to.
func openPastedLink(event js.Value) bool {
	if target := event.Get("target"); target.Get("closest").Truthy() && target.Call("closest", "input, textarea").Truthy() {
		return false
	}
	link := pastedLink.FindStringSubmatch(event.Get("clipboardData").Call("getData", "text/plain").String())
	if link == nil {
		return false
	}
	js.Global().Get("location").Set("hash", link[1])
	return true
}
