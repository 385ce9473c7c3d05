package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// notices gathers the licences of Go and of every module in the wasm files or in the command, on any system.
func notices(goRoot string) ([]byte, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}|{{.Dir}}{{end}}{{end}}`
	modules := map[string]string{"Go and its standard library": goRoot}
	for _, build := range []struct{ env, programs []string }{
		{wasm, slices.Collect(maps.Values(programs()))},
		{[]string{"GOOS=linux"}, []string{"./cmd/mrjoin"}},
		{[]string{"GOOS=windows"}, []string{"./cmd/mrjoin"}},
	} {
		listed, err := goTool(build.env, append([]string{"list", "-deps", "-f", format}, build.programs...)...)
		if err != nil {
			return nil, err
		}
		for line := range strings.SplitSeq(listed, "\n") {
			if name, dir, ok := strings.Cut(line, "|"); ok {
				modules[name] = dir
			}
		}
	}
	text := []byte("mrjoin contains the following software, each under its own licence.\n")
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		paths, _ := filepath.Glob(filepath.Join(modules[name], "LICEN[CS]E*"))
		if len(paths) == 0 && modules[name] == goRoot {
			paths, _ = filepath.Glob(filepath.Join(goRoot, "..", "LICENSE")) // Homebrew keeps it there.
		}
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s has no licence file in %s", name, modules[name])
		}
		further, _ := filepath.Glob(filepath.Join(modules[name], "NOTICE*"))
		for _, path := range append(paths, further...) {
			licence, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "\n%s\n%s\n\n%s", strings.Repeat("=", 72), name, licence)
		}
	}
	return text, nil
}
