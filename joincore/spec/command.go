package spec

import (
	"strconv"
	"strings"
)

// Args returns the flags of `mrjoin join` that make these choices.
func (o *Options) Args() []string {
	var args []string
	add := func(flag, value string) {
		if value != "" {
			args = append(args, "--"+flag, value)
		}
	}
	toggle := func(flag string, on bool) {
		if on {
			args = append(args, "--"+flag)
		}
	}
	for _, pair := range o.On {
		add("on", pair.String())
	}
	for _, s := range o.settings() {
		add(s.flag, s.value)
	}
	add("keys", JoinRules(o.Keys))
	toggle("match-blank", o.MatchBlank)
	toggle("allow-large", o.AllowLarge)
	add("select", joinSelect(o.Select))
	if o.Null != nil {
		args = append(args, "--null", *o.Null)
	}
	for _, side := range Sides {
		reading, prefix := o.Reading(side), side.String()+"-"
		add(prefix+"sep", strings.ReplaceAll(reading.Separator, "\t", "tab"))
		add(prefix+"encoding", reading.Encoding)
		add(prefix+"sheet", reading.Sheet)
		toggle(prefix+"no-header", reading.NoHeader)
		toggle(prefix+"no-quotes", reading.NoQuotes)
		if reading.Skip != nil {
			add(prefix+"skip", strconv.Itoa(*reading.Skip))
		}
	}
	number := func(flag string, n int64, text string) {
		if n > 0 {
			add(flag, text)
		}
	}
	number("mappers", int64(o.Mappers), strconv.Itoa(o.Mappers))
	number("reducers", int64(o.Reducers), strconv.Itoa(o.Reducers))
	number("split-size", o.SplitSize, FormatSize(o.SplitSize))
	number("memory", o.Memory, FormatSize(o.Memory))
	return args
}

// JoinRules spells rules as --keys takes them.
func JoinRules(rules []Rule) string {
	names := make([]string, len(rules))
	for i, rule := range rules {
		names[i] = string(rule)
	}
	return strings.Join(names, ",")
}

// CommandLine is the equal `mrjoin join` command, quoted for a POSIX shell.
func (o *Options) CommandLine(left, right, output string) string {
	path := func(name string) string {
		if strings.HasPrefix(name, "-") {
			return "./" + name
		}
		return name
	}
	words := append([]string{"mrjoin", "join", path(left), path(right)}, o.Args()...)
	words = append(words, "-o", path(output))
	for i, word := range words {
		words[i] = ShellQuote(word)
	}
	return strings.Join(words, " ")
}

// ShellQuote makes a word stand for itself in a POSIX shell.
func ShellQuote(word string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.,/:="
	if word != "" && word[0] != '=' && strings.Trim(word, safe) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
