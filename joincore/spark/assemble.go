package spark

import (
	"embed"
	"slices"
	"strings"
)

//go:embed script/*.py
var scripts embed.FS

// sections lists the files of script/ in the job's order, each with the features that bring it in, or "" for always.
var sections = [][2]string{
	{"head", ""}, {"rows", ""}, {"session", ""}, {"files", ""}, {"folder", ""}, {"plain", "reads-text"}, {"careful", "reads-text"},
	{"quote", "reads-parquet|writes-jsonl"}, {"named", "reads-typed"}, {"jsonlines", "reads-jsonl"},
	{"spell", "reads-parquet"}, {"footer", "reads-parquet"}, {"parquet", "reads-parquet"},
	{"typed", "writes-typed"}, {"load", ""},
	{"number", "number"}, {"currency", "amounts"}, {"amount", "amounts"},
	{"datewords", "days"}, {"date", "days"}, {"instant", "instants"}, {"address", "scales"},
	{"survey", "survey"}, {"notation", "survey"}, {"values", "values"},
	{"key", ""}, {"byvalue", "by-value"}, {"filter", "input-tests|filter"}, {"side", "join|unique"},
	{"pairs", "pairs"}, {"checks", "expect|guard"},
	{"condition", "condition"}, {"closest", "closest"}, {"nearest", "nearest"}, {"ranges", "ranges"},
	{"versions", "compare"}, {"passes", "passes"},
	{"join", "join"}, {"totals", "totals"}, {"sort", "sort"}, {"unique", "unique"}, {"unpivot", "unpivot"},
	{"cellvalues", "add"}, {"terms", "add"}, {"sheet", "add"}, {"decimals", "add"}, {"moments", "add"}, {"texts", "add"},
	{"comparing", "add"}, {"reading", "add"}, {"formula", "add"}, {"made", "made-types"}, {"add", "add"},
	{"write", ""}, {"main", ""},
}

func assemble(needed features, settings string) []byte {
	inserts := map[string]string{"#settings": settings, "#currencies": currencies(), "#datewords": dateWords()}
	var texts []string
	for _, section := range sections {
		if name, condition := section[0], section[1]; condition == "" || needed.hasAny(condition) {
			script, _ := scripts.ReadFile("script/" + name + ".py") // It is embedded.
			texts = append(texts, expand(string(script), needed, inserts))
		}
	}
	return []byte(strings.Join(texts, "\n\n"))
}

// expand obeys a script's directives: #if FEATURE|FEATURE..., #else, #end, and those that inserts has a text for.
func expand(script string, needed features, inserts map[string]string) string {
	var out strings.Builder
	var conditions []bool
	for line := range strings.Lines(script) {
		switch directive, condition, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " "); {
		case directive == "#if":
			conditions = append(conditions, needed.hasAny(condition))
		case directive == "#else":
			conditions[len(conditions)-1] = !conditions[len(conditions)-1]
		case directive == "#end":
			conditions = conditions[:len(conditions)-1]
		case inserts[directive] != "":
			out.WriteString(inserts[directive])
		case !slices.Contains(conditions, false):
			out.WriteString(line)
		}
	}
	return out.String()
}
