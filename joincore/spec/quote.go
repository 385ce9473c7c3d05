package spec

import (
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ShellQuote makes a word stand for itself in this system's shell: a POSIX one,
// or on Windows, PowerShell and as far as possible the Command Prompt.
func ShellQuote(word string) string {
	if runtime.GOOS == "windows" {
		return WindowsQuote(word)
	}
	return posixQuote(word)
}

const alphanumerics = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

func posixQuote(word string) string {
	if word != "" && word[0] != '=' && strings.Trim(word, alphanumerics+"-_.,/:=") == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// WindowsQuote is ShellQuote as it is on Windows. It prefers double quotes,
// which both shells read. Where those will not do, it serves PowerShell.
func WindowsQuote(word string) string {
	bare := alphanumerics + `-_./\:=`
	if strings.HasPrefix(word, "-") {
		bare = alphanumerics + "-" // PowerShell cuts what looks like a parameter at a dot or a colon.
	}
	switch {
	case word != "" && strings.Trim(word, bare) == "":
		return word
	case isActiveInDoubleQuotes(word):
		// PowerShell takes the typographic single quotes for the plain one.
		return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(word) + "'"
	}
	return `"` + word + `"`
}

// isActiveInDoubleQuotes reports whether either shell would end the quotes early or expand a variable.
func isActiveInDoubleQuotes(word string) bool {
	for _, afterDollar := range strings.Split(word+" ", "$")[1:] {
		next, _ := utf8.DecodeRuneInString(afterDollar)
		if !unicode.IsSpace(next) && !strings.ContainsRune(")],=", next) {
			return true
		}
	}
	return strings.ContainsAny(word, "\"“”„`\r\n") || strings.HasSuffix(word, `\`) || strings.Count(word, "%") > 1
}
