package sorting

import (
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Key is a column to sort by. All but the first two fields are settled by the survey.
type Key struct {
	Column     int
	Descending bool
	Kind       report.ValueKind
	Decimal    spec.Decimal   `json:",omitempty"`
	DateOrder  spec.DateOrder `json:",omitempty"`
}

// encoder spells cells as bytes that sort as the cells should. No spelling is
// the start of another, so those of several cells can stand one after another.
type encoder struct {
	caseless *keys.Normalizer
	folded   []byte
}

func newEncoder() *encoder {
	return &encoder{caseless: keys.NewNormalizer([]spec.Rule{spec.IgnoreCase})}
}

// The first byte of a spelling. It is never inverted, so that blanks come last either way.
const (
	filled = iota
	blank
)

func (e *encoder) append(dst []byte, key *Key, text []byte) []byte {
	start := len(dst)
	dst, ok := e.appendValue(append(dst, filled), key, text)
	if !ok {
		return append(dst[:start], blank)
	}
	for i := start + 1; key.Descending && i < len(dst); i++ {
		dst[i] = ^dst[i]
	}
	return dst
}

func (e *encoder) appendValue(dst []byte, key *Key, text []byte) ([]byte, bool) {
	switch key.Kind {
	case report.Amounts:
		amount, outcome := value.ReadAmount(text, key.Decimal)
		return amount.AppendSortKey(dst), outcome == value.Read
	case report.Instants:
		instant, outcome := value.ReadInstant(text, key.DateOrder)
		return instant.AppendSortKey(dst), outcome == value.Read
	}
	e.folded = e.caseless.Append(e.folded[:0], text)
	// UTF-8 has no byte 255, so raising each by one frees 0 to end the text.
	for _, c := range e.folded {
		dst = append(dst, c+1)
	}
	return append(dst, 0), len(e.folded) > 0
}
