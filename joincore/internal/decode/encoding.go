package decode

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
)

// Common lists the encodings in which an offending line is shown.
var Common = []string{"windows-1252", "gbk", "shift_jis", "euc-kr", "big5", "windows-1250", "windows-1251", "macintosh", "utf-16le", "utf-16be"}

// Named returns the encoding with a label and its usual name, or nil. Package legacy sets it.
var Named func(label string) (encoding.Encoding, string)

// Lacking is nil if the program has the encodings. Otherwise it names one that has them.
func Lacking() error {
	if Named != nil {
		return nil
	}
	return codec.Missing{Format: format.Named(string(spec.XLSX))}
}

// decoded returns in itself for UTF-8, whose bytes the mappers check as they read.
func decoded(in io.Reader, magic []byte, label string, file *Outcome) (io.Reader, error) {
	if err := checkLabel(label); err != nil {
		return nil, err
	}
	for _, bom := range [][2]string{{"\xef\xbb\xbf", "utf-8"}, {"\xff\xfe", "utf-16le"}, {"\xfe\xff", "utf-16be"}} {
		if bytes.HasPrefix(magic, []byte(bom[0])) {
			label = bom[1]
		}
	}
	var chosen encoding.Encoding
	file.Encoding = "utf-8"
	if !isUTF8(label) {
		if err := Lacking(); err != nil {
			return nil, err
		}
		chosen, file.Encoding = Named(label)
	}
	if file.Encoding == "utf-8" {
		return in, nil
	}
	if !strings.HasPrefix(file.Encoding, "utf-16") {
		in = io.TeeReader(in, &utf8Watch{line: &file.AsUTF8})
	}
	return transform.NewReader(in, &strict{Transformer: chosen.NewDecoder(), encoding: chosen, name: file.Encoding}), nil
}

func isUTF8(label string) bool { return label == "" || label == "utf-8" }

func checkLabel(label string) error {
	if isUTF8(label) {
		return nil
	}
	if err := Lacking(); err != nil {
		return err
	}
	if chosen, _ := Named(label); chosen == nil {
		return fault.New(fault.Usage, "%s is not a known encoding", human.Quote(label)).
			Try("Name one such as utf-8, " + strings.Join(Common, ", ") + ".")
	}
	return nil
}

// mark is what a decoder writes for bytes that it cannot read.
const mark = "\ufffd"

// ownMarks spells it in the encodings whose files can really hold one.
var ownMarks = map[string]string{"utf-16le": "\xfd\xff", "utf-16be": "\xff\xfd", "gb18030": "\x84\x31\xa4\x37"}

// strict fails where a decoder writes a mark.
type strict struct {
	transform.Transformer
	encoding encoding.Encoding
	name     string
	lines    int64
	afterCR  bool
}

func (s *strict) Transform(dst, src []byte, atEOF bool) (int, int, error) {
	written, read, err := s.Transformer.Transform(dst, src, atEOF)
	text := dst[:written]
	if s.afterCR && bytes.HasPrefix(text, []byte("\n")) {
		s.lines-- // The CR was counted with the last chunk.
	}
	if marks := bytes.Count(text, []byte(mark)); marks > 0 && (ownMarks[s.name] == "" || marks > bytes.Count(src[:read], []byte(ownMarks[s.name]))) {
		before := text[:bytes.Index(text, []byte(mark))]
		// A decoder stops where its room ends, which tells where the line starts in the file.
		_, lineStart, _ := s.encoding.NewDecoder().Transform(make([]byte, bytes.LastIndexAny(before, "\r\n")+1), src, false)
		return 0, 0, scan.NotEncoded(s.name, s.lines+scan.CountLines(before)+1, src[lineStart:min(len(src), lineStart+120)])
	}
	if written > 0 {
		s.lines, s.afterCR = s.lines+scan.CountLines(text), text[written-1] == '\r'
	}
	return written, read, err
}

// Readings shows a line in each common encoding that can read it, for the user to choose from. They must not be Lacking.
func Readings(line []byte) []fault.Reading {
	var readings []fault.Reading
	for _, label := range append([]string{"utf-8"}, Common...) {
		if label == "utf-8" && !utf8.Valid(line) {
			continue
		}
		if wide := strings.HasPrefix(label, "utf-16"); wide != bytes.Contains(line, []byte{0}) {
			continue
		}
		chosen, _ := Named(label)
		decoded, _ := chosen.NewDecoder().Bytes(line)
		text, _, _ := strings.Cut(strings.ReplaceAll(string(decoded), "\r", "\n"), "\n")
		// The line may have been cut in mid-character.
		text = strings.TrimSuffix(text, mark)
		if !strings.Contains(text, mark) {
			readings = append(readings, fault.Reading{Encoding: label, Text: text})
		}
	}
	return readings
}
