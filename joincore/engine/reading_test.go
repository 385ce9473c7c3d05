package engine_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
)

// reread passes a file through a join that keeps every row, and returns it with all that was said.
func (r *rig) reread(text string, reading spec.Reading) (csv, said string) {
	r.t.Helper()
	result := r.run(r.job(text, "k\n", spec.Options{How: spec.AntiJoin, Left: reading}))
	defer result.Close()
	return r.export(result, spec.CSV), strings.Join(slices.Concat(result.Report.Notes, result.Report.Warnings), "\n")
}

func encoded(t *testing.T, text, label string) string {
	return must(must(htmlindex.Get(label))(t).NewEncoder().String(text))(t)
}

func zipped(t *testing.T, text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte(text)); err != nil || w.Close() != nil {
		t.Fatal("no gzip:", err)
	}
	return packed.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "name,city\nAnn,Oslo\nZoë,São Paulo\n"
	with := func(old, new string) string { return strings.ReplaceAll(clean, old, new) }
	for name, c := range map[string]struct {
		text, want, says string
		reading          spec.Reading
	}{
		"BOM and CRLF":              {text: "\ufeff" + with("\n", "\r\n")},
		"CR":                        {text: with("\n", "\r")},
		"CR CR LF":                  {text: with("\n", "\r\r\n")},
		"semicolons":                {text: with(",", ";")},
		"tabs":                      {text: with(",", "\t")},
		"spaced bars":               {text: with(",", "| ")},
		"spaced and quoted":         {text: "\"name\", \"city\"\nAnn, \"Oslo\"\nZoë, São Paulo"},
		"spaced but for quotes":     {text: "name, city\nAnn,\"Oslo\"\nZoë, São Paulo"},
		"named separator":           {text: with(",", "§"), reading: spec.Reading{Separator: "§"}},
		"sep line":                  {text: "\"sep=^\"\r\n" + with(",", "^")},
		"trailing separators":       {text: with("\n", ",,\n")},
		"blank rows":                {text: "\n,\n" + with("\n", "\n , \n")},
		"title":                     {text: "People\n" + clean, says: "skipped 1 line"},
		"padded titles":             {text: "Our people;\nExported:;\n;\n" + with(",", ";"), says: "skipped 3 lines"},
		"title with a comma":        {text: "People, March 2025\n" + clean, says: "skipped 1 line"},
		"title set apart":           {text: "People, by city\n\n" + clean, says: "skipped 2 lines"},
		"skip":                      {text: "a,b\nc,d\n" + clean, reading: spec.Reading{Skip: new(2)}},
		"UTF-16":                    {text: encoded(t, "\ufeff"+with(",", "\t"), "utf-16le"), reading: spec.Reading{Encoding: "gbk"}},
		"UTF-16, high first":        {text: encoded(t, "\ufeff"+clean, "utf-16be")},
		"U+FFFD in UTF-16":          {text: encoded(t, "\ufeffk\na\ufffd\n", "utf-16be"), want: "k\na\ufffd\n"},
		"U+FFFD in gb18030":         {text: encoded(t, "k\na\ufffd\n", "gb18030"), reading: spec.Reading{Encoding: "gb18030"}, want: "k\na\ufffd\n"},
		"windows-1252":              {text: encoded(t, clean, "windows-1252"), reading: spec.Reading{Encoding: "latin1"}},
		"gzip, two members":         {text: zipped(t, clean[:15]) + zipped(t, clean[15:])},
		"gzip of UTF-16":            {text: zipped(t, encoded(t, "\ufeff"+clean, "utf-16le"))},
		"decimal commas":            {text: "id;price\n1;1,50\n2;2,75\n", want: "id,price\n1,\"1,50\"\n2,\"2,75\"\n"},
		"sparse first rows":         {text: "a,b,c\nx,,\n,y,\np,q,r\n", want: "a,b,c\nx,,\n,y,\np,q,r\n"},
		"unnamed first column":      {text: with("name", ""), want: with("name", "")},
		"spaces in header only":     {text: with("name,", "name, "), want: with("name,", "name, ")},
		"one space is data":         {text: with(",Oslo", ", Oslo"), want: with(",Oslo", ", Oslo")},
		"list with a bar":           {text: "tag\na\nb|c\nd\n", want: "tag\na\nb|c\nd\n"},
		"list with a semicolon":     {text: "to\na@x; b@x\nc@x\nd@x\n", want: "to\na@x; b@x\nc@x\nd@x\n"},
		"short row":                 {text: clean + "Cy\n", want: clean + "Cy,\n", says: "line 4: a short row"},
		"quotes as text":            {text: "k\tv\n1\t\"open, \n2\t\"x\"\n", reading: spec.Reading{NoQuotes: true}, want: "k,v\n1,\"\"\"open, \"\n2,\"\"\"x\"\"\"\n"},
		"commas, quotes as text":    {text: "k,v\n\"1,2\"\n", reading: spec.Reading{NoQuotes: true}, want: "k,v\n\"\"\"1\",\"2\"\"\"\n"},
		"rows merged by quotes":     {text: "k\tv\n1\t\"open\n2\t12\"\n3\tx\n", want: "k,v\n1,\"open\n2\t12\"\n3,x\n", says: "line 2: quotes join several lines"},
		"line break among tabs":     {text: "k\tv\n1\t\"a\nb\"\n", want: "k,v\n1,\"a\nb\"\n"},
		"long comment":              {text: strings.Repeat("# A line of the licence.\n", 60) + clean + strings.Repeat("Cy,Rome\n", 100), want: clean + strings.Repeat("Cy,Rome\n", 100), says: "skipped 60 lines"},
		"no header":                 {text: "1,a\n2,b\n", want: "1,a\n2,b\n", says: "say that the file has no header"},
		"damaged key":               {text: "id\n1\n1.23457E+17\n", want: "id\n1\n1.23457E+17\n", says: `line 3: the key "1.23457E+17"`},
		"Ctrl-Z":                    {text: clean + "\x1a"},
		"Ctrl-Z after a cell":       {text: strings.TrimSpace(clean) + "\x1a"},
		"Ctrl-Z on a line, in gzip": {text: zipped(t, clean+"\x1a\r\n")},
		"Ctrl-Z in a cell":          {text: with("Oslo", "O\x1a"), want: with("Oslo", "O\x1a")},
		"header again":              {text: with("Zoë", "name,city\nZoë"), says: "line 3: the header comes again"},
		"header again, at a seam":   {text: "\ufeff\"name\";\"city\";\nAnn;Oslo;\n\x1a\ufeff\"name\";\"city\";\nZoë;São Paulo;\n", says: "line 3: the header comes again"},
		"header again and again":    {text: strings.Repeat("name,city\n", 600) + clean, says: "(600 rows in all)"},
		"nearly the header":         {text: clean + "surname,city\n", want: clean + "surname,city\n"},
		"header among values":       {text: "word\na\nword\n", want: "word\na\nword\n", says: "line 3: a value is the same as the header, and was kept"},
		"first row twice":           {text: "1,a\n1,a\n", want: "1,a\n1,a\n", says: "say that the file has no header"},
		"angle brackets":            {text: "<DATE>,<html>\na,<table>\n", want: "<DATE>,<html>\na,<table>\n"},
		"late unnamed value":        {text: "a,b,\n" + strings.Repeat("x,1,\n", 600) + "y,2,z\n", want: "a,b,\n" + strings.Repeat("x,1,\n", 600) + "y,2,z\n"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.want == "" {
				c.want = clean
			}
			r := newRig(t)
			if got, said := r.reread(c.text, c.reading); got != c.want || !strings.Contains(said, c.says) || c.says == "" && said != "" {
				t.Errorf("got %.200q, saying %q", got, said)
			}
			preview := must(r.Preview(t.Context(), r.job(c.text, "", spec.Options{Left: c.reading}), spec.Left))(t)
			if _, rows, _ := strings.Cut(c.want, "\n"); preview.Fault != nil || !strings.HasPrefix(rows, string(scan.AppendRow(nil, preview.Rows[0]))) {
				t.Errorf("the preview shows %q, %v", preview.Rows, preview.Fault)
			}
		})
	}
}

func TestUnreadableFiles(t *testing.T) {
	long := strings.ReplaceAll(lines("k,v", 30_000, func(i int) string { return fmt.Sprint(i, ",\"北\n京\"") }), "\n", "\r\n")
	packed := zipped(t, long)
	for name, c := range map[string]struct {
		text, encoding string
		kind           fault.Kind
		words          string
	}{
		"UTF-8":              {long + "1,caf\xe9\n", "", fault.Encoding, "left.csv, line 60002: these bytes are not valid UTF-8"},
		"UTF-8 header":       {"Title\nk,caf\xe9\n1,2\n", "", fault.Encoding, "line 2"},
		"UTF-8 in gzip":      {zipped(t, long+"1,\xff\n"), "", fault.Encoding, "line 60002"},
		"gbk":                {encoded(t, long, "gbk") + "1,\x81 \n", "gbk", fault.Encoding, "line 60002: these bytes are not valid gbk"},
		"UTF-16":             {encoded(t, "\ufeff"+long, "utf-16le") + "\x00\xd8a\x00", "", fault.Encoding, "line 60002"},
		"beside a U+FFFD":    {encoded(t, "\ufeffk\n\ufffd", "utf-16le") + "\x00\xd8a\x00", "", fault.Encoding, "line 2"},
		"cut UTF-16":         {encoded(t, "\ufeffk\n1", "utf-16le") + "a", "", fault.Encoding, "line 2"},
		"no BOM":             {encoded(t, "k,v\n1,2\n", "utf-16le"), "", fault.Encoding, "UTF-16 without a BOM"},
		"extra cell":         {long + "1,2,3\n", "", fault.BadRow, "line 60002: this row has 3 cells"},
		"open quote":         {long + "1,\"2\n3,4\n", "", fault.Quote, "line 60002: a quote opens"},
		"cut gzip":           {packed[:len(packed)/2], "", fault.Input, "left.csv: the gzip file is damaged"},
		"gzip bomb":          {strings.Repeat(zipped(t, strings.Repeat("0", 8<<20)), 40), "", fault.Limit, "inflates past the limit"},
		"wide":               {strings.Repeat("a,", scan.MaxColumns) + "a\n", "", fault.Limit, "16,385 columns"},
		"empty":              {"\ufeff\n \n", "", fault.Input, "the file is empty"},
		"web page":           {"\ufeff\n<html xmlns:x=\"urn:excel\">\n<table><tr><td>caf\xe9", "", fault.Input, "this is a web page (HTML)"},
		"web page in UTF-16": {encoded(t, "\ufeff<TABLE border=1>\n<tr><td>1", "utf-16le"), "", fault.Input, "this is a web page (HTML)"},
		"web archive":        {"MIME-Version: 1.0\nX-Document-Type: Workbook\n", "", fault.Input, "MHTML"},
		"XML spreadsheet":    {"<?xml version=\"1.0\"?>\n<Workbook>\n", "", fault.Input, "an XML document"},
		"PDF":                {"%PDF-1.7\n", "", fault.Input, "a PDF document"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.refuses(r.job(c.text, "k\n1\n", spec.Options{Left: spec.Reading{Encoding: c.encoding}, SplitSize: 50_001}), c.kind, c.words)
		})
	}
}

func TestAnEncodingFaultHasItsLineAsTheFileSpellsIt(t *testing.T) {
	r, line := newRig(t), encoded(t, "2,北京", "gbk")+"\x81 \n"
	_, err := r.Run(t.Context(), r.job(encoded(t, "k,v\n1,西安\n", "gbk")+line, "k\n1\n", spec.Options{Left: spec.Reading{Encoding: "gbk"}}))
	if err == nil || string(fault.From(err).Bytes) != line {
		t.Errorf("got %#v", err)
	}
}

func TestAMissingColumnMayLieBelowATitle(t *testing.T) {
	r := newRig(t)
	for _, text := range []string{"Guest list\nname\nAnn\n", "Who,,Where\nname,age,city\nAnn,7,Oslo\n"} {
		r.refuses(r.job(text, "name\n", spec.Options{On: []spec.KeyPair{{Left: "name", Right: "name"}}}), fault.Column, "--left-skip ")
	}
	r.refuses(r.job("Who,,Where\nname,age,city\nAnn,7,Oslo\n", "k\n", spec.Options{On: []spec.KeyPair{{Left: "age", Right: "k"}}}), fault.Column, "on line 2, skip the 1 line above it")
	for _, key := range []string{"shop", "Q1 Units"} {
		job := r.job(",Q1,\nshop,Units,Sales\nElm,1,2\nOak,3,4\n", "k\n", spec.Options{On: []spec.KeyPair{{Left: key, Right: "k"}}})
		job.Options.Left.Skip = new(0)
		r.refuses(job, fault.Column, "--left-header-rows 2")
	}
}

func TestSkippedRowsAreCountedAndKept(t *testing.T) {
	r := newRig(t)
	result := r.run(r.job("k\n1\n", "k;v\n1;a;\"b\nc\"\r\n1;d\n2;e;f", spec.Options{BadRows: spec.SkipBadRows, SplitSize: 3}))
	var bad strings.Builder
	if err := result.Save(&bad, result.BadRowsOf(0, spec.Right)); err != nil || bad.String() != "1;a;\"b\nc\"\n2;e;f\n" || result.Report.Right.SkippedRows != 2 {
		t.Errorf("got %q, %v, %+v", bad.String(), err, result.Report.Right)
	}
}

func TestEachColumnSettlesItsDateOrder(t *testing.T) {
	r, dates := newRig(t), []spec.Rule{spec.Date}
	const right = "day,v\n02/03/2025,february\n03/02/2025,march\n12/31/2025,last\n"
	r.refuses(r.job("day\n03/02/2025\n", right, spec.Options{Keys: dates}), fault.DateOrder, `left.csv: "03/02/2025" in column "day"`)
	for left, order := range map[string]spec.DateOrder{"day\n03/02/2025\n": spec.DayFirst, "day\n03/02/2025\n13/02/2025\n": ""} {
		if got := r.export(r.run(r.job(left, right, spec.Options{Keys: dates, DateOrder: order, How: spec.InnerJoin})), spec.CSV); got != "day,v\n03/02/2025,february\n" {
			t.Errorf("%q: got %q", left, got)
		}
	}
}

func TestAPreviewCutInsideQuotesIsNoFault(t *testing.T) {
	open := "k,v\n1,a\n2,\"" + strings.Repeat("a line of a long letter\n", 200_000)
	closed := open + "\"\n"
	for name, c := range map[string]struct {
		text   string
		faulty bool
	}{
		"gzip":                {text: zipped(t, closed)},
		"UTF-16":              {text: encoded(t, "\ufeff"+closed, "utf-16le")},
		"plain":               {text: closed},
		"short, never closed": {text: zipped(t, open[:100]), faulty: true},
	} {
		r := newRig(t)
		preview := must(r.Preview(t.Context(), r.job(c.text, "", spec.Options{}), spec.Left))(t)
		if (preview.Fault != nil) != c.faulty {
			t.Errorf("%s: the preview's fault is %v", name, preview.Fault)
		}
	}
}

func TestEmptyFirstColumnsStayOutButKeepTheirPositions(t *testing.T) {
	r := newRig(t)
	on := []spec.KeyPair{{Left: "3", Right: "2"}}
	if got := r.export(r.run(r.job(",,k,v\n,,1,a\n", ",k,w\n,1,x\n,2,y\n", spec.Options{On: on, How: spec.FullJoin})), spec.CSV); got != "k,v,w\n1,a,x\n2,,y\n" {
		t.Errorf("got %q", got)
	}
	late := ",,k\n" + strings.Repeat(",,1\n", 20_000) + ",late,2\n"
	if got := r.export(r.run(r.job(late, ",k\n,1\n", spec.Options{On: on, How: spec.AntiJoin, SplitSize: 999})), spec.CSV); got != ",k\nlate,2\n" {
		t.Errorf("a value far down gives %q", got)
	}
}

func TestTheAdviceOnAnAmbiguousNameWorks(t *testing.T) {
	r := newRig(t)
	r.refuses(r.job("1,1,a\n2,1,b\n", "k\n", spec.Options{}), fault.Column, "--left-no-header")
	r.refuses(r.job("k,2000,2000\na,b,c\n", "k\n", spec.Options{On: []spec.KeyPair{{Left: "2000", Right: "k"}}}), fault.Column, "position: 2 or 3.")
}

func TestAResultIsReadBackCellForCell(t *testing.T) {
	for _, right := range []string{"k,a,b\n1,x,y\n", "k,a,\n1,a,\n9,,z\n", "k,a,b\n1,a,b\n", "k,<html>,b\n1, x, y\x1a\n2, , \n", "k,sep=;,b\n1,x,y\n"} {
		r := newRig(t)
		const first = "on:k select:right.2,right.3"
		text := r.export(r.run(r.chain(first, "k\n1\n2\n3\n1\n", right)), spec.CSV)
		second := r.run(r.chain(first+" then on:1 how:anti", "k\n1\n2\n3\n1\n", right, "k\n"))
		if r.export(second, spec.CSV) != text || second.Report.Left.Rows != 4 {
			t.Errorf("%q came back as %q", text, r.export(second, spec.CSV))
		}
	}
}
