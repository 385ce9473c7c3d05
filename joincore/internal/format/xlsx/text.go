package xlsx

import "mrjoin/joincore/internal/format/xmlzip"

// appendString appends the text of the open element, which has no children.
func appendString(t *xmlzip.Tokenizer, dst []byte) ([]byte, error) {
	start := len(dst)
	dst, err := t.AppendText(dst)
	return dst[:start+len(decodeEscapes(dst[start:]))], err
}

// appendRichText appends the text of the open <si> or <is>: its own and that
// of its runs, but not the reading aids in <rPh>.
func appendRichText(t *xmlzip.Tokenizer, dst []byte) ([]byte, error) {
	for depth := 1; depth > 0; {
		opened, err := t.NextChild()
		switch {
		case err != nil:
		case !opened:
			depth--
		case string(t.TagName()) == "t":
			dst, err = appendString(t, dst)
		case string(t.TagName()) == "r":
			depth++
		default:
			err = t.Skip()
		}
		if err != nil {
			return dst, err
		}
	}
	return dst, nil
}
