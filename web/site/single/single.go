// Package single packs a built site into one HTML file that needs no host.
// The scripts are the site's own: they find the assets in the file when they have no address.
package single

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

var (
	policyTag = regexp.MustCompile(`(<meta http-equiv="Content-Security-Policy" content=")[^"]*`)
	// fileTag is a line of index.html that names a file.
	fileTag    = regexp.MustCompile(`(?m)^<(?:link|script) .*(?:href|src)="([^"]+)".*\r?\n`)
	svgInStyle = regexp.MustCompile(`url\("?([\w./-]+\.svg)"?\)`)
	// breaksOut would end an inline script or style sheet early, or hide its end.
	breaksOut = regexp.MustCompile(`(?i)</script|</style|<!--`)
)

// policy names no address and no host, so the page can ask for none.
const policy = "default-src 'none'; script-src %s 'wasm-unsafe-eval'; worker-src blob:; style-src %s; img-src data:; base-uri 'none'; form-action 'none'"

// packer gathers the hashes that the policy needs.
type packer struct {
	site            fs.FS
	scripts, styles []string
}

// Page returns the file.
func Page(site fs.FS) ([]byte, error) {
	index, err := fs.ReadFile(site, "index.html")
	if err != nil {
		return nil, err
	}
	head, body, _ := strings.Cut(string(index), "</head>")
	if !policyTag.MatchString(head) {
		return nil, errors.New("index.html has no content security policy")
	}
	p := &packer{site: site}
	var inlined strings.Builder
	for _, tag := range fileTag.FindAllStringSubmatch(head, -1) {
		element, err := p.inline(tag[1])
		if err != nil {
			return nil, err
		}
		inlined.WriteString(element)
	}
	head = fileTag.ReplaceAllString(head, "")
	head = policyTag.ReplaceAllString(head, "${1}"+fmt.Sprintf(policy, strings.Join(p.scripts, " "), strings.Join(p.styles, " ")))
	page, err := appendAssets([]byte(head+inlined.String()), site)
	if err != nil {
		return nil, err
	}
	return append(page, "</head>"+body...), nil
}

// inline returns the element that stands for a file, or "" for one that only an installed app needs.
func (p *packer) inline(name string) (string, error) {
	data, err := fs.ReadFile(p.site, name)
	if err != nil {
		return "", err
	}
	// A browser hashes the text after it has changed its line ends.
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	if breaksOut.MatchString(text) {
		return "", fmt.Errorf("%s has %q, so it cannot stand inside a page", name, breaksOut.FindString(text))
	}
	switch path.Ext(name) {
	case ".js":
		p.scripts = append(p.scripts, hashOf(text))
		return "<script>" + text + "</script>\n", nil
	case ".css":
		return p.styleSheet(text, path.Dir(name))
	case ".svg":
		return `<link rel="icon" href="` + addressOfSVG(data) + "\">\n", nil
	case ".png", ".webmanifest":
		return "", nil
	}
	return "", fmt.Errorf("index.html names %s, which has no place in one file", name)
}

func (p *packer) styleSheet(text, folder string) (string, error) {
	for _, picture := range svgInStyle.FindAllStringSubmatch(text, -1) {
		data, err := fs.ReadFile(p.site, path.Join(folder, picture[1]))
		if err != nil {
			return "", err
		}
		text = strings.ReplaceAll(text, picture[0], "url("+addressOfSVG(data)+")")
	}
	p.styles = append(p.styles, hashOf(text))
	return "<style>" + text + "</style>\n", nil
}

func addressOfSVG(data []byte) string {
	return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(data)
}

func hashOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// appendAssets adds what boot.js reads on need. The mark at the end tells it that the file is whole.
func appendAssets(page []byte, site fs.FS) ([]byte, error) {
	names, _ := fs.Glob(site, "assets-*/*.gz") // The pattern is well formed.
	for _, name := range append(names, "licences.txt") {
		data, err := fs.ReadFile(site, name)
		if err != nil {
			return nil, err
		}
		page = fmt.Appendf(page, `<script type="application/octet-stream" id="%s">`, path.Base(name))
		page = base64.StdEncoding.AppendEncode(page, data)
		page = append(page, "</script>\n"...)
	}
	return append(page, `<meta id="end-of-assets" name="mrjoin" content="whole">`+"\n"...), nil
}
