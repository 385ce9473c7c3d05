// Package litter knows the files that programs leave in a folder, which are no part of its table.
package litter

import (
	"path"
	"slices"
	"strings"

	"mrjoin/joincore/internal/format/filename"
)

// leftovers are known not to be tables.
var leftovers = []string{
	"~$*", "~*.tmp", "#*#", // the locks and backups of Office and of editors
	"desktop.ini", "thumbs.db", "ehthumbs.db", "ehthumbs_vista.db", "$recycle.bin", "system volume information", // Windows
	"*:zone.identifier", "thumbs.db:encryptable", // Windows' streams, once copied to another system
	"readme", "readme.md", "readme.txt", "license", "license.md", "license.txt", // what comes with published data
	"icon\r", "lost+found", "@eadir", // macOS, Linux and Synology
}

// Patterns match names in lower case. A Spark job gets them too, so they use no wildcard but *.
var Patterns = append([]string{
	"_*", ".*", "*._copying_", "*~",
	"*.bak", "*.*.tmp", "*.crdownload", "*.*.part", "*.*.old", "*.*.orig", // backups, and files that are still being written
}, leftovers...)

// Quiet matches the litter that is not worth a word.
var Quiet = append([]string{
	"_success", "_started_*", "_committed_*", "_metadata", "_common_metadata", "_temporary", "_logs", "_spark_metadata", // Hadoop and Spark
	".spark-staging*", ".hive-staging*", "*.crc",
	"._*", "__macosx", ".spotlight-v100", ".fseventsd", ".temporaryitems", ".trash*", // macOS and Linux
	".git", ".svn", ".hg", ".idea", ".vscode", ".venv", ".ipynb_checkpoints", "__pycache__", ".rproj.user", "*.*~", // tools and editors
}, leftovers...)

// Is reports whether a file of this name is litter, in any letter case.
func Is(name string) bool { return matches(Patterns, name) }

// IsFolder is Is for a folder. One named name=value holds rows, whatever it starts or ends with.
func IsFolder(name string) bool { return strings.Index(name, "=") < 1 && Is(name) }

// In returns a path with slashes as far as its first litter, or "" if it has none. A folder ends in a slash.
func In(name string) string {
	end := 0
	for part := range strings.SplitAfterSeq(name, "/") {
		end += len(part)
		folder, isFolder := strings.CutSuffix(part, "/")
		if isFolder && folder != "." && IsFolder(folder) || !isFolder && Is(part) {
			return name[:end]
		}
	}
	return ""
}

// MayBeTable reports whether the litter that In has found could hold rows all the same.
func MayBeTable(found string) bool {
	name := path.Base(found)
	switch {
	case matches(Quiet, name):
		return false
	case strings.HasSuffix(found, "/"):
		return true
	case strings.HasPrefix(name, "."): // Most hidden files hold settings.
		return filename.Ending(name) != ""
	}
	return filename.Ending(name) != "" || filename.LikenessOf(name) != filename.Other
}

func matches(patterns []string, name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // The patterns are well formed.
		return matches
	})
}
