package decode

import (
	"bytes"
	"cmp"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/transform"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/text/scan"
)

// Common lists the encodings in which an offending line is shown.
var Common = []string{"windows-1252", "gbk", "shift_jis", "euc-kr", "big5", "windows-1250", "windows-1251", "macintosh", "utf-16le", "utf-16be"}

// decoded returns in itself for UTF-8, whose bytes the mappers check as they read.
func decoded(in io.Reader, magic []byte, label string, file *Outcome) (io.Reader, error) {
	chosen, err := htmlindex.Get(cmp.Or(label, "utf-8"))
	if err != nil || chosen == encoding.Replacement {
		return nil, fault.New(fault.Usage, "%s is not a known encoding", human.Quote(label)).
			Try("Name one such as utf-8, " + strings.Join(Common, ", ") + ".")
	}
	for _, mark := range [][2]string{{"\xef\xbb\xbf", "utf-8"}, {"\xff\xfe", "utf-16le"}, {"\xfe\xff", "utf-16be"}} {
		if bytes.HasPrefix(magic, []byte(mark[0])) {
			chosen, _ = htmlindex.Get(mark[1])
		}
	}
	file.Encoding, _ = htmlindex.Name(chosen)
	if file.Encoding == "utf-8" {
		return in, nil
	}
	return transform.NewReader(in, &strict{Transformer: chosen.NewDecoder(), encoding: chosen, name: file.Encoding}), nil
}

// strict fails where a decoder would write U+FFFD for bytes that it cannot read.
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
	// A U+FFFD that the file really holds encodes back to the same bytes.
	if at := bytes.Index(text, []byte("\ufffd")); at >= 0 {
		if again, _ := s.encoding.NewEncoder().Bytes(text); !bytes.Equal(again, src[:read]) {
			lineStart, _ := s.encoding.NewEncoder().Bytes(text[:bytes.LastIndexAny(text[:at], "\r\n")+1])
			line := src[min(len(lineStart), read):]
			return 0, 0, scan.NotEncoded(s.name, s.lines+scan.CountLines(text[:at])+1, line[:min(len(line), 120)])
		}
	}
	if written > 0 {
		s.lines, s.afterCR = s.lines+scan.CountLines(text), text[written-1] == '\r'
	}
	return written, read, err
}

// Readings shows a line in each common encoding that can read it, for the user to choose from.
func Readings(line []byte) []fault.Reading {
	var readings []fault.Reading
	for _, label := range Common {
		if wide := strings.HasPrefix(label, "utf-16"); wide != bytes.Contains(line, []byte{0}) {
			continue
		}
		chosen, _ := htmlindex.Get(label)
		decoded, _ := chosen.NewDecoder().Bytes(line)
		text, _, _ := strings.Cut(strings.ReplaceAll(string(decoded), "\r", "\n"), "\n")
		// The line may have been cut in mid-character.
		text = strings.TrimSuffix(text, "\ufffd")
		if !strings.Contains(text, "\ufffd") {
			readings = append(readings, fault.Reading{Encoding: label, Text: text})
		}
	}
	return readings
}
