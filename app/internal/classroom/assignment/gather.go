package assignment

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"

	"mrjoin/joincore/human"
)

// ErrTooLarge is for a file past MaxFile.
var ErrTooLarge = fmt.Errorf("it has more than %s, so it is neither a hand-in nor an assignment", human.Size(MaxFile))

// InFile returns what a file holds. It may be a text with links, or a zip file as course sites make of a class's uploads.
func InFile(name string, data []byte) []Item {
	if !strings.HasSuffix(strings.ToLower(name), ".zip") {
		return inText(name, data)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return []Item{{Source: name, Err: ErrDamaged}}
	}
	var items []Item
	room := int64(4 * MaxFile)
	for _, member := range archive.File {
		if member.FileInfo().IsDir() || IsHidden(member.Name) {
			continue
		}
		if member.UncompressedSize64 > uint64(min(room, MaxFile)) {
			items = append(items, Item{Source: member.Name, Err: ErrTooLarge})
			continue
		}
		room -= int64(member.UncompressedSize64)
		items = append(items, inMember(member)...)
	}
	return items
}

// IsHidden reports whether a file in a folder is the system's own, as .DS_Store is.
func IsHidden(name string) bool { return strings.HasPrefix(path.Base(name), ".") }

func inMember(member *zip.File) []Item {
	r, err := member.Open()
	if err != nil {
		return []Item{{Source: member.Name, Err: ErrDamaged}}
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	if err != nil {
		return []Item{{Source: member.Name, Err: ErrDamaged}}
	}
	return inText(member.Name, data)
}

func inText(name string, data []byte) []Item {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	item := Decode(data)
	item.Source = name
	if item.Err == nil {
		return []Item{item}
	}
	links := InLinks(string(data))
	if links == nil {
		return []Item{item}
	}
	for i := range links {
		links[i].Source += " in " + name
	}
	return links
}

// InLinks returns what the links in a text hold, whatever stands around them.
func InLinks(text string) (items []Item) {
	// unwrapped undoes what mail does to a link: it breaks and quotes lines, and puts the link inside one of its own.
	unwrapped := strings.NewReplacer("\r", "", "\n> ", "", "\n>", "", "\n", "", "&amp;", "&", "%23", "#", "%26", "&", "%3D", "=", "%3d", "=")
	// anyLink finds those to lessons too, which students send by mistake. Unpack passes over the words that follow a link.
	anyLink := regexp.MustCompile(`#lesson=(?:\w+&v=\d+&(?:hand-in|assignment)=([\w-]*))?`)
	text = unwrapped.Replace(text)
	for i, at := range anyLink.FindAllStringSubmatchIndex(text, -1) {
		item := Item{Err: errors.New("it leads to a lesson or an exercise, and holds no hand-in")}
		if at[2] >= 0 {
			item = Unpack(text[at[2]:at[3]])
		}
		item.Source = fmt.Sprint("link ", i+1)
		if item.Err != nil {
			item.Source += clueIn(text[:at[0]])
		}
		items = append(items, item)
	}
	return items
}

// clueIn takes a text up to a link's #. Its last words may tell who sent that.
func clueIn(text string) string {
	const longest = 50
	words := strings.Fields(text[:max(strings.LastIndex(text, "http"), 0)])
	first := len(words)
	for length := 0; first > 0 && length+len(words[first-1]) <= longest; first-- {
		length += len(words[first-1]) + 1
	}
	if first == len(words) {
		return ""
	}
	return ", after “" + strings.Join(words[first:], " ") + "”"
}
