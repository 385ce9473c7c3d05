// Package site lays out the static site. Every address in it is relative, so it works under any path.
package site

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

//go:embed static
var static embed.FS

// Files maps a path in the site to its content.
type Files map[string][]byte

// Build returns the site. built holds mrjoin.wasm, xlsx.wasm and Go's wasm_exec.js.
func Build(built Files, notices []byte) Files {
	read := func(name string) []byte {
		data, _ := static.ReadFile("static/" + name) // It is embedded.
		return data
	}
	assets := maps.Clone(built)
	assets["boot.js"], assets["worker.js"] = read("boot.js"), read("worker.js")
	sheets, _ := fs.ReadDir(static, "static/css")
	for _, sheet := range sheets {
		assets["style.css"] = append(assets["style.css"], read("css/"+sheet.Name())...)
	}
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
	offline := []string{"./"}
	for _, name := range slices.Sorted(maps.Keys(site)) {
		if name != "index.html" && !strings.Contains(name, "xlsx") {
			offline = append(offline, name)
		}
	}
	filler := strings.NewReplacer("{{version}}", site.hash(), "{{files}}", strings.Join(offline, " "))
	site["sw.js"] = []byte(filler.Replace(string(read("sw.js"))))
	return site
}

func (f Files) hash() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		sum.Write([]byte(name))
		sum.Write(f[name])
	}
	return hex.EncodeToString(sum.Sum(nil)[:6])
}
