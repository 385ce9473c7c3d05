package assignment

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unicode"

	"mrjoin/joincore/human"
)

const (
	assignmentFormat = "mrjoin assignment"
	handInFormat     = "mrjoin hand-in"
	// WorkFormat is that of kept work, which a teacher saves as the copy with the solution.
	WorkFormat = "mrjoin work"
	// version is that of an assignment and of a hand-in.
	version = 1
)

// MaxFile is the most bytes of a file that is read.
const MaxFile = 16 << 20

// maxLink is about what mail programs and course sites pass on whole.
const maxLink = 8000

// Why a file or a link cannot be read.
var (
	ErrDamaged = errors.New("it is damaged or was cut short")
	ErrNewer   = errors.New("it was made by a newer mrjoin, so this page needs its update")
)

// stamp starts each file.
type stamp struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// Item is one of the things that a file or a link may hold, or says why it holds none.
type Item struct {
	// Source names the file or the link.
	Source     string
	Assignment *Assignment
	HandIn     *HandIn
	// Work is a file in WorkFormat.
	Work []byte
	Err  error
}

func encode(value any) []byte {
	data, _ := json.Marshal(value) // It has only texts and numbers.
	return append(data, '\n')
}

// Decode reads a file.
func Decode(data []byte) (item Item) {
	var first stamp
	switch err := json.Unmarshal(data, &first); {
	case err != nil && bytes.Contains(data[:min(len(data), 40)], []byte(`"mrjoin `)):
		item.Err = ErrDamaged
	case first.Format == WorkFormat:
		item.Work = data
	case first.Format != assignmentFormat && first.Format != handInFormat:
		item.Err = errors.New("it is neither a hand-in nor an assignment")
	case first.Version > version:
		item.Err = ErrNewer
	case first.Format == handInFormat:
		item.HandIn, item.Err = decodeHandIn(data)
	default:
		item.Assignment, item.Err = decodeAssignment(data)
	}
	return item
}

func decodeHandIn(data []byte) (*HandIn, error) {
	var h HandIn
	if json.Unmarshal(data, &h) != nil {
		return nil, ErrDamaged
	}
	h.Name = human.Clip(strings.TrimSpace(h.Name), MaxTitle)
	h.Title = human.Clip(h.Title, MaxTitle)
	return &h, nil
}

func decodeAssignment(data []byte) (*Assignment, error) {
	var a Assignment
	if json.Unmarshal(data, &a) != nil || a.check() != nil {
		return nil, ErrDamaged
	}
	a.seal()
	return &a, nil
}

func linkTo(start string, file []byte) string {
	const bestRatio = 40
	if len(file) > bestRatio*maxLink {
		return ""
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(file) // A buffer takes any write.
	_ = w.Close()
	link := start + base64.RawURLEncoding.EncodeToString(packed.Bytes())
	if len(link) > maxLink {
		return ""
	}
	return link
}

// Unpack reads the part of a link that holds a file. Its checksum shows whether that is whole.
func Unpack(packed string) Item {
	r, err := gzip.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(packed)))
	if err != nil {
		return Item{Err: ErrDamaged}
	}
	r.Multistream(false)
	data, err := io.ReadAll(io.LimitReader(r, MaxFile))
	if err != nil {
		return Item{Err: ErrDamaged}
	}
	return Decode(data)
}

const nameMark = ".mrjoin-"

// FileName names a file of some kind by a user's words.
func FileName(words, kind string) string { return Stem(words) + nameMark + kind + ".json" }

// Stem makes a name that any system takes of a user's words.
func Stem(words string) string {
	stem := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '-' {
			return r
		}
		return ' '
	}, human.Clip(words, 60))
	stem = strings.Trim(strings.Join(strings.Fields(stem), " "), "- ")
	return cmp.Or(stem, "untitled")
}

// IsFileName reports whether a name is one of FileName's, even with what a browser or a course site adds to it.
func IsFileName(name string) bool { return strings.Contains(name, nameMark) }
