// Package litter knows the files that programs leave in a folder, which are no part of its table.
package litter

import (
	"path"
	"slices"
	"strings"
)

// Patterns match names in lower case. A Spark job gets them too, so they use no wildcard but *.
var Patterns = []string{
	"_*", ".*", "*._copying_", // Hadoop and Spark, and hidden files
	"~$*", "~*.tmp", "*~", "#*#", // the locks and backups of Office and of editors
	"desktop.ini", "thumbs.db", "ehthumbs.db", "ehthumbs_vista.db", "$recycle.bin", "system volume information", // Windows
	"*:zone.identifier", "thumbs.db:encryptable", // Windows' streams, once copied to another system
	"icon\r", "lost+found", "@eadir", // macOS, Linux and Synology
}

// Is reports whether a file or folder of this name is litter, in any letter case.
func Is(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(Patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // The patterns are well formed.
		return matches
	})
}
