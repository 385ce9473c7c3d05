package single

import (
	"strings"
	"testing"
	"testing/fstest"
)

func siteWith(tag, script string) fstest.MapFS {
	return fstest.MapFS{
		"index.html":       {Data: []byte(`<meta http-equiv="Content-Security-Policy" content="">` + "\n" + tag + "\n</head>")},
		"assets-1/boot.js": {Data: []byte(script)},
		"font.woff":        {},
		"licences.txt":     {},
	}
}

const bootTag = `<script defer src="assets-1/boot.js"></script>`

func TestWhatCannotBePackedIsRefused(t *testing.T) {
	for want, site := range map[string]fstest.MapFS{
		`has "</SCRIPT"`:             siteWith(bootTag, `"</SCRIPT>"`),
		"font.woff, which has no":    siteWith(`<link rel="preload" href="font.woff">`, ""),
		"missing.js":                 siteWith(`<script src="missing.js"></script>`, ""),
		"no content security policy": {"index.html": {Data: []byte("<head></head>")}},
	} {
		if _, err := Page(site); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAScriptIsHashedAsABrowserReadsIt(t *testing.T) {
	page, err := Page(siteWith(bootTag, "a\r\nb"))
	if err != nil || !strings.Contains(string(page), hashOf("a\nb")) {
		t.Errorf("got %s, %v", page, err)
	}
}
