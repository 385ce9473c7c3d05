// Command mksite builds the wasm files and writes the static site to a folder, which it replaces.
// Then it tries the wasm files, as it has changed them since the linker wrote them.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"mrjoin/cmd/internal/jumps"
	"mrjoin/cmd/internal/segments"
	"mrjoin/cmd/internal/wasmfile"
	"mrjoin/joincore/executor"
	"mrjoin/web/manual"
	"mrjoin/web/site"
)

var wasm = []string{"GOOS=js", "GOARCH=wasm", "GOWASM=satconv,signext"}

// notInlined lists the packages that handle no table's rows in bulk, where inlining only adds bytes.
var notInlined = strings.Fields(`mrjoin/app/... mrjoin/web/... mrjoin/joincore/spec mrjoin/joincore/engine mrjoin/joincore/report
	mrjoin/joincore/fault mrjoin/joincore/human mrjoin/joincore/spark mrjoin/joincore/internal/source mrjoin/joincore/internal/task/...
	mrjoin/joincore/internal/source/suggest mrjoin/joincore/internal/step/join/hint mrjoin/joincore/internal/step/program
	mrjoin/joincore/internal/plan mrjoin/joincore/internal/run mrjoin/joincore/internal/expr/syntax mrjoin/joincore/formula
	mrjoin/joincore/internal/inspect/reshape mrjoin/joincore/internal/inspect/recount mrjoin/joincore/internal/inspect/follow
	github.com/maxence-charriere/go-app/... golang.org/x/text/internal/language/...
	golang.org/x/text/language regexp/... math/big crypto/... net/... fmt archive/zip
	encoding/json encoding/asn1 reflect os vendor/... mime/... compress/gzip log html github.com/xuri/nfp
	mrjoin/joincore/internal/format/litter mrjoin/joincore/internal/step/locate mrjoin/joincore/internal/step/join/alike/pairsfile`)

var straighten = flag.Bool("straighten", true, "make the jumps in the wasm files direct")

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: mksite [-straighten=false] DIR")
	}
	if err := build(flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

// programs maps each wasm file to its package: the page, and NAME.wasm for each cmd/NAMEworker.
func programs() map[string]string {
	packages := map[string]string{site.PageProgram: "./cmd/page"}
	workers, _ := filepath.Glob(filepath.Join("cmd", "*worker")) // The pattern is well formed.
	for _, folder := range workers {
		name := filepath.Base(folder)
		packages[strings.TrimSuffix(name, "worker")+".wasm"] = "./cmd/" + name
	}
	return packages
}

func goTool(env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := command.Output()
	return string(bytes.TrimSpace(out)), err
}

func build(dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		if _, err := os.Stat(filepath.Join(dir, "mrjoin.webmanifest")); err != nil {
			return fmt.Errorf("%s holds other files than a site; name a new folder", dir)
		}
	}
	root, err := goTool(nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	built, err := compile()
	if err != nil {
		return err
	}
	built[site.Runtime], err = os.ReadFile(filepath.Join(root, "lib", "wasm", site.Runtime))
	if err != nil {
		return err
	}
	built[manual.File], err = manual.Build(os.DirFS("docs"))
	if err != nil {
		return err
	}
	licences, err := notices(root)
	if err != nil {
		return err
	}
	if err := replace(dir, site.Build(built, licences)); err != nil {
		return err
	}
	return tryAll(dir)
}

// replace comes last, so that a build that fails leaves the earlier site in place.
func replace(dir string, files site.Files) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func compile() (site.Files, error) {
	scratch, err := os.MkdirTemp("", "mksite-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	args := []string{"build", "-trimpath", "-ldflags=-s -w", "-o", scratch}
	for _, pattern := range notInlined {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	for _, program := range programs() {
		args = append(args, program)
	}
	if _, err := goTool(wasm, args...); err != nil {
		return nil, err
	}
	built := site.Files{}
	for name, program := range programs() {
		module, err := os.ReadFile(filepath.Join(scratch, strings.TrimPrefix(program, "./cmd/")))
		if err == nil && *straighten {
			module, _, err = jumps.Straighten(module)
		}
		if err == nil && name == executor.CodeProgram {
			module, err = wasmfile.CapMemory(module, executor.CodeMemory)
		}
		if err == nil {
			built[name], err = segments.Join(module)
		}
		if err != nil {
			return nil, err
		}
	}
	return built, nil
}
