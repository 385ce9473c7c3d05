package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// copies is named in the wasm files' build info, so it must be the same on every machine.
const copies = "./dist/modules/"

// slimmers take out of a module's copy what the page never calls, and the linker must keep all the same.
var slimmers = map[string]func(folder string) error{
	"github.com/maxence-charriere/go-app/v10": dropServer,
	"golang.org/x/text":                       dropEncoders,
}

// slimModules makes those copies, and returns a go.mod in scratch that builds with them.
func slimModules(scratch string) (modfile string, err error) {
	modfile = filepath.Join(scratch, "go.mod")
	whole := func(string) bool { return false }
	err = cmp.Or(os.RemoveAll(copies), copyWithout(whole, "go.mod", modfile), copyWithout(whole, "go.sum", filepath.Join(scratch, "go.sum")))
	if err != nil {
		return "", err
	}
	for module, slim := range slimmers {
		if _, err := goTool(nil, "mod", "download", module); err != nil {
			return "", err
		}
		original, err := goTool(nil, "list", "-m", "-f", "{{.Dir}}", module)
		if err != nil {
			return "", err
		}
		if err := cmp.Or(os.CopyFS(copies+module, os.DirFS(original)), slim(copies+module)); err != nil {
			return "", fmt.Errorf("slimming a copy of %s: %w", module, err)
		}
		if _, err := goTool(nil, "mod", "edit", "-replace", module+"="+copies+module, modfile); err != nil {
			return "", err
		}
	}
	return modfile, nil
}

// dropServer spares the page all that net/http sets up at the start, TLS included.
func dropServer(goApp string) error {
	// resource.go has what the browser needs too.
	resource := filepath.Join(goApp, "pkg", "app", "resource.go")
	servesFiles := func(line string) bool {
		return strings.Contains(line, `"net/http"`) || strings.Contains(line, "http.FileServer") || strings.Contains(line, "http.Handler")
	}
	return cmp.Or(copyWithout(servesFiles, resource, resource),
		os.WriteFile(filepath.Join(goApp, "pkg", "app", "http.go"), []byte("package app\n\ntype Handler struct{}\n"), 0o666))
}

// dropEncoders empties the tables for writing East Asian encodings, which mrjoin only reads.
func dropEncoders(text string) (err error) {
	isEntry := regexp.MustCompile(`^\t\d+ - \d+: `).MatchString
	for _, script := range []string{"japanese", "korean", "simplifiedchinese", "traditionalchinese"} {
		tables := filepath.Join(text, "encoding", script, "tables.go")
		err = cmp.Or(err, copyWithout(isEntry, tables, tables))
	}
	return err
}

func copyWithout(isLeftOut func(line string) bool, from, to string) error {
	text, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, []byte(strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(string(text))), isLeftOut), "")), 0o666)
}
