package jsonfile

import (
	"slices"
	"strconv"

	"mrjoin/internal/few"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// lookInObject takes a file that starts with a brace.
func (f *finder) lookInObject() error {
	c := f.cursorAt(f.Start, f.Lines)
	root := c.outline(0)
	isAlone := c.peek() == 0
	if c.err != nil || c.isBroken {
		return c.err
	}
	f.noteFields(&root)
	if !isAlone {
		return f.lookForPages(&root, true)
	}
	if root.member("mrjoin_recipe") != nil && !f.isLines() {
		return fault.New(fault.Input, "this is a recipe of mrjoin, not a table").Try("Open it as the recipe, and give it the tables to join.")
	}
	whole := f.Span
	f.Only = &Only{Span: whole, IsLine: f.isLines()}
	if f.isLines() {
		return f.lookForPages(&root, false)
	}
	err := f.lookInOnlyObject(&root)
	switch {
	case !root.isOpen:
	case f.isPartial():
		f.WantsMore = err != nil || f.Doubt != nil || f.IsHeld() || f.Brackets == 0
	case f.Doubt != nil || f.End < whole.End:
		// The file is cut short, and its rows would not show that.
		*f.Document = Document{Rows: Rows{Span: whole}}
		return nil
	}
	return err
}

// lookInOnlyObject tells a wrapper from a row.
func (f *finder) lookInOnlyObject(root *node) error {
	all := candidates(root)
	// What was converted from XML has an object in place of an array of one.
	if lone := objectAt(root, f.Wanted); lone != nil && f.HasSiblings && len(all) == 0 {
		f.Only.IsChosen = true
		return f.take(*lone)
	}
	shape, isSure := keyedShape(root, slices.ContainsFunc(all, func(c candidate) bool { return isArray(c) && isFilled(c) }))
	best, hasRival := likeliest(all)
	if shape == "" && best == nil {
		if f.Wanted != "" && f.Wanted != EachObject && f.HasSiblings && !traitsAround(root, []string{f.Wanted}).hasOwn {
			f.takeNothing(root)
		}
		return nil
	}
	f.Errors = errorsIn(root)
	for _, c := range few.Only(all, candidate.isEmpty) {
		f.Empties = append(f.Empties, c.label())
	}
	switch {
	case isSure:
		f.Choices = []string{string(ByColumn), string(ByRow), EachObject}
	case shape != "":
		f.Choices = append(labels(all, nil), string(ByColumn), string(ByRow), EachObject)
	default:
		f.Choices = append(labels(all, best), EachObject)
	}
	switch {
	case f.Wanted != "":
		f.Only.IsChosen = true
		return f.takeWanted(all)
	case isSure:
		f.Only.IsAnswer = true
		f.takeKeyed(shape)
		return nil
	case shape != "":
		f.ask("the JSON is an object of objects, which may be columns, rows, or the parts of one row")
		return nil
	}
	return f.takeLikeliest(root, *best, hasRival)
}

// labels lists the candidates that are worth a choice: arrays with rows, and the likeliest. An empty one serves only among other files.
func labels(all []candidate, best *candidate) (names []string) {
	for _, c := range all {
		if isFilled(c) && (isArray(c) || c.member("id") != nil) || best != nil && c.node == best.node && isFilled(c) {
			names = append(names, c.label())
		}
	}
	return names
}

func (f *finder) takeLikeliest(root *node, best candidate, hasRival bool) error {
	t := traitsAround(root, best.path)
	hasColumns := best.first != '{' && isArray(best) && best.isNamedAsRows() && best.columnList() != nil
	isAnswer := hasColumns || !t.hasID && (!t.hasOwn || t.hasPaging || best.isInData() && isArray(best) && isFilled(best))
	f.Only.IsAnswer = hasColumns || !t.hasOwn
	isRow := t.hasID && f.HasSiblings && !best.isNamedAsRows()
	isBare := !isArray(best) || best.isEmpty() && !best.isNamedAsRows()
	name := human.Quote(best.label())
	switch {
	case !isAnswer && isBare && !hasRival && (t.hasID || !best.isEmpty() || !f.HasSiblings), isRow:
		f.Choices = nil
	case hasRival && best.isEmpty():
		if f.HasSiblings {
			f.Choices = slices.Insert(f.Choices, 0, best.label())
		}
		f.ask("the JSON has no rows in " + name + ", but there are some beside it")
	case hasRival:
		f.ask("the JSON has several arrays of objects: " + human.List(f.Choices[:len(f.Choices)-1]))
	case best.isAside():
		f.ask("the JSON has objects only in " + name + ", which seldom holds the rows of an answer")
	case t.hasID && !isAnswer, f.HasSiblings && !isAnswer && isFilled(best):
		f.ask("the JSON is one object, which may be a row or only hold the rows in " + name)
	default:
		f.EmptyBefore = emptyBefore(best)
		return f.take(best)
	}
	return nil
}

func emptyBefore(best candidate) string {
	for _, m := range best.parent.members[:slices.Index(best.parent.members, best.node)] {
		if m.first == ']' && !asideWord(m.name) && !best.isNamedAsRows() {
			return m.name
		}
	}
	return ""
}

// errorsIn names a member that reports errors, or returns "".
func errorsIn(object *node) string {
	for _, m := range object.members {
		isFilled := m.opener == '[' && m.first != ']' || m.members != nil || m.opener == '"' && m.end-m.start > int64(len(`""`))
		if isFilled && errorWord(m.name) {
			return m.name
		}
	}
	return ""
}

// takeNothing is for a page that leaves its array out, as some do when it would be empty.
func (f *finder) takeNothing(page *node) {
	f.Errors = errorsIn(page)
	f.Array = f.Wanted
	f.Brackets = 0
	f.Start = f.End
}

// takeWanted goes by the user's choice, which is a name or a position among the choices.
func (f *finder) takeWanted(all []candidate) error {
	wanted := f.Wanted
	position, _ := strconv.Atoi(wanted)
	if !slices.Contains(f.Choices, wanted) && position >= 1 && position <= len(f.Choices) {
		wanted = f.Choices[position-1]
	}
	at := slices.IndexFunc(all, func(c candidate) bool { return c.label() == wanted })
	switch {
	case at >= 0:
		return f.take(all[at])
	case !slices.Contains(f.Choices, wanted):
		f.ask("the JSON has no array of objects called " + human.Quote(wanted))
	case wanted != EachObject:
		f.takeKeyed(Shape(wanted))
	}
	return nil
}

func (f *finder) takeKeyed(shape Shape) {
	f.Shape = shape
	f.Array = string(shape)
}

// take moves on to the value that holds the rows.
func (f *finder) take(c candidate) error {
	f.Span = Span{Start: c.start, End: c.end, Lines: c.lines}
	f.Array = c.label()
	f.Brackets = 0
	switch {
	case !isArray(c) && c.isEmpty():
		f.Start = f.End
		return nil
	case !isArray(c):
		return nil
	}
	f.Brackets = 1
	if list := c.columnList(); list != nil && c.first != '{' && c.isNamedAsRows() {
		return f.takeNamedArrays(c, list)
	}
	if c.first == '[' {
		return f.lookInArrays()
	}
	return nil
}

// lookForPages tells by the first outer object whether they are pages. An order with its items is none.
func (f *finder) lookForPages(first *node, hasMore bool) error {
	all := few.Only(candidates(first), func(c candidate) bool { return c.first != '[' })
	arrays := few.Only(all, isArray)
	at := slices.IndexFunc(arrays, func(c candidate) bool { return c.label() == f.Wanted })
	best, hasRival := likeliest(all)
	if f.Wanted == EachObject || best == nil {
		return nil
	}
	t := traitsAround(first, best.path)
	isNamed := best.isNamedAsRows() && (isFilled(*best) || t.hasPaging)
	isLikely := isArray(*best) && !best.isAside() && !t.hasID && (t.hasPaging || !t.hasOwn && (isNamed || hasMore && isFilled(*best)))
	isChosen := at >= 0 && f.Wanted != ""
	if !isLikely && !isChosen {
		return nil
	}
	f.Choices = append(labels(arrays, nil), EachObject)
	if best.isEmpty() {
		f.Choices = slices.Insert(f.Choices, 0, best.label())
	}
	if position, _ := strconv.Atoi(f.Wanted); !isChosen && position >= 1 && position <= len(f.Choices) {
		f.Wanted = f.Choices[position-1]
		f.Choices = nil
		return f.lookForPages(first, hasMore)
	}
	if f.Only != nil {
		f.Only.IsChosen = isChosen
	}
	switch {
	case isChosen:
		best = &arrays[at]
	case hasRival || t.hasOwn && !isNamed || !t.hasPaging && !isNamed:
		f.ask("the objects of the JSON may be rows, or pages with their rows in " + human.Quote(best.label()))
		return nil
	}
	f.InPage = best.path
	f.Array = best.label()
	return f.findSeam(best.start)
}
