//go:build !wasm

package manual

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var docs = os.DirFS("../../docs")

func TestEveryPageForUsersIsInside(t *testing.T) {
	forMaintainers := []string{"architecture", "development"}
	files, _ := fs.Glob(docs, "*.md")
	for _, file := range files {
		if name := strings.TrimSuffix(file, ".md"); slices.Contains(Pages(), name) == slices.Contains(forMaintainers, name) {
			t.Errorf("%s must be either on a shelf or for maintainers", file)
		}
	}
}

func TestNoLinkInsideIsDead(t *testing.T) {
	built, err := Build(docs)
	if err != nil {
		t.Fatal(err)
	}
	links := regexp.MustCompile(`(?:href|src)="([^"]*)"`).FindAllStringSubmatch(string(built), -1)
	for _, link := range links {
		id, isInside := strings.CutPrefix(link[1], "#")
		isWhole := strings.HasPrefix(link[1], "https://") || strings.HasPrefix(link[1], "data:image/")
		if !isWhole && (!isInside || !strings.Contains(string(built), ` id="`+id+`"`)) {
			t.Errorf("%q leads nowhere", link[1])
		}
	}
	if len(links) < 50 {
		t.Errorf("only %d links were found", len(links))
	}
}

func TestAPageIsAdaptedToTheDialog(t *testing.T) {
	source := "# A `<b>`\n\n[Here](#a-b), [there](files.md#json), [*away*](architecture.md#words). ![A dot](dot.png)\n"
	_, body, err := render(fstest.MapFS{"guide.md": {Data: []byte(source)}, "dot.png": {Data: []byte("dot")}}, "guide")
	want := `<h3 id="help/guide/a-b" tabindex="-1">A <code>&lt;b&gt;</code></h3>
<p><a href="#help/guide/a-b">Here</a>, <a href="#help/files/json">there</a>, <em>away</em>. <img src="data:image/png;base64,ZG90" alt="A dot"></p>
`
	if err != nil || string(body) != want {
		t.Errorf("got %s, %v", body, err)
	}
}
