package spec

import (
	"slices"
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

// CommandLine is the equal `mrjoin join` command, quoted as by ShellQuote.
func (o *Options) CommandLine(left, right, output string) string {
	return o.commandLine(ShellQuote, left, right, output)
}

// WindowsCommandLine is CommandLine as it is on Windows, for a page that is shown there.
func (o *Options) WindowsCommandLine(left, right, output string) string {
	return o.commandLine(windowsQuote, left, right, output)
}

func (o *Options) commandLine(quote func(string) string, left, right, output string) string {
	path := func(name string) string {
		if strings.HasPrefix(name, "-") {
			return "./" + name
		}
		return name
	}
	line := "mrjoin join"
	for _, word := range slices.Concat([]string{path(left), path(right)}, o.Args(), []string{"-o", path(output)}) {
		if word == "" && strings.HasSuffix(line, " --null") {
			line += "=" // Windows PowerShell drops an empty word, but every shell passes --null=.
		} else {
			line += " " + quote(word)
		}
	}
	return line
}
