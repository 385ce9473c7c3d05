package xmledit

import "bytes"

// tag deepens by 1 if it opens an element, by -1 if it closes one, and by 0 if it does both.
type tag struct{ start, end, deepens int }

// noTags has how comments and their like start and end.
var noTags = [][2]string{{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}, {"<!", ">"}}

// nextTag returns the zero value if there is none.
func nextTag(text []byte, from int) tag {
	for ; from+1 < len(text); from++ {
		switch {
		case text[from] != '<':
		case text[from+1] == '!', text[from+1] == '?':
			from = lastOfNoTag(text, from)
		default:
			return tagAt(text, from)
		}
	}
	return tag{}
}

func lastOfNoTag(text []byte, start int) int {
	for _, marks := range noTags {
		if !bytes.HasPrefix(text[start:], []byte(marks[0])) {
			continue
		}
		if length := bytes.Index(text[start:], []byte(marks[1])); length >= 0 {
			return start + length + len(marks[1]) - 1
		}
		break
	}
	return len(text)
}

func tagAt(text []byte, start int) tag {
	var quote byte
	for i := start + 1; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"', c == '\'':
			quote = c
		case c != '>':
		case text[start+1] == '/':
			return tag{start, i + 1, -1}
		case text[i-1] == '/':
			return tag{start, i + 1, 0}
		default:
			return tag{start, i + 1, 1}
		}
	}
	return tag{}
}
