package xlsx

import (
	"net/url"
	"path"
	"strings"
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

func (a archive) relationshipsOf(owner string) (relationships, error) {
	var found relationships
	err := a.walk(relationshipsPart(owner), func(e element) {
		if target := e.attribute("Target"); e.Name.Local == "Relationship" && target != "" {
			found = append(found, relationship{e.attribute("Id"), path.Base(e.attribute("Type")), a.resolve(owner, target)})
		}
	})
	return found, err
}

func (a archive) resolve(owner, target string) string {
	target = strings.ReplaceAll(target, `\`, "/")
	if !path.IsAbs(target) {
		target = path.Join("/", path.Dir(owner), target)
	}
	target = path.Clean(target)[1:]
	if unescaped, err := url.PathUnescape(target); err == nil && !a.has(target) {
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
