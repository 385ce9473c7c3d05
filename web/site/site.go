// Package site lays out the static site. Every address in it is relative, so it works under any path.
package site

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

//go:embed static
var static embed.FS

// Files maps a path in the site to its content.
type Files map[string][]byte

// PageProgram is the wasm file that every visit needs. Any other is an extra,
// which is fetched once the page is idle, or on first need if that comes sooner.
const PageProgram = "mrjoin.wasm"

// Build returns the site. built holds the wasm files and Go's wasm_exec.js.
func Build(built Files, notices []byte) Files {
	assets := maps.Clone(built)
	assets["guard.js"] = read("guard.js")
	assets["boot.js"] = readAll("boot")
	assets["worker.js"] = read("worker.js")
	style := readAll("css")
	assets["style.css"] = append(style, colourFallback(style)...)
	folder := "assets-" + assets.hash()

	site := Files{
		"index.html":         []byte(strings.ReplaceAll(string(read("index.html")), "{{assets}}", folder)),
		"mrjoin.webmanifest": read("mrjoin.webmanifest"),
		"icon.svg":           read("icon.svg"),
		"icon-192.png":       iconPNG(192),
		"icon-512.png":       iconPNG(512),
		"licences.txt":       notices,
	}
	for name, data := range assets {
		site[folder+"/"+name] = data
	}
	essentials, extras := site.byUrgency()
	filler := strings.NewReplacer("{{version}}", site.hash(), "{{assets}}", folder,
		"{{files}}", strings.Join(essentials, " "), "{{extras}}", strings.Join(extras, " "))
	site["sw.js"] = []byte(filler.Replace(string(read("sw.js"))))
	site["404.html"] = read("404.html")
	return site
}

// byUrgency parts the files that a version needs to start from those that can wait.
func (f Files) byUrgency() (essentials, extras []string) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if path.Ext(name) == ".wasm" && path.Base(name) != PageProgram {
			extras = append(extras, name)
		} else {
			essentials = append(essentials, name)
		}
	}
	return essentials, extras
}

func read(name string) []byte {
	data, _ := static.ReadFile("static/" + name) // It is embedded.
	return data
}

// readAll joins a folder's files in the order of their names.
func readAll(folder string) (joined []byte) {
	files, _ := fs.ReadDir(static, "static/"+folder) // It is embedded.
	for _, file := range files {
		joined = append(joined, read(folder+"/"+file.Name())...)
	}
	return joined
}

func (f Files) hash() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		sum.Write([]byte(name))
		sum.Write(f[name])
	}
	return hex.EncodeToString(sum.Sum(nil)[:6])
}
