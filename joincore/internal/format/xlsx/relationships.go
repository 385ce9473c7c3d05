package xlsx

import (
	"net/url"
	"path"
	"strings"

	"mrjoin/joincore/internal/format/xmlzip"
)

type relationship struct {
	id     string
	kind   string // the last word of its type, which strict and usual files share
	target string // a part name
}

type relationships []relationship

// relationshipsPart names the part that lists owner's relationships. The
// package itself is the owner "".
func relationshipsPart(owner string) string {
	folder, file := path.Split(owner)
	return folder + "_rels/" + file + ".rels"
}

func relationshipsOf(a xmlzip.Archive, owner string) (relationships, error) {
	var found relationships
	err := a.Walk(relationshipsPart(owner), func(e xmlzip.Element) {
		if target := e.Attribute("Target"); e.Name.Local == "Relationship" && target != "" {
			found = append(found, relationship{e.Attribute("Id"), path.Base(e.Attribute("Type")), resolve(a, owner, target)})
		}
	})
	return found, err
}

func resolve(a xmlzip.Archive, owner, target string) string {
	target = strings.ReplaceAll(target, `\`, "/")
	if !path.IsAbs(target) {
		target = path.Join("/", path.Dir(owner), target)
	}
	target = path.Clean(target)[1:]
	if unescaped, err := url.PathUnescape(target); err == nil && !a.Has(target) {
		return unescaped
	}
	return target
}

// targetOf returns the first part of a kind, or fallback if none is listed.
func (r relationships) targetOf(kind, fallback string) string {
	for _, candidate := range r {
		if candidate.kind == kind {
			return candidate.target
		}
	}
	return fallback
}
