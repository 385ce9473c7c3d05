package jsonfile

import "slices"

// keyedShape tells whether an object of objects is a table by column or by row, as pandas writes them.
// It returns "" for neither. If isSure is false, it may be either, or one row.
func keyedShape(root *node, hasArrays bool) (shape Shape, isSure bool) {
	if !isAllObjects(root) {
		return "", false
	}
	first := root.members[0]
	hasInnerKeys := slices.ContainsFunc(root.members, func(m *node) bool { return m.members != nil })
	hasInnerNames := slices.ContainsFunc(root.members, func(m *node) bool { return !areIntegers(m.names()) })
	isAnswer := slices.ContainsFunc(root.names(), func(name string) bool { return rowsWord(name) || asideWord(name) })
	switch {
	case !hasInnerNames && (hasInnerKeys || len(root.members) > 1 && !isAnswer):
		return ByColumn, true
	case !hasInnerNames:
		return "", false
	case areIntegers(root.names()):
		return ByRow, !hasArrays
	case len(root.members) == 1 && (isAnswer || len(first.members) < 2 || !isOfOneKind(first.members)):
		return "", false
	case !shareKeys(root.members):
		return "", false
	}
	// A column is of one kind, and a row seldom is.
	var heads []*node
	areColumns := true
	for _, m := range root.members {
		areColumns = areColumns && isOfOneKind(m.members)
		heads = append(heads, m.members[:min(len(m.members), someMembers)]...)
	}
	if areColumns {
		return ByColumn, !isOfOneKind(heads) && !hasArrays
	}
	// Two objects alike may be two parts of one row, as its addresses are.
	return ByRow, len(root.members) > 2 && !hasArrays
}

func isAllObjects(root *node) bool {
	return len(root.members) > 0 && !slices.ContainsFunc(root.members, func(m *node) bool { return m.opener != '{' })
}

func areIntegers(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !isInteger(name) })
}

// shareKeys reports whether each object has mostly keys of the first.
func shareKeys(objects []*node) bool {
	known := setOf(objects[0].names())
	return !slices.ContainsFunc(objects, func(object *node) bool { return !isMostlyIn(object.names(), known) })
}

func setOf(names []string) map[string]bool {
	set := map[string]bool{}
	for _, name := range names {
		set[name] = true
	}
	return set
}

func isMostlyIn(names []string, known map[string]bool) bool {
	shared := 0
	for _, name := range names {
		if known[name] {
			shared++
		}
	}
	return shared > 0 && 2*shared >= min(len(names), len(known))
}

func isOfOneKind(values []*node) bool {
	kinds := map[byte]bool{}
	for _, value := range values {
		switch value.opener {
		case 'n':
		case '"', '{', '[':
			kinds[value.opener] = true
		case 't', 'f':
			kinds['t'] = true
		default:
			kinds['0'] = true
		}
	}
	return len(kinds) <= 1
}
