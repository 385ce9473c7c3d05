// Package keys makes the hidden copy of a key that rows are compared by.
package keys

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// Form is how one column's cells are compared: its rules, and the notation that was settled for them.
type Form struct {
	Rules []spec.Rule `json:",omitempty"`
	value.Notation
	// Twin, if not 0, is the column whose cells are read in place of its own; see table.Twin.
	Twin int `json:",omitempty"`
	// SkipsPlaceholders takes a word such as N/A for a blank, without being told.
	SkipsPlaceholders bool `json:",omitempty"`
	// Currencies, if set, are those by which equal amounts are told apart. The keys in AnyCurrency go without theirs.
	Currencies  value.Currencies `json:",omitempty"`
	AnyCurrency map[string]bool  `json:",omitempty"`
}

// Has reports whether the form has any of the rules.
func (f *Form) Has(rules ...spec.Rule) bool {
	return slices.ContainsFunc(f.Rules, func(rule spec.Rule) bool { return slices.Contains(rules, rule) })
}

// ValueRules read a cell as a number or a time, if it is one.
var ValueRules = []spec.Rule{spec.Number, spec.Amount, spec.Date, spec.Instant}

// Normalizer applies key rules to one cell's text. It is not safe for concurrent use.
type Normalizer struct {
	Form
	// Currency is that of the latest text, if that was read as an amount.
	Currency value.Currency

	exact, fold, collapse, unaccent, drops, digits bool
	readsValues, number, amount, date, instant     bool
	last                                           int
	// keepsClean says that ASCII text without outer spaces is its own compared form.
	keepsClean bool
	// marksGaps leaves a Gap for what is dropped.
	marksGaps bool
	// blanks are the words for a blank key, as they were given, and blankKeys their compared forms.
	blanks, blankKeys map[string]bool

	// read is what the value rules made of the latest text: Number, Date, TimedDate or nothing.
	read Traits

	folder cases.Caser
	// segments is kept here, as norm.Form.Append allocates one like it for each key.
	segments           norm.Iter
	scratch, bare, cut []byte
}

// NewNormalizer prepares rules that need no notation.
func NewNormalizer(rules []spec.Rule) *Normalizer { return Form{Rules: rules}.Normalizer(nil) }

// Normalizer prepares the form. A text that compares equal to one of blankWords comes out empty.
func (f Form) Normalizer(blankWords []string) *Normalizer {
	n := &Normalizer{Form: f, exact: f.Has(spec.Exact), fold: f.Has(spec.IgnoreCase), collapse: f.Has(spec.CollapseSpace),
		unaccent: f.Has(spec.IgnoreAccents), drops: f.Has(spec.IgnorePunctuation, spec.Digits), digits: f.Has(spec.Digits),
		readsValues: f.Has(ValueRules...), number: f.Has(spec.Number), amount: f.Has(spec.Amount), date: f.Has(spec.Date),
		instant: f.Has(spec.Instant), folder: cases.Fold()}
	n.keepsClean = len(blankWords) == 0 && !f.SkipsPlaceholders && (len(f.Rules) == 0 || n.exact)
	for _, rule := range f.Rules {
		n.last = max(n.last, rule.Characters())
	}
	if len(blankWords) > 0 {
		n.blanks, n.blankKeys = map[string]bool{}, map[string]bool{}
	}
	for _, blank := range blankWords {
		text := bytes.TrimSpace([]byte(blank))
		n.blanks[string(text)], n.blankKeys[string(n.appendWhole(nil, text))] = true, true
	}
	return n
}

// IsBlankWord reports whether a cell is one of the words for a blank.
func (n *Normalizer) IsBlankWord(text []byte) bool {
	return n.blanks != nil && n.blanks[string(bytes.TrimSpace(text))]
}

// Keeps reports whether a plain cell is sure to be its own compared form.
func (n *Normalizer) Keeps(cell []byte) bool {
	return n.keepsClean && len(cell) > 0 && cell[0] > '"' && cell[len(cell)-1] > ' ' && IsASCII(cell)
}

// ReadNumber reports whether a value rule took the latest text for a number or an amount.
func (n *Normalizer) ReadNumber() bool { return n.read == Number }

// Append appends the compared form of text. A number or a date becomes one
// spelling of itself, so it can never equal text that is neither.
func (n *Normalizer) Append(dst, text []byte) []byte {
	start := len(dst)
	dst = n.appendWhole(dst, text)
	switch {
	case n.blanks != nil && (n.IsBlankWord(text) || n.blankKeys[string(dst[start:])]), n.SkipsPlaceholders && isSurePlaceholder(text):
		return dst[:start]
	case n.last > 0:
		return dst[:start+keepLast(dst[start:], n.last)]
	}
	return dst
}

func (n *Normalizer) appendWhole(dst, text []byte) []byte {
	if n.exact {
		return append(dst, text...)
	}
	text = bytes.TrimSpace(text)
	n.read = 0
	n.Currency = 0
	if n.readsValues && !n.digits {
		if out, ok := n.appendValue(dst, text); ok {
			return out
		}
	}
	start := len(dst)
	dst = n.appendText(dst, text)
	if n.collapse && mayHoldSpace(text) {
		dst = dst[:start+collapseSpace(dst[start:])]
	}
	if !n.drops {
		return dst
	}
	dst = dst[:start+n.dropUnwanted(dst[start:])]
	if n.readsValues {
		// What is left may be a number, as in ="0042".
		n.cut = append(n.cut[:0], dst[start:]...)
		if out, ok := n.appendValue(dst[:start], n.cut); ok {
			return out
		}
	}
	return dst
}

// appendValue writes nothing unless a value rule reads the text.
func (n *Normalizer) appendValue(dst, text []byte) ([]byte, bool) {
	if n.date {
		if day, ok := parseDay(text, &n.Notation); ok {
			n.read = Date
			if day.timed {
				n.read = TimedDate
			}
			return day.date.Append(dst), true
		}
	}
	if n.instant {
		if instant, outcome := n.ReadInstant(text); outcome == value.Read {
			n.read = Date
			return instant.Append(dst), true
		}
		if spelled, isTime := value.RespellTime(dst, text); isTime {
			n.read = Date
			return spelled, true
		}
	}
	if n.amount {
		if money, outcome := value.ReadMoney(text, n.Decimal); outcome == value.Read {
			n.read = Number
			n.Currency = money.Currency
			return n.AppendMoney(dst, money), true
		}
	}
	if n.number {
		if out, ok := n.appendNumber(dst, text); ok {
			n.read = Number
			return out, true
		}
	}
	return dst, false
}

// AppendMoney appends the compared form of an amount.
func (f *Form) AppendMoney(dst []byte, money value.Money) []byte {
	start := len(dst)
	dst = money.AppendShortest(dst)
	if f.Currencies == nil || money.Currency == 0 {
		return dst
	}
	named := f.Currencies.Find(money.Currency).Append(append(dst, ' '))
	if f.AnyCurrency[string(named[start:])] {
		return dst
	}
	return named
}

func (n *Normalizer) appendText(dst, text []byte) []byte {
	if IsASCII(text) {
		start := len(dst)
		dst = append(dst, text...)
		for i := start; n.fold && i < len(dst); i++ {
			if dst[i]-'A' < 26 {
				dst[i] += 'a' - 'A'
			}
		}
		return dst
	}
	if n.unaccent {
		text = bytes.TrimSpace(n.withoutAccents(text))
	}
	if n.fold {
		return n.appendFolded(dst, text)
	}
	return n.appendNormal(norm.NFC, dst, text)
}

// appendFolded decomposes first, as Unicode's caseless match requires.
func (n *Normalizer) appendFolded(dst, text []byte) []byte {
	n.scratch = n.appendNormal(norm.NFD, n.scratch[:0], text)
	decomposed := len(n.scratch)
	// Folding at most triples the length, so the transform cannot fail.
	n.scratch = slices.Grow(n.scratch, 3*decomposed+utf8.UTFMax)
	n.folder.Reset()
	size, _, _ := n.folder.Transform(n.scratch[decomposed:cap(n.scratch)], n.scratch, true)
	folded := n.scratch[decomposed : decomposed+size]
	for i := 0; i < len(folded); {
		// x/text swaps the two cases of Cherokee, which Unicode folds to the capital.
		r, width := utf8.DecodeRune(folded[i:])
		if r >= 0x13f8 && unicode.Is(unicode.Cherokee, r) {
			utf8.EncodeRune(folded[i:], unicode.ToUpper(r))
		}
		i += width
	}
	return n.appendNormal(norm.NFC, dst, folded)
}

// appendNormal never composes text with what dst already holds.
func (n *Normalizer) appendNormal(form norm.Form, dst, text []byte) []byte {
	if form == norm.NFC && isStable(text) || form.QuickSpan(text) == len(text) {
		return append(dst, text...)
	}
	for n.segments.Init(form, text); !n.segments.Done(); {
		dst = append(dst, n.segments.Next()...)
	}
	return dst
}

// unstable marks the first bytes of characters that NFC may change. It never changes
// those up to U+02FF, Cyrillic letters, or the main CJK and Hangul blocks.
var unstable = func() (marks [256]byte) {
	for c := 0xcc; c < len(marks); c++ {
		if c != 0xd0 && c != 0xd1 && (c < 0xe4 || c > 0xe9) && c != 0xeb && c != 0xec {
			marks[c] = 1
		}
	}
	return marks
}()

func isStable(text []byte) bool {
	var marks byte
	for _, c := range text {
		marks |= unstable[c]
	}
	return marks == 0
}

// isSettled reports that text beyond ASCII is in NFC, with no such space at either end.
// The only stable ones, U+0085 and U+00A0, have two bytes and start with 0xc2.
func isSettled(text []byte) bool {
	return isStable(text) && text[0] != 0xc2 && text[max(len(text)-2, 0)] != 0xc2
}

func mayHoldSpace(text []byte) bool {
	for _, c := range text {
		if int8(c) <= ' ' {
			return true
		}
	}
	return false
}

// IsASCII reports whether text has no other characters.
func IsASCII(text []byte) bool {
	var seen uint64
	if len(text) < 8 {
		for _, c := range text {
			seen |= uint64(c)
		}
		return seen < utf8.RuneSelf
	}
	for at := 0; at < len(text)-8; at += 8 {
		seen |= word.Load(text, at)
	}
	return (seen|word.Load(text, len(text)-8))&word.Tops == 0
}

// collapseSpace rewrites text in place and returns its new length.
func collapseSpace(text []byte) int {
	length, inSpace := 0, false
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		space := unicode.IsSpace(r)
		if !space {
			length += copy(text[length:], text[i:i+size])
		} else if !inSpace {
			text[length] = ' '
			length++
		}
		i, inSpace = i+size, space
	}
	return length
}

// HadoopHash is the hash of Hadoop's Text.
func HadoopHash(key []byte) int32 {
	h := int32(1)
	// Four bytes at once wait for only one multiplication.
	for ; len(key) >= 4; key = key[4:] {
		h = 31*31*31*31*h + 31*31*31*int32(int8(key[0])) + 31*31*int32(int8(key[1])) + 31*int32(int8(key[2])) + int32(int8(key[3]))
	}
	for _, c := range key {
		h = 31*h + int32(int8(c))
	}
	return h
}

// Reducer is the choice of Hadoop's HashPartitioner.
func Reducer(key []byte, reducers int) int {
	return int(uint32(HadoopHash(key)&0x7fffffff) % uint32(reducers))
}
