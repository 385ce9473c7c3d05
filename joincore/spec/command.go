package spec

import (
	"slices"
	"strconv"
	"strings"
)

// Args returns the flags of `mrjoin join` that make these choices. Each further
// step follows the word "then" and a stand-in for its table: TABLE3, TABLE4 and so on.
// Pairs stand as files: see PairsFileName.
func (o *Options) Args() []string { return o.args(nil) }

// args takes the paths of the further steps' tables, as far as they are known.
func (o *Options) args(paths []string) []string {
	args := o.stepArgs(0)
	for i := range o.Then {
		path := "TABLE" + strconv.Itoa(i+3)
		if i < len(paths) {
			path = paths[i]
		}
		args = slices.Concat(args, []string{"then", path}, o.Then[i].stepArgs(i+1))
	}
	return args
}

func (o *Options) stepArgs(step int) (args []string) {
	for _, option := range AllOptions {
		for _, text := range option.Get(o) {
			args = append(args, option.Words(text)...)
		}
	}
	for i := range MergePairs(o.Pairs) {
		args = append(args, "--pairs", PairsFileName(step, i))
	}
	return args
}

// CommandLine is the equal `mrjoin join` command, quoted as by ShellQuote.
func (o *Options) CommandLine(left, right, output string) string {
	return o.ChainCommandLine(ShellQuote, output, left, right)
}

// WindowsCommandLine is CommandLine as it is on Windows, for a page that is shown there.
func (o *Options) WindowsCommandLine(left, right, output string) string {
	return o.ChainCommandLine(WindowsQuote, output, left, right)
}

// ChainCommandLine is CommandLine with the tables of the further steps. quote is ShellQuote or WindowsQuote.
func (o *Options) ChainCommandLine(quote func(string) string, output, left, right string, further ...string) string {
	paths := slices.Concat([]string{output, left, right}, further)
	for i, path := range paths {
		if strings.HasPrefix(path, "-") {
			paths[i] = "./" + path
		}
	}
	return "mrjoin join " + quoteWords(quote, slices.Concat(paths[1:3], o.args(paths[3:]), []string{"-o", paths[0]}))
}

func quoteWords(quote func(string) string, words []string) string {
	var quoted []string
	for i, word := range words {
		if word == "" && i > 0 && strings.HasPrefix(words[i-1], "--") {
			// Windows PowerShell drops an empty word, but every shell passes --null=.
			quoted[len(quoted)-1] += "="
		} else {
			quoted = append(quoted, quote(word))
		}
	}
	return strings.Join(quoted, " ")
}
