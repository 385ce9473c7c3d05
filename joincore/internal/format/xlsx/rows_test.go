package xlsx

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/xmlzip"

	"golang.org/x/text/encoding/unicode"
)

const sharedXML = `<sst><si><t>plain</t></si><si/>` +
	`<si><r><rPr><b/></rPr><t>東</t></r><r><t xml:space="preserve">京 </t></r><rPh><t>トウキョウ</t></rPh><phoneticPr/></si></sst>`

var soundCells = []struct{ name, xml, want string }{
	{"shared", `<c t="s"><v>2</v></c><c t="s"><v>1</v></c><c t="s"><v> 0 </v></c>`, "東京 ||plain"},
	{"inline runs", `<c t="inlineStr"><is><r><t>a</t></r><r><t>b</t></r><rPh><t>c</t></rPh></is><v>0</v></c>`, "ab"},
	{"entities", `<c t="str"><v>&lt;&amp;amp;&gt;&quot;&apos;&#13;&#x1F600;</v></c>`, "<&amp;>\"'\r😀"},
	{"CDATA and comments", `<c t="str"><v>a<![CDATA[<&amp;]]><!-- <v> --><?x y?>b</v></c>`, "a<&amp;b"},
	{"line ends", "<c t=\"str\"><v>a\r\nb\rc_x000D_\nd</v></c>", "a\nb\nc\r\nd"},
	{"escapes", `<c t="str"><v>_x005F_x0041_ _x0001_ _xD83D__xde00_ _x12_ _xD83D_</v></c>`, "_x0041_ \x01 😀 _x12_ \uFFFD"},
	{"booleans and errors", `<c t="b"><v>1</v></c><c t="b"><v>0</v></c><c t="e"><v>#N/A</v></c>`, "TRUE|FALSE|#N/A"},
	{"ISO date", `<c t="d"><v>2025-01-31T13:05:09</v></c>`, "2025-01-31 13:05:09"},
	{"formulas", `<c t="str"><f>""</f><v/></c><c><f t="shared" si="0"/><v>2</v></c>`, "|2"},
	{"gaps", `<c r="B1"><v>1</v></c><c><v>2</v></c><c r="E1"><v>3</v></c><c r="Z1" s="1"/>`, "|1|2||3"},
	{"out of order", `<c r="C1"><v>3</v></c><c r="A1"><v>1</v></c>`, "1||3"},
	{"prefixes and quoting", "<x:c note='a>\"b'\n r = 'B1' y:t='s'>\n<x:v>1</x:v >\n</x:c>", "|1"},
	{"extensions", `<c s="99"><v>1</v><extLst><f>x</f><v>2</v></extLst></c><extLst><c><v>3</v></c></extLst>`, "1"},
}

func TestCells(t *testing.T) {
	for _, c := range soundCells {
		t.Run(c.name, func(t *testing.T) {
			wantLines(t, bookWith("<row>"+c.xml+"</row>").with(sharedPart, sharedXML).zipped(t), "1:"+c.want)
		})
	}
}

func TestTokensAcrossBufferEnds(t *testing.T) {
	for _, c := range soundCells {
		workbook, err := openBytes(bookWith("").with(sharedPart, sharedXML).zipped(t))
		must(t, err)
		sheet := worksheetXML("<row>" + c.xml + "</row>")
		for cut := range len(sheet) {
			var got string
			padded := strings.NewReader(strings.Repeat(" ", xmlzip.BufferBytes-cut-1) + sheet)
			_, err = workbook.readSheet("Data", padded, 0, func(row *book.Row) error {
				got = string(bytes.Join(row.Cells, []byte("|")))
				return nil
			})
			must(t, err)
			if got != c.want {
				t.Fatalf("%s, cut at %d: read %q, want %q", c.name, cut, got, c.want)
			}
		}
	}
}

func TestRowNumbers(t *testing.T) {
	const one = `<c><v>1</v></c></row>`
	wantLines(t, bookWith(`<row/><row>`+one+`<row spans="1:1" r="7">`+one+`<row><c s="1"/></row><row>`+one).zipped(t), "2:1", "7:1", "9:1")
	wantLines(t, bookWith("").with(sheetPart, `<worksheet><sheetData/></worksheet>`).zipped(t))
}

func TestUTF16Parts(t *testing.T) {
	made := bookWith(`<row><c t="str"><v>é</v></c></row>`)
	for name, text := range made {
		encoded, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + text)
		must(t, err)
		made[name] = encoded
	}
	wantLines(t, made.zipped(t), "1:é")
}

func TestRefusedCells(t *testing.T) {
	const unsaved = `cell B1 of sheet "Data" holds a formula with no saved value`
	for _, c := range []struct{ xml, want string }{
		{`<c r="B1"><f>1+1</f></c>`, unsaved},
		{`<c r="B1"><f>1+1</f><v></v></c>`, unsaved},
		{`<c r="B1" t="str"><f>1+1</f></c>`, unsaved},
		{`<c t="s"><v>3</v></c>`, "text of cell A1 is missing"},
		{`<c t="s"><v>-1</v></c>`, "text of cell A1 is missing"},
		{`<c r="XFE1"/>`, "outside columns"},
		{`<c r="ZZZZZZZZZZZZZZZZZZZZ1"/>`, "outside columns"},
		{`</row><row r="x">`, "no valid number"},
		{`<c><v>&nbsp;</v></c>`, "malformed"},
		{`<c/></c>`, "malformed"},
		{`<!DOCTYPE c>`, "malformed"},
		{"<c><v>\xE9</v></c>", "UTF-8"},
		{`<c r="A1><v>1</v></c>`, "ends early"},
		{`<c><v>` + strings.Repeat("1", xmlzip.MaxTokenBytes) + `</v></c>`, "limit of 4 MB"},
	} {
		_, err := readLines(bookWith("<row>"+c.xml+"</row>").with(sharedPart, sharedXML).zipped(t))
		wantProblem(t, err, c.want)
	}
}

func TestRowSizeIsBounded(t *testing.T) {
	made := bookWith("<row>" + strings.Repeat(`<c t="s"><v>0</v></c>`, 65) + "</row>")
	_, err := readLines(made.with(sharedPart, "<sst><si><t>"+strings.Repeat("a", 1<<20)+"</t></si></sst>").zipped(t))
	wantProblem(t, err, "one row")
}

// bookOfStrings has a row for each of count shared strings.
func bookOfStrings(count int, text func(int) string) parts {
	var rows, shared []byte
	for i := range count {
		rows = fmt.Appendf(rows, `<row><c t="s"><v>%d</v></c></row>`, i)
		shared = fmt.Appendf(shared, `<si><t>%s</t></si>`, text(i))
	}
	return bookWith(string(rows)).with(sharedPart, "<sst>"+string(shared)+"</sst>")
}

func numbered(i int) string { return fmt.Sprint("text ", i) }

func TestSharedStringsAcrossBlocks(t *testing.T) {
	text := func(i int) string {
		if i == blockStrings+5 {
			return strings.Repeat("a", blockBytes)
		}
		return numbered(i)
	}
	var want []string
	for i := range 3 * blockStrings {
		want = append(want, fmt.Sprintf("%d:%s", i+1, text(i)))
	}
	wantLines(t, bookOfStrings(len(want), text).zipped(t), want...)
}

var errDisk = errors.New("the disk is gone")

// meteredReader fails once it has served its allowance.
type meteredReader struct {
	io.ReaderAt
	bytesLeft int
}

func (m *meteredReader) ReadAt(p []byte, offset int64) (int, error) {
	if m.bytesLeft -= len(p); m.bytesLeft < 0 {
		return 0, errDisk
	}
	return m.ReaderAt.ReadAt(p, offset)
}

func TestStoppingEarlyReadsLittle(t *testing.T) {
	file := bookOfStrings(100_000, numbered).zippedBy(t, zip.Store)
	stop := errors.New("enough")
	err := eachRow(&meteredReader{bytes.NewReader(file), len(file) / 10}, len(file), func(int, [][]byte) error { return stop })
	if !errors.Is(err, stop) {
		t.Errorf("got %v, want the callback's error", err)
	}
}

func TestReadErrorsAreNotDamage(t *testing.T) {
	for _, file := range [][]byte{bookOfStrings(3, numbered).zipped(t), bookOfStrings(3, numbered).zippedBy(t, zip.Store)} {
		for allowance := 0; ; allowance += 13 {
			reader := &meteredReader{bytes.NewReader(file), allowance}
			err := eachRow(reader, len(file), func(int, [][]byte) error { return nil })
			if reader.bytesLeft >= 0 {
				break
			}
			if !errors.Is(err, errDisk) {
				t.Fatalf("after %d bytes: got %v, want the reader's error", allowance, err)
			}
		}
	}
}

func TestChecksumsAreVerified(t *testing.T) {
	made := bookOfStrings(20_000, numbered).with(sheetPart, worksheetXML(`<row><c t="s"><v>0</v></c></row>`)+strings.Repeat(" ", 1<<17))
	file := made.zippedBy(t, zip.Store)
	for _, change := range [][2]string{{"<t>text 0<", "<t>test 0<"}, {"<v>0<", "<v>1<"}} {
		_, err := readLines(bytes.Replace(file, []byte(change[0]), []byte(change[1]), 1))
		wantProblem(t, err, "checksum")
	}
}
