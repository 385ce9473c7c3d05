// Package manual makes the page's Help from the Markdown in docs.
package manual

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"io/fs"
	"mime"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// File is the manual's name among the site's assets.
const File = "manual.html"

// shelf is pages that stand together in the contents.
type shelf struct{ title, pages string }

var shelves = []shelf{
	{"Start here", "guide"},
	{"Reference", "page files reports joining matching jobs similar steps formulas values"},
	{"Outside the page", "command spark library hosting performance"},
	{"Teach or learn", "teaching exercises python assignments"},
}

// Pages names those of docs that the manual has, without their ending.
func Pages() (names []string) {
	for _, s := range shelves {
		names = append(names, strings.Fields(s.pages)...)
	}
	return names
}

// Build returns a fragment of HTML: the contents, and a hidden article for each page, with its pictures inside.
// An article has the id help/PAGE, and each of its headings help/PAGE/ANCHOR.
func Build(docs fs.FS) ([]byte, error) {
	var contents, articles bytes.Buffer
	for _, s := range shelves {
		fmt.Fprintf(&contents, "<h3>%s</h3>\n", s.title)
		for name := range strings.FieldsSeq(s.pages) {
			title, body, err := render(docs, name)
			if err != nil {
				return nil, fmt.Errorf("%s.md: %w", name, err)
			}
			fmt.Fprintf(&contents, "<a href=\"#help/%s\">%s</a>\n", name, html.EscapeString(title))
			fmt.Fprintf(&articles, "<article id=\"help/%s\" hidden>\n%s</article>\n", name, body)
		}
	}
	const frame = "<nav aria-label=\"Contents\">\n%s</nav>\n<div class=\"help-pages\" tabindex=\"0\">\n%s</div>\n"
	return fmt.Appendf(nil, frame, &contents, &articles), nil
}

var markdown = goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))

// page is one file on its way to HTML.
type page struct {
	docs        fs.FS
	name, title string
	source      []byte
	// stranded has the links to what the manual does not hold.
	stranded []*ast.Link
}

func render(docs fs.FS, name string) (title string, body []byte, err error) {
	p := &page{docs: docs, name: name}
	if p.source, err = fs.ReadFile(docs, name+".md"); err != nil {
		return "", nil, err
	}
	tree := markdown.Parser().Parse(text.NewReader(p.source))
	if err := ast.Walk(tree, p.adapt); err != nil {
		return "", nil, err
	}
	for _, link := range p.stranded {
		unlink(link)
	}
	var written bytes.Buffer
	if err := markdown.Renderer().Render(&written, p.source, tree); err != nil {
		return "", nil, err
	}
	// What scrolls sideways must be in reach of the keyboard.
	focusable := strings.NewReplacer("<pre>", `<pre tabindex="0">`, "<table>", `<table tabindex="0">`)
	return p.title, []byte(focusable.Replace(written.String())), nil
}

func (p *page) adapt(node ast.Node, isEntering bool) (ast.WalkStatus, error) {
	if !isEntering {
		return ast.WalkContinue, nil
	}
	switch node := node.(type) {
	case *ast.Heading:
		p.adaptHeading(node)
	case *ast.Link:
		p.adaptLink(node)
	case *ast.Image:
		return ast.WalkContinue, p.embed(node)
	}
	return ast.WalkContinue, nil
}

// adaptHeading puts it below the dialog's own.
func (p *page) adaptHeading(heading *ast.Heading) {
	if heading.Level == 1 {
		p.title = string(heading.Lines().Value(p.source))
	}
	heading.Level += 2
	anchor, _ := heading.AttributeString("id")
	heading.SetAttributeString("id", fmt.Appendf(nil, "help/%s/%s", p.name, anchor))
	heading.SetAttributeString("tabindex", []byte("-1"))
}

func (p *page) adaptLink(link *ast.Link) {
	file, anchor, hasAnchor := strings.Cut(string(link.Destination), "#")
	target := strings.TrimSuffix(file, ".md")
	if file == "" {
		target = p.name
	}
	switch {
	case strings.Contains(file, "://"):
		link.SetAttributeString("target", []byte("_blank"))
	case !slices.Contains(Pages(), target):
		p.stranded = append(p.stranded, link)
	case hasAnchor:
		link.Destination = []byte("#help/" + target + "/" + anchor)
	default:
		link.Destination = []byte("#help/" + target)
	}
}

// unlink leaves a link's words.
func unlink(link *ast.Link) {
	parent := link.Parent()
	for link.HasChildren() {
		parent.InsertBefore(parent, link, link.FirstChild())
	}
	parent.RemoveChild(parent, link)
}

func (p *page) embed(image *ast.Image) error {
	name := string(image.Destination)
	picture, err := fs.ReadFile(p.docs, name)
	if err != nil {
		return err
	}
	image.Destination = []byte("data:" + mime.TypeByExtension(path.Ext(name)) + ";base64," + base64.StdEncoding.EncodeToString(picture))
	return nil
}
