package storage

import (
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestRemoveTakesExactlyTheNamesWithThePrefix(t *testing.T) {
	names := rapid.StringMatching(`[ab/.]{0,4}`)
	rapid.Check(t, func(t *rapid.T) {
		store, want := NewSpill(1<<20), map[string]bool{}
		t.Repeat(map[string]func(*rapid.T){
			"create": func(t *rapid.T) {
				name := names.Draw(t, "name")
				w, err := store.Create(name)
				if err != nil || w.Close() != nil {
					t.Fatalf("%q cannot be made: %v", name, err)
				}
				want[name] = true
			},
			"remove": func(t *rapid.T) {
				prefix := names.Draw(t, "prefix")
				store.Remove(prefix)
				maps.DeleteFunc(want, func(name string, _ bool) bool { return strings.HasPrefix(name, prefix) })
			},
			"": func(t *rapid.T) {
				if store.Len() != len(want) {
					t.Fatalf("%d blobs, want %v", store.Len(), want)
				}
				for name := range want {
					if _, err := store.Open(name); err != nil {
						t.Fatal(err)
					}
				}
			},
		})
	})
}
