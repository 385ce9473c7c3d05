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

// PageProgram is the wasm file that every visit needs.
const PageProgram = "mrjoin.wasm"

// Runtime is Go's own script for wasm files.
const Runtime = "wasm_exec.js"

// essentials are the files that a version needs to start, by their base names. Any other is an extra,
// which is fetched once the page is idle, or on first need if that comes sooner.
var essentials = []string{
	"index.html", "mrjoin.webmanifest", "icon.svg", "style.css", "guard.js", Runtime, "boot.js", "worker.js" + Gzipped, PageProgram + Gzipped,
}

// Build returns the site. built holds Runtime, the wasm files, and any other file that the page may ask mrjoinAsset for.
func Build(built Files, notices []byte) Files {
	site := Files{
		"index.html":         read("index.html"),
		"sw.js":              slices.Concat(read("inflate.js"), read("sw.js")),
		"mrjoin.webmanifest": read("mrjoin.webmanifest"),
		"icon.svg":           read("icon.svg"),
		"icon-192.png":       iconPNG(192),
		"icon-512.png":       iconPNG(512),
		"licences.txt":       notices,
	}
	assets := assetsOf(built)
	// The folder's name is also the version, so every file counts.
	folder := "assets-" + hash(site, assets)
	for name, data := range assets {
		site[folder+"/"+name] = data
	}
	first, extras := site.byUrgency()
	filler := strings.NewReplacer("{{assets}}", folder, "{{files}}", strings.Join(first, " "), "{{extras}}", strings.Join(extras, " "))
	for _, name := range []string{"index.html", "sw.js"} {
		site[name] = []byte(filler.Replace(string(site[name])))
	}
	site["404.html"] = read("404.html")
	return site
}

// assetsOf gzips all but what index.html names, which the browser must be able to read by itself.
func assetsOf(built Files) Files {
	loaded := maps.Clone(built)
	delete(loaded, Runtime)
	loaded["worker.js"] = slices.Concat(built[Runtime], read("worker.js"))
	assets := loaded.gzipped()
	assets[Runtime] = built[Runtime]
	assets["guard.js"] = read("guard.js")
	assets["boot.js"] = slices.Concat(read("inflate.js"), readAll("boot"))
	style := readAll("css")
	assets["style.css"] = append(style, colourFallback(style)...)
	return assets
}

// byUrgency parts the files that the service worker keeps into the essentials and the extras.
func (f Files) byUrgency() (first, extras []string) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if slices.Contains(essentials, path.Base(name)) {
			first = append(first, name)
		} else if name != "sw.js" {
			extras = append(extras, name)
		}
	}
	return first, extras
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

func hash(groups ...Files) string {
	sum := sha256.New()
	for _, files := range groups {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			sum.Write([]byte(name))
			sum.Write(files[name])
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:6])
}
