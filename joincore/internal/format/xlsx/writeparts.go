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

type fixedPart struct{ name, xml string }

func sheetPartName(position int) string { return fmt.Sprintf("worksheets/sheet%d.xml", position) }

// closingParts returns all that a workbook needs beside its sheets.
func closingParts(written []*sheetWriter, styles *styleTable) []fixedPart {
	var types, sheets, links []string
	filters := ""
	for i, sheet := range written {
		position := i + 1
		name := sheet.name
		if sheet.headerWidth > 0 {
			reference := "'" + strings.ReplaceAll(name, "'", "''") + "'!" + sheet.filterRange("$")
			filters += fmt.Sprintf(`<definedName name="_xlnm._FilterDatabase" localSheetId="%d" hidden="1">%s</definedName>`,
				i, appendEscaped(nil, []byte(reference)))
		}
		types = append(types, contentTypeXML(sheetPartName(position), "worksheet"))
		sheets = append(sheets, fmt.Sprintf(`<sheet name="%s" sheetId="%d" r:id="rId%[2]d"/>`, appendEscaped(nil, []byte(name)), position))
		links = append(links, relationshipXML(position, "worksheet", sheetPartName(position)))
	}
	links = append(links, relationshipXML(len(links)+1, "styles", "styles.xml"))
	if filters != "" {
		filters = `<definedNames>` + filters + `</definedNames>`
	}
	return []fixedPart{
		{"xl/styles.xml", styles.xml()},
		{"xl/workbook.xml", `<workbook xmlns="` + mainNamespace + `" xmlns:r="` + relationshipNamespace + `">` +
			`<bookViews><workbookView/></bookViews><sheets>` + strings.Join(sheets, "") + `</sheets>` + filters + `</workbook>`},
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
