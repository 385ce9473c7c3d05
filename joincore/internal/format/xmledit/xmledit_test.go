package xmledit

import (
	"io"
	"strings"
	"testing"
)

const sample = `<?xml version="1.0"?><!-- <no> --><x:a n='1>2'><x:b ref="A1" /><c>t<![CDATA[<d>]]><d k="&amp;"/></c></x:a>`

func TestEditsLeaveAllElse(t *testing.T) {
	d := New([]byte(sample))
	b := d.Root.Child("b")
	d.Append(b, Prefixed([]byte(`<e>1</e>`), b.Prefix()))
	d.Set(b, "ref", "A1:C9")
	d.Set(d.Root.Child("missing"), "ref", "B2")
	d.Append(d.Root, "<f/>")
	var got strings.Builder
	const want = `<?xml version="1.0"?><!-- <no> --><x:a n='1>2'><x:b ref="A1:C9" ><x:e>1</x:e></x:b><c>t<![CDATA[<d>]]><d k="&amp;"/></c><f/></x:a>`
	if err := d.Write(&got); err != nil || got.String() != want {
		t.Errorf("got %s, %v", got.String(), err)
	}
	if found := d.Root.All("d"); len(found) != 1 || found[0].Get("k") != "&" {
		t.Errorf("found %d", len(found))
	}
}

func FuzzAnyTextIsSafeToEdit(f *testing.F) {
	for _, seed := range []string{sample, "<>", "</>", "<a><b></a>", "<a/", "<!--"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		d := New(text)
		for child := range d.Root.Children() {
			d.Set(child, "ref", child.Prefix())
			d.Append(child, Prefixed(child.Content(), "x:"))
		}
		if err := d.Write(io.Discard); err != nil {
			t.Fatal(err)
		}
	})
}
