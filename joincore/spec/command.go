package spec

import (
	"slices"
	"strconv"
	"strings"
)

// The words of a command line that are neither a flag nor a table.
const (
	Then         = "then"
	Or           = "or"
	OpenBracket  = "["
	CloseBracket = "]"
)

// Args returns the words of the command that follow its first tables. Each further table has a
// stand-in: TABLE3, TABLE4 and so on. Pairs stand as files: see PairsFileName.
func (o *Options) Args() []string {
	words := (&wording{}).chain(o)
	if o.NoJoin || o.Bracket != nil {
		return words[1:]
	}
	return words[2:]
}

// wording counts the tables and the stages while a command line is written.
type wording struct {
	// paths has those of the tables, as far as they are known.
	paths          []string
	tables, stages int
}

func (w *wording) chain(first *Options) []string {
	words := []string{w.nextTable()}
	for _, stage := range first.Chain() {
		if stage != first {
			words = append(words, Then)
		}
		switch {
		case stage.Bracket != nil:
			words = slices.Concat(words, []string{OpenBracket}, w.chain(stage.Bracket), []string{CloseBracket})
		case !stage.NoJoin:
			words = append(words, w.nextTable())
		}
		flags := stage.flags()
		if stage != first && stage.NoJoin && flags == nil {
			flags = []string{"--keep", ""} // Without a flag, the next word would be taken for a table.
		}
		words = append(words, flags...)
		for i := range MergePairs(stage.Pairs) {
			words = append(words, "--pairs", PairsFileName(w.stages, i))
		}
		w.stages++
	}
	return words
}

func (w *wording) nextTable() string {
	w.tables++
	if w.tables > len(w.paths) {
		return "TABLE" + strconv.Itoa(w.tables)
	}
	return asPath(w.paths[w.tables-1])
}

// asPath keeps a file's name from being taken for a flag or a bracket.
func asPath(name string) string {
	if strings.HasPrefix(name, "-") || name == OpenBracket || name == CloseBracket {
		return "./" + name
	}
	return name
}

// flags spells the choices of one stage.
func (o *Options) flags() (words []string) {
	for _, option := range AllOptions {
		for _, text := range option.Get(o) {
			words = append(words, option.Words(text)...)
		}
	}
	for i := range o.Or {
		words = slices.Concat(words, []string{Or}, o.Or[i].flags())
	}
	return words
}

// CommandLine is the equal `mrjoin join` command, quoted as by ShellQuote.
func (o *Options) CommandLine(left, right, output string) string {
	return o.ChainCommandLine(ShellQuote, output, left, right)
}

// ChainCommandLine is CommandLine for any number of tables. quote is ShellQuote or WindowsQuote.
func (o *Options) ChainCommandLine(quote func(string) string, output string, paths ...string) string {
	command := "mrjoin join "
	if o.NoJoin {
		command = "mrjoin prepare "
	}
	words := (&wording{paths: paths}).chain(o)
	return command + quoteWords(quote, append(words, "-o", asPath(output)))
}

func quoteWords(quote func(string) string, words []string) string {
	var quoted []string
	for i, word := range words {
		switch {
		case word == "" && i > 0 && strings.HasPrefix(words[i-1], "--"):
			// Windows PowerShell drops an empty word, but every shell passes --null=.
			quoted[len(quoted)-1] += "="
		case word == OpenBracket || word == CloseBracket:
			quoted = append(quoted, word) // Alone, no shell takes it for a pattern.
		default:
			quoted = append(quoted, quote(word))
		}
	}
	return strings.Join(quoted, " ")
}
