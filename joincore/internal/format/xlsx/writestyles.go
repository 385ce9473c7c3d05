package xlsx

import (
	"bytes"
	"fmt"
	"strings"
)

// cellStyle is one entry of a workbook's cellXfs.
type cellStyle struct {
	formatID int
	isBold   bool
	isMarked bool
	// isQuoted keeps text such as =1+1 from becoming a formula when it is edited.
	isQuoted bool
}

const (
	textFormatID        = 49
	firstCustomFormatID = 164
	// maxCustomFormats keeps the styles well below Excel's 64,000. Further formats give way to General.
	maxCustomFormats = 10_000
)

var headerStyle = cellStyle{formatID: textFormatID, isBold: true}

// styleTable gives the styles of a workbook their numbers, in the order in which they are met.
type styleTable struct {
	codes     []string
	formatIDs map[string]int
	styles    []cellStyle
	numbers   map[cellStyle]int
	// recent has the last style of each column, which is mostly the next one too.
	recent []recentStyle
}

type recentStyle struct {
	code   []byte
	asked  cellStyle
	number int
}

func newStyleTable() *styleTable {
	t := &styleTable{formatIDs: map[string]int{}, numbers: map[cellStyle]int{}}
	t.number(cellStyle{})
	return t
}

func (t *styleTable) number(style cellStyle) int {
	number, isKnown := t.numbers[style]
	if !isKnown {
		number = len(t.styles)
		t.numbers[style] = number
		t.styles = append(t.styles, style)
	}
	return number
}

// numberFor returns the number of a style whose format, unless it is built in, has this code.
func (t *styleTable) numberFor(column int, style cellStyle, code []byte) int {
	for len(t.recent) <= column {
		t.recent = append(t.recent, recentStyle{})
	}
	recent := &t.recent[column]
	if recent.asked == style && bytes.Equal(recent.code, code) {
		return recent.number
	}
	recent.asked = style
	recent.code = append(recent.code[:0], code...)
	if style.formatID == 0 && len(code) > 0 {
		style.formatID = t.formatID(code)
	}
	recent.number = t.number(style)
	return recent.number
}

func (t *styleTable) formatID(code []byte) int {
	id, isKnown := t.formatIDs[string(code)]
	if !isKnown && len(t.codes) < maxCustomFormats {
		id = firstCustomFormatID + len(t.codes)
		t.formatIDs[string(code)] = id
		t.codes = append(t.codes, string(code))
	}
	return id
}

func (t *styleTable) xml() string {
	var text strings.Builder
	text.WriteString(`<styleSheet xmlns="` + mainNamespace + `">`)
	if len(t.codes) > 0 {
		fmt.Fprintf(&text, `<numFmts count="%d">`, len(t.codes))
		for i, code := range t.codes {
			fmt.Fprintf(&text, `<numFmt numFmtId="%d" formatCode="%s"/>`, firstCustomFormatID+i, appendEscaped(nil, []byte(code)))
		}
		text.WriteString(`</numFmts>`)
	}
	text.WriteString(`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>` +
		`<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>` +
		`<fill><patternFill patternType="solid"><fgColor rgb="FFFFEB9C"/></patternFill></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>`)
	fmt.Fprintf(&text, `<cellXfs count="%d">`, len(t.styles))
	for _, style := range t.styles {
		text.WriteString(style.xml())
	}
	text.WriteString(`</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`)
	return text.String()
}

func (s cellStyle) xml() string {
	choose := func(condition bool, yes, no string) string {
		if condition {
			return yes
		}
		return no
	}
	return fmt.Sprintf(`<xf numFmtId="%d" borderId="0" xfId="0"`, s.formatID) +
		choose(s.formatID != 0, ` applyNumberFormat="1"`, "") +
		choose(s.isBold, ` fontId="1" applyFont="1"`, ` fontId="0"`) +
		choose(s.isMarked, ` fillId="2" applyFill="1"`, ` fillId="0"`) +
		choose(s.isQuoted, ` quotePrefix="1"`, "") + `/>`
}
