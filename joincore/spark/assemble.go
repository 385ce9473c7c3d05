package spark

import (
	_ "embed"
	"slices"
	"strings"
)

var (
	//go:embed script/head.py
	headScript string
	//go:embed script/read.py
	readScript string
	//go:embed script/number.py
	numberScript string
	//go:embed script/date.py
	dateScript string
	//go:embed script/key.py
	keyScript string
	//go:embed script/load.py
	loadScript string
	//go:embed script/checks.py
	checksScript string
	//go:embed script/join.py
	joinScript string
)

func assemble(needed map[string]bool, settings string) []byte {
	var sections []string
	for _, script := range []string{headScript, readScript, numberScript, dateScript, keyScript, loadScript, checksScript, joinScript} {
		if section := expand(script, needed, settings); section != "" {
			sections = append(sections, section)
		}
	}
	return []byte(strings.Join(sections, "\n\n"))
}

// expand obeys a script's directives: #if FEATURE, #if !FEATURE, #else, #end and #settings.
func expand(script string, needed map[string]bool, settings string) string {
	var out strings.Builder
	var conditions []bool
	for line := range strings.Lines(script) {
		switch directive, feature, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " "); {
		case directive == "#if":
			feature, negated := strings.CutPrefix(feature, "!")
			conditions = append(conditions, needed[feature] != negated)
		case directive == "#else":
			conditions[len(conditions)-1] = !conditions[len(conditions)-1]
		case directive == "#end":
			conditions = conditions[:len(conditions)-1]
		case directive == "#settings":
			out.WriteString(settings)
		case !slices.Contains(conditions, false):
			out.WriteString(line)
		}
	}
	return out.String()
}
