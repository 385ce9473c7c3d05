package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	goApp = "github.com/maxence-charriere/go-app/v10"
	// goAppCopy is named in the wasm files' build info, so it must be the same on every machine.
	goAppCopy = "./dist/go-app"
)

// withoutServer copies go-app without its HTTP server, and returns a go.mod in scratch that builds with the copy.
// The page never calls that server, but the linker must keep all that net/http sets up at the start, TLS included.
func withoutServer(scratch string) (modfile string, err error) {
	if _, err := goTool(nil, "mod", "download", goApp); err != nil {
		return "", err
	}
	original, err := goTool(nil, "list", "-m", "-f", "{{.Dir}}", goApp)
	if err != nil {
		return "", err
	}
	modfile = filepath.Join(scratch, "go.mod")
	app, whole := filepath.Join(goAppCopy, "pkg", "app"), func(string) bool { return false }
	// resource.go has what the browser needs too.
	servesFiles := func(line string) bool {
		return strings.Contains(line, `"net/http"`) || strings.Contains(line, "http.FileServer") || strings.Contains(line, "http.Handler")
	}
	err = cmp.Or(
		os.RemoveAll(goAppCopy),
		os.CopyFS(filepath.Join(goAppCopy, "pkg"), os.DirFS(filepath.Join(original, "pkg"))),
		copyWithout(whole, filepath.Join(original, "go.mod"), filepath.Join(goAppCopy, "go.mod")),
		copyWithout(servesFiles, filepath.Join(app, "resource.go"), filepath.Join(app, "resource.go")),
		os.WriteFile(filepath.Join(app, "http.go"), []byte("package app\n\ntype Handler struct{}\n"), 0o666),
		copyWithout(whole, "go.mod", modfile),
		copyWithout(whole, "go.sum", filepath.Join(scratch, "go.sum")),
	)
	if err != nil {
		return "", fmt.Errorf("copying go-app without its server: %w", err)
	}
	_, err = goTool(nil, "mod", "edit", "-replace", goApp+"="+goAppCopy, modfile)
	return modfile, err
}

func copyWithout(isLeftOut func(line string) bool, from, to string) error {
	text, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, []byte(strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(string(text))), isLeftOut), "")), 0o666)
}
