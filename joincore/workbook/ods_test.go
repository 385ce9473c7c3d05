package workbook

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"
)

func odsOf(t *testing.T, parts map[string]string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	parts["mimetype"] = ""
	for name, text := range parts {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		check(t, err)
		_, err = io.WriteString(part, text)
		check(t, err)
	}
	check(t, archive.Close())
	return file.Bytes()
}

func odsWith(t *testing.T, styles, rows string) []byte {
	return odsOf(t, map[string]string{"content.xml": `<d><automatic-styles>` + styles +
		`<style name="off" family="table"><table-properties display="false"/></style></automatic-styles><body><spreadsheet>` +
		`<table name="Hidden" style-name="off"/><table name="Data">` + rows + `</table></spreadsheet></body></d>`})
}

const odsStyles = `<number-style name="N1"><text>ID-</text><number decimal-places="0" min-integer-digits="4"/></number-style>
<currency-style name="P"><number decimal-places="2" min-integer-digits="1" grouping="true"/><currency-symbol>€</currency-symbol></currency-style>
<currency-style name="N2"><text>-</text><number decimal-places="0"/><map condition="value()&gt;=0" apply-style-name="P"/></currency-style>
<time-style name="N3" truncate-on-overflow="false"><hours/><text>:</text><minutes style="long"/></time-style>
<style name="id" family="table-cell" data-style-name="N1"/><style name="heir" family="table-cell" parent-style-name="id"/>
<style name="euro" family="table-cell" data-style-name="N2"/><style name="hours" family="table-cell" data-style-name="N3"/>`

const odsRows = `<table-column default-cell-style-name="heir"/><table-column visibility="collapse"/>
<table-header-rows><table-row><table-cell number-columns-spanned="2"><annotation><p>no</p></annotation>
<text:p>a<text:s text:c="2"/><span>b<tab/></span><a>_x0041_</a><line-break/></text:p><p>c</p></table-cell><covered-table-cell/>
<table-cell><table><table-row><table-cell><p>inner</p></table-cell></table-row></table></table-cell></table-row></table-header-rows>
<table-row number-rows-repeated="1000000"><table-cell number-columns-repeated="16384"/></table-row>
<table-row-group><table-row visibility="filter"><table-cell office:value-type="float" office:value="42"/>
<table-cell style-name="euro" value-type="currency" value="2.5"/><table-cell style-name="hours" value-type="time" time-value="PT36H00M00S"/>
<table-cell value-type="date" date-value="2025-01-31"/></table-row></table-row-group>
<table-row number-rows-repeated="2"><table-cell number-columns-repeated="2" value-type="boolean" boolean-value="true"/>
<table-cell formula="=1/0" value-type="string" string-value="" x:value-type="error"><p>Err:532</p></table-cell>
<table-cell formula="=1=2" value-type="float" value="0"><p>FALSCH</p></table-cell><table-cell formula="=T(1)"><p/></table-cell></table-row>`

func TestODSCells(t *testing.T) {
	codes, found := wantLines(t, odsWith(t, odsStyles, odsRows), "1:a  b\t_x0041_\n\nc||inner", "1000002:ID-0042|2.5|36:00:00|2025-01-31",
		"1000003:TRUE|TRUE|#DIV/0!|FALSE", "1000004:TRUE|TRUE|#DIV/0!|FALSE")
	if !slices.Equal(codes, []string{`"ID-"0000`, "#,##0.00[$€];-#", "[h]:mm", "yyyy-mm-dd"}) {
		t.Errorf("the codes are %q", codes)
	}
	if got := fmt.Sprint(found); got != "{{[{0 0 0 1}] [] 1 [1]} }" {
		t.Errorf("the merges, totals, hidden rows and columns, and the warning are %s", got)
	}
}

func TestODSPreviewHasItsMerges(t *testing.T) {
	file := odsWith(t, "", `<table-row number-rows-repeated="500"><table-cell number-columns-spanned="2"><p>a</p></table-cell></table-row>`)
	if _, _, found, err := readAll(file); !errors.Is(err, errEnough) || len(found.Merges) != 100 {
		t.Errorf("got %d merges and %v", len(found.Merges), err)
	}
}

func TestRefusedODS(t *testing.T) {
	for want, rows := range map[string]string{
		"limit of 256 MB": `<table-row number-rows-repeated="1000000"><table-cell number-columns-repeated="999"><p>a</p></table-cell></table-row>`,
		"16,777,216 rows": `<table-row number-rows-repeated="99999999"><table-cell><p>a</p></table-cell></table-row>`,
		"outside columns": `<table-row><table-cell number-columns-repeated="99999"><p>a</p></table-cell></table-row>`,
		"one row":         `<table-row><table-cell><p><s c="999999999"/></p></table-cell></table-row>`,
		"no saved value":  `<table-row><table-cell formula="=1+1"/></table-row>`,
		"damaged":         `<table-row>`,
	} {
		wantProblem(t, odsWith(t, "", rows), want)
	}
	for want, parts := range map[string]map[string]string{
		"locked":   {"content.xml": "\x00", "META-INF/manifest.xml": "<m><file-entry><encryption-data/></file-entry></m>"},
		"password": {"encrypted-package": ""},
		".odt":     {"content.xml": "<d><body><text/></body></d>"},
		".odp":     {"content.xml": "<d><body><presentation/></body></d>"},
	} {
		wantProblem(t, odsOf(t, parts), want)
	}
}

func FuzzODS(f *testing.F) {
	f.Add(odsStyles, odsRows)
	f.Fuzz(func(t *testing.T, styles, rows string) { wantTextOrRefusal(t, odsWith(t, styles, rows)) })
}
