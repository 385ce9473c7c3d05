package xlsx

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/xmlzip"
)

func TestRefusedFiles(t *testing.T) {
	sound := bookWith("").zipped(t)
	pointingAt := func(main string) parts {
		return parts{"_rels/.rels": relationshipsXML(relationshipXML(1, "officeDocument", main)), main: "\x00"}
	}
	for _, c := range []struct {
		file []byte
		want string
	}{
		{pointingAt("xl/workbook.bin").zipped(t), ".xlsb"},
		{pointingAt("word/document.xml").zipped(t), "not a workbook"},
		{parts{"Index/Document.iwa": ""}.zipped(t), "Numbers"},
		{parts{"table.csv": "a,b"}.zipped(t), "zip archive"},
		{parts{}.zipped(t), "zip archive"},
		{sound[:len(sound)/2], "damaged"},
		{bookWith("").without("xl/workbook.xml").zipped(t), "damaged"},
		{bookWith("").without(sheetPart).zipped(t), `sheet "Data" is missing`},
		{bookWith("").with("xl/_rels/workbook.xml.rels", relationshipsXML()).zipped(t), `sheet "Data" is missing`},
		{bookWith("").with("xl/workbook.xml", "<workbook><sheets>").zipped(t), "ends early"},
		{bookWith("").with("xl/workbook.xml", "<workbook/>").zipped(t), "no worksheet"},
		{bookWith("").with(sheetPart, "<worksheet><sheetData><row/>").zipped(t), "ends early"},
		{bookWith("").with("xl/styles.xml", "<a>"+strings.Repeat(" ", 2*xmlzip.MaxTokenBytes)+"</a>").zipped(t), "limit of 4 MB"},
	} {
		_, err := readLines(c.file)
		wantProblem(t, err, c.want)
	}
}

func TestSizesAreRefusedFromTheDirectory(t *testing.T) {
	const sizeBeforeName = 22 // in a central directory entry
	for part, want := range map[string]string{sharedPart: "limit of 1 GB", "xl/styles.xml": "limit of 64 MB"} {
		file := bookWith("").with(sharedPart, sharedXML).zipped(t)
		binary.LittleEndian.PutUint32(file[bytes.LastIndex(file, []byte(part))-sizeBeforeName:], 2<<30)
		_, err := openBytes(file)
		wantProblem(t, err, want)
	}
	workbook, err := openBytes(bookWith("").zipped(t))
	must(t, err)
	workbook.parts[sheetPart].UncompressedSize64 = book.MaxSheetBytes + 1
	_, err = workbook.Rows(book.Sheet{Name: "Data"}, ignoreRow)
	wantProblem(t, err, "limit of 8 GB")
	workbook.parts[sheetPart].UncompressedSize64 = 10
	_, err = workbook.Rows(book.Sheet{Name: "Data"}, ignoreRow)
	wantProblem(t, err, "damaged")
}

func TestStrictWorkbookInUnusualPlaces(t *testing.T) {
	const strict = "http://purl.oclc.org/ooxml/officeDocument/relationships"
	wantLines(t, parts{
		"_rels/.rels": relationshipsXML(`<Relationship Id="a" Type="` + strict + `/officeDocument" Target="/book/main.xml"/>`),
		"book/main.xml": `<x:workbook xmlns:x="x" xmlns:o="` + strict + `"><x:workbookPr date1904="true"/>` +
			`<x:sheets><x:sheet name="S" o:id="a"/></x:sheets><x:extLst><y:workbookPr/></x:extLst></x:workbook>`,
		"book/_rels/main.xml.rels": relationshipsXML(
			`<Relationship Id="a" Type="`+strict+`/worksheet" Target="../My%20Sheet.xml"/>`,
			`<Relationship Id="b" Type="`+strict+`/styles" Target="/book/look.xml"/>`),
		`Book\Look.xml`: `<styleSheet><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf/><xf numFmtId="14"/></cellXfs>` +
			`<dxfs><dxf><numFmt numFmtId="14" formatCode="000"/></dxf></dxfs></styleSheet>`,
		"my sheet.xml": "\uFEFF" + worksheetXML(`<row><c><v>0</v></c><c s="1"><v>0</v></c><c s="1"><v>44226</v></c></row>`),
	}.zipped(t), "1:0|1904-01-01|2025-01-31")
}

func TestFind(t *testing.T) {
	workbook, err := openBytes(bookWith("").
		with("xl/workbook.xml", `<workbook><sheets><sheet name="Plot" r:id="rId2"/><sheet name="old" state="veryHidden" r:id="rId1"/>`+
			`<sheet name="Data " r:id="rId1"/><sheet name="data" r:id="rId1"/><sheet name="1" r:id="rId1"/></sheets></workbook>`).
		with("xl/_rels/workbook.xml.rels", relationshipsXML(relationshipXML(1, "worksheet", "a.xml"), relationshipXML(2, "chartsheet", "b.xml"))).
		zipped(t))
	must(t, err)
	if got, want := workbook.Sheets(), []book.Sheet{{Name: "old", Hidden: true}, {Name: "Data "}, {Name: "data"}, {Name: "1"}}; !slices.Equal(got, want) {
		t.Errorf("sheets are %v, want %v", got, want)
	}
	for name, want := range map[string]string{"": "Data ", "data": "data", " DATA": "Data ", "OLD": "old", "1": "1", "3": "data"} {
		if got, err := workbook.Find(name); err != nil || got.Name != want {
			t.Errorf("Find(%q) = %v, %v, want %q", name, got, err, want)
		}
	}
	for name, want := range map[string]string{"plot": "chart sheet", "5": `no sheet "5"`, "0": `no sheet "0"`} {
		_, err := workbook.Find(name)
		wantProblem(t, err, want)
		if !strings.Contains(err.Error(), `"old" (hidden), "Data ", "data", "1"`) {
			t.Errorf("%v does not list the sheets", err)
		}
	}
	_, err = workbook.Rows(book.Sheet{Name: "Plot"}, ignoreRow)
	wantProblem(t, err, "no sheet")
}
