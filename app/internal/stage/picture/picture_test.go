package picture

import (
	"encoding/xml"
	"os"
	"strings"
	"testing"
)

func TestFileIsWellFormedAndKeepsTextAsText(t *testing.T) {
	const hostile = `</text><script>alert("&")</script>`
	file := Picture{Width: 10, Height: 10, Label: hostile, Shapes: []Shape{
		Data.Write(0, 0, KeyPaint(1), hostile+"\x00"), Note.Write(0, 0, Ink, "not yet").ShownIf(false)}}.File()
	var svg struct {
		Title string `xml:"title"`
		Texts []struct {
			Fill string `xml:"fill,attr"`
			Text string `xml:",chardata"`
		} `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(file), &svg); err != nil {
		t.Fatal(err, file)
	}
	if svg.Title != hostile || len(svg.Texts) != 1 || svg.Texts[0].Text != hostile+" " || svg.Texts[0].Fill != "#d2600a" {
		t.Errorf("got %+v from %s", svg, file)
	}
}

func TestFileColoursAreTheLightThemes(t *testing.T) {
	css := ""
	for _, name := range []string{"00-base.css", "50-stage.css"} {
		text, err := os.ReadFile("../../../../web/site/static/css/" + name)
		if err != nil {
			t.Fatal(err)
		}
		css += string(text)
	}
	for paint, colour := range light {
		if !strings.Contains(css, "--"+string(paint)+": light-dark("+colour+",") {
			t.Errorf("the style sheet does not have %s for --%s", colour, paint)
		}
	}
}

func TestFitCellsShortensTheLongestCellFirst(t *testing.T) {
	width := Data.Width("12345678901234")
	for cells, want := range map[string]string{
		"jd,david":                     "jd,david",
		"Guangzhou Development Bank,2": "Guangzhou D…,2",
		"北京北京北京北京北京,1":                 "北京北京北京…,1",
		"aa,bb,cc,dd,ee,ff":            "aa,bb,cc,dd,e…",
	} {
		if got := Data.FitCells(strings.Split(cells, ","), ",", width); got != want {
			t.Errorf("%s became %s, want %s", cells, got, want)
		}
	}
}
