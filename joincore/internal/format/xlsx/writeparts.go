package xlsx

import (
	"fmt"
	"strings"
)

const (
	xmlDeclaration        = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	mainNamespace         = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	relationshipNamespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	packageNamespace      = "http://schemas.openxmlformats.org/package/2006"
	contentTypePrefix     = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

// Indexes into the cellXfs of stylesXML.
const (
	headerStyle = "1"
	// quotedStyle keeps text such as =1+1 from becoming a formula when it is edited.
	quotedStyle = "2"
	// The marked styles have a yellow ground.
	markedStyle       = "3"
	markedQuotedStyle = "4"
	// firstFigureStyle shows no decimal places, and each of those after it one more.
	firstFigureStyle = 5
)

// figureFormats and figureStyles have an entry for each number of places below excelDigits.
var figureFormats, figureStyles = func() (formats, styles string) {
	const firstCustomFormat = 164
	for places := range excelDigits {
		code := strings.TrimSuffix("0."+strings.Repeat("0", places), ".")
		formats += fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, firstCustomFormat+places, code)
		styles += fmt.Sprintf(`<xf numFmtId="%d" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>`, firstCustomFormat+places)
	}
	return formats, styles
}()

var stylesXML = `<styleSheet xmlns="` + mainNamespace + `">` +
	fmt.Sprintf(`<numFmts count="%d">%s</numFmts>`, excelDigits, figureFormats) +
	`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
	`<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>` +
	`<fill><patternFill patternType="solid"><fgColor rgb="FFFFEB9C"/></patternFill></fill></fills>` +
	`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
	`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
	fmt.Sprintf(`<cellXfs count="%d">`, firstFigureStyle+excelDigits) +
	`<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>` +
	`<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>` +
	`<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1"/>` +
	`<xf numFmtId="0" fontId="0" fillId="2" borderId="0" xfId="0" applyFill="1"/>` +
	`<xf numFmtId="0" fontId="0" fillId="2" borderId="0" xfId="0" applyFill="1" quotePrefix="1"/>` +
	figureStyles + `</cellXfs>` +
	`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>` +
	`</styleSheet>`

type fixedPart struct{ name, xml string }

func sheetPartName(position int) string { return fmt.Sprintf("worksheets/sheet%d.xml", position) }

// closingParts returns all that a workbook needs beside its sheets.
func closingParts(sheetNames []string) []fixedPart {
	var types, sheets, links []string
	for i, name := range sheetNames {
		position := i + 1
		types = append(types, contentTypeXML(sheetPartName(position), "worksheet"))
		sheets = append(sheets, fmt.Sprintf(`<sheet name="%s" sheetId="%d" r:id="rId%[2]d"/>`, appendEscaped(nil, []byte(name)), position))
		links = append(links, relationshipXML(position, worksheetKind, sheetPartName(position)))
	}
	links = append(links, relationshipXML(len(links)+1, "styles", "styles.xml"))
	return []fixedPart{
		{"xl/styles.xml", stylesXML},
		{"xl/workbook.xml", `<workbook xmlns="` + mainNamespace + `" xmlns:r="` + relationshipNamespace + `">` +
			`<bookViews><workbookView/></bookViews><sheets>` + strings.Join(sheets, "") + `</sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", relationshipsXML(links...)},
		{"_rels/.rels", relationshipsXML(relationshipXML(1, "officeDocument", "xl/workbook.xml"))},
		{"[Content_Types].xml", `<Types xmlns="` + packageNamespace + `/content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/>` +
			contentTypeXML("workbook.xml", "sheet.main") + contentTypeXML("styles.xml", "styles") +
			strings.Join(types, "") + `</Types>`},
	}
}

func contentTypeXML(part, kind string) string {
	return `<Override PartName="/xl/` + part + `" ContentType="` + contentTypePrefix + kind + `+xml"/>`
}

func relationshipXML(id int, kind, target string) string {
	return fmt.Sprintf(`<Relationship Id="rId%d" Type="%s/%s" Target="%s"/>`, id, relationshipNamespace, kind, target)
}

func relationshipsXML(links ...string) string {
	return `<Relationships xmlns="` + packageNamespace + `/relationships">` + strings.Join(links, "") + `</Relationships>`
}
