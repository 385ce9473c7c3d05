package storage

import "strings"

// blobTree files blobs under the parts of their names, each of which ends at a
// slash or a dot. Removing by prefix so costs what it removes, not what is stored.
type blobTree struct {
	blob     *spillBlob
	children map[string]*blobTree
}

// cutPart splits off a name's first part, with its slash or dot.
func cutPart(name string) (part, rest string, complete bool) {
	end := strings.IndexAny(name, "/.") + 1
	if end == 0 {
		return name, "", false
	}
	return name[:end], name[end:], true
}

func (t *blobTree) find(name string) *spillBlob {
	if t == nil {
		return nil
	}
	if name == "" {
		return t.blob
	}
	part, rest, _ := cutPart(name)
	return t.children[part].find(rest)
}

func (t *blobTree) put(name string, blob *spillBlob) {
	if name == "" {
		t.blob = blob
		return
	}
	if t.children == nil {
		t.children = map[string]*blobTree{}
	}
	part, rest, _ := cutPart(name)
	if t.children[part] == nil {
		t.children[part] = &blobTree{}
	}
	t.children[part].put(rest, blob)
}

func (t *blobTree) each(visit func(*spillBlob)) {
	if t.blob != nil {
		visit(t.blob)
	}
	for _, child := range t.children {
		child.each(visit)
	}
}

// remove hands every blob whose name starts with prefix to release.
func (t *blobTree) remove(prefix string, release func(*spillBlob)) {
	if prefix == "" {
		t.each(release)
		*t = blobTree{}
		return
	}
	part, rest, complete := cutPart(prefix)
	if complete {
		t.removeUnder(part, rest, release)
		return
	}
	for name := range t.children {
		if strings.HasPrefix(name, part) {
			t.removeUnder(name, "", release)
		}
	}
}

func (t *blobTree) removeUnder(part, prefix string, release func(*spillBlob)) {
	child := t.children[part]
	if child == nil {
		return
	}
	child.remove(prefix, release)
	if child.blob == nil && len(child.children) == 0 {
		delete(t.children, part)
	}
}
