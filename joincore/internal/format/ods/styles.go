package ods

import (
	"slices"
	"strings"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/cellfmt"
	"mrjoin/joincore/internal/format/xmlzip"
)

// styleSheet gathers the styles that bear on reading, by their names.
type styleSheet struct {
	cells      map[string]cellStyle
	numbers    map[string]numberStyle
	hidesTable map[string]bool
	// size is about how much memory they take, with the list of sheets.
	size int
}

type cellStyle struct{ parent, numberStyle string }

// truthFormat marks the cells whose number stands for true or false.
var truthFormat = &cellfmt.Format{}

func newStyleSheet() *styleSheet {
	return &styleSheet{cells: map[string]cellStyle{}, numbers: map[string]numberStyle{}, hidesTable: map[string]bool{}}
}

// keep counts one more thing that stays in memory.
func (s *styleSheet) keep(size int) error {
	const overhead = 64
	s.size += size + overhead
	if s.size > xmlzip.MaxSmallPartBytes {
		return book.TooLarge("the list of styles and sheets", xmlzip.MaxSmallPartBytes)
	}
	return nil
}

// read takes the children of the open element.
func (s *styleSheet) read(tokens *xmlzip.Tokenizer) error {
	return eachChild(tokens, func(element string) error {
		name := string(attribute(tokens.Body(), "name"))
		switch element {
		case "style":
			return s.readStyle(tokens, name)
		case "number-style", "currency-style", "percentage-style", "date-style", "time-style", "boolean-style", "text-style":
			style, size, err := readNumberStyle(tokens, element)
			if err != nil {
				return err
			}
			s.numbers[name] = style
			return s.keep(len(name) + size)
		}
		return tokens.Skip()
	})
}

func (s *styleSheet) readStyle(tokens *xmlzip.Tokenizer, name string) error {
	attributes := tokens.Body()
	switch string(attribute(attributes, "family")) {
	case "table-cell":
		style := cellStyle{string(attribute(attributes, "parent-style-name")), string(attribute(attributes, "data-style-name"))}
		s.cells[name] = style
		if err := s.keep(len(name) + len(style.parent) + len(style.numberStyle)); err != nil {
			return err
		}
		return tokens.Skip()
	case "table":
		err := tokens.EachChild(func(properties []byte) {
			s.hidesTable[name] = s.hidesTable[name] || string(attribute(properties, "display")) == "false"
		})
		if err != nil {
			return err
		}
		return s.keep(len(name))
	}
	return tokens.Skip()
}

// formats returns the format of each cell style.
func (s *styleSheet) formats() map[string]*cellfmt.Format {
	// The bound ends a circle of parents.
	const maxAncestors = 32
	byCellStyle := make(map[string]*cellfmt.Format, len(s.cells))
	byNumberStyle := map[string]*cellfmt.Format{}
	for name, style := range s.cells {
		for i := 0; i < maxAncestors && style.numberStyle == "" && style.parent != ""; i++ {
			style = s.cells[style.parent]
		}
		if byNumberStyle[style.numberStyle] == nil {
			byNumberStyle[style.numberStyle] = s.formatOf(s.numbers[style.numberStyle])
		}
		byCellStyle[name] = byNumberStyle[style.numberStyle]
	}
	return byCellStyle
}

// impliedConditions are those that a format code has without saying so.
var impliedConditions = []string{">=0", ">0 <0", ">=0 <0", ">0 <0 =0", "<=1.7976931348623157E+308"}

// formatOf joins the styles that apply under conditions into the sections of one code.
func (s *styleSheet) formatOf(style numberStyle) *cellfmt.Format {
	if style.isTruth {
		return truthFormat
	}
	var conditions, sections []string
	for _, branch := range style.branches {
		conditions = append(conditions, branch.condition)
	}
	areImplied := slices.Contains(impliedConditions, strings.Join(conditions, " "))
	for _, branch := range style.branches {
		section := s.numbers[branch.style].code
		if !areImplied {
			section = "[" + branch.condition + "]" + section
		}
		sections = append(sections, section)
	}
	return cellfmt.New(strings.Join(append(sections, style.code), ";"))
}
