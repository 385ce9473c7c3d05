package xmlzip

import (
	"bytes"
	"errors"
	"io"

	"mrjoin/joincore/internal/format/book"
)

type tokenKind uint8

const (
	incomplete tokenKind = iota // the buffer ends inside the token
	startTag
	endTag
	charData
	cdata
	ignored // a comment or processing instruction
)

// BufferBytes is how much a Tokenizer reads at once.
const BufferBytes = 64 << 10

var (
	errEndsEarly = errors.New("the XML ends early")
	// ErrMalformed is also for a reader that meets an element out of its place.
	ErrMalformed     = errors.New("the XML is malformed")
	errTokenTooLarge = book.TooLarge("one piece of the workbook's XML", MaxTokenBytes)
)

// Tokenizer pulls XML tokens from large parts without
// allocating; BenchmarkTokenize sets it beside encoding/xml. It drops namespace
// prefixes and refuses a DOCTYPE, which the format forbids.
//
// Its reader always stops at a closing tag, so the end of input is an error.
type Tokenizer struct {
	input     io.Reader
	exhausted bool
	buffer    []byte
	position  int

	// The current token, as offsets into buffer that next invalidates.
	name       span // of a tag
	body       span // a start tag's attributes, or text
	selfClosed bool // the start tag's end tag is still to be reported
}

type span struct{ start, end int }

// NewTokenizer reads UTF-8, as Inflate gives it.
func NewTokenizer(input io.Reader) *Tokenizer {
	return &Tokenizer{input: input, buffer: make([]byte, 0, BufferBytes)}
}

// TagName is valid until the next move.
func (t *Tokenizer) TagName() []byte { return t.buffer[t.name.start:t.name.end] }

// Body has the attributes of a start tag, and is valid until the next move.
func (t *Tokenizer) Body() []byte { return t.buffer[t.body.start:t.body.end] }

// next reports <a/> as a start tag and an end tag.
func (t *Tokenizer) next() (tokenKind, error) {
	if t.selfClosed {
		t.selfClosed = false
		return endTag, nil
	}
	for {
		kind, err := t.scan()
		if kind != incomplete || err != nil {
			return kind, err
		}
		if err := t.refill(); err != nil {
			return incomplete, err
		}
	}
}

// refill fills the whole buffer, and doubles it for a long token, so that
// scanning that token again from its start takes linear time in all.
func (t *Tokenizer) refill() error {
	pending := t.buffer[t.position:]
	switch {
	case t.exhausted:
		return errEndsEarly
	case len(pending) >= MaxTokenBytes:
		return errTokenTooLarge
	case len(pending) == cap(t.buffer):
		t.buffer = make([]byte, 0, 2*len(pending))
	}
	t.buffer, t.position = append(t.buffer[:0], pending...), 0
	for len(t.buffer) < cap(t.buffer) && !t.exhausted {
		n, err := t.input.Read(t.buffer[len(t.buffer):cap(t.buffer)])
		t.buffer = t.buffer[:len(t.buffer)+n]
		t.exhausted = err == io.EOF
		if err != nil && !t.exhausted {
			return err
		}
	}
	return nil
}

func (t *Tokenizer) scan() (tokenKind, error) {
	rest := t.buffer[t.position:]
	if len(rest) < 2 {
		return incomplete, nil
	}
	if rest[0] != '<' {
		length := bytes.IndexByte(rest, '<')
		if length < 0 {
			return incomplete, nil
		}
		t.body = span{t.position, t.position + length}
		t.position += length
		return charData, nil
	}
	switch rest[1] {
	case '/':
		return t.scanTag(endTag, len("</")), nil
	case '?':
		return t.scanBetween(ignored, "<?", "?>"), nil
	case '!':
		switch {
		case bytes.HasPrefix(rest, []byte("<!--")):
			return t.scanBetween(ignored, "<!--", "-->"), nil
		case bytes.HasPrefix(rest, []byte("<![CDATA[")):
			return t.scanBetween(cdata, "<![CDATA[", "]]>"), nil
		case len(rest) < len("<![CDATA["):
			return incomplete, nil
		}
		return incomplete, ErrMalformed
	}
	return t.scanTag(startTag, len("<")), nil
}

func (t *Tokenizer) scanBetween(kind tokenKind, opener, closer string) tokenKind {
	start := t.position + len(opener)
	length := bytes.Index(t.buffer[start:], []byte(closer))
	if length < 0 {
		return incomplete
	}
	t.body = span{start, start + length}
	t.position = t.body.end + len(closer)
	return kind
}

func (t *Tokenizer) scanTag(kind tokenKind, openerLength int) tokenKind {
	buffer, i := t.buffer, t.position+openerLength
	t.name.start = i
	for ; i < len(buffer) && buffer[i] > ' ' && buffer[i] != '>' && buffer[i] != '/'; i++ {
		if buffer[i] == ':' {
			t.name.start = i + 1
		}
	}
	t.name.end = i
	for ; i < len(buffer); i++ {
		switch c := buffer[i]; c {
		case '"', '\'': // a value may hold '>'
			for i++; i < len(buffer) && buffer[i] != c; i++ {
			}
		case '>':
			t.body, t.position = span{t.name.end, i}, i+1
			t.selfClosed = kind == startTag && buffer[i-1] == '/'
			return kind
		}
	}
	return incomplete
}

// Drain reads the input to its end, where the zip checksum is verified.
func (t *Tokenizer) Drain() error {
	if t.exhausted {
		return nil
	}
	_, err := io.Copy(io.Discard, t.input)
	return err
}
