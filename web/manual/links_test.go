//go:build !wasm

package manual

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

var checkout = os.DirFS("../..")

// scan lists a file's anchors, and where its links and pictures lead.
func scan(t *testing.T, file string) (anchors map[string]bool, targets []string) {
	t.Helper()
	source, err := fs.ReadFile(checkout, file)
	if err != nil {
		t.Fatal(err)
	}
	anchors = map[string]bool{}
	_ = ast.Walk(markdown.Parser().Parse(text.NewReader(source)), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.Heading:
			id, _ := node.AttributeString("id")
			anchors[string(id.([]byte))] = true
		case *ast.Link:
			targets = append(targets, string(node.Destination))
		case *ast.Image:
			targets = append(targets, string(node.Destination))
		}
		return ast.WalkContinue, nil
	})
	return anchors, slices.Compact(targets)
}

func TestNoLinkInTheMarkdownIsDead(t *testing.T) {
	files, _ := fs.Glob(checkout, "docs/*.md")
	for _, file := range append(files, "README.md", "CHANGELOG.md") {
		_, targets := scan(t, file)
		for _, target := range targets {
			if !strings.Contains(target, "://") && !leadsSomewhere(t, file, target) {
				t.Errorf("%s links to %s", file, target)
			}
		}
	}
}

func leadsSomewhere(t *testing.T, from, target string) bool {
	name, anchor, hasAnchor := strings.Cut(target, "#")
	file := from
	if name != "" {
		file = path.Join(path.Dir(from), name)
	}
	if _, err := fs.Stat(checkout, file); err != nil || !hasAnchor {
		return err == nil
	}
	anchors, _ := scan(t, file)
	return anchors[anchor]
}
