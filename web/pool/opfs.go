//go:build js

package pool

import (
	"strings"
	"syscall/js"
	"time"

	"mrjoin/web/internal/promise"
)

// Each tab has a folder of its own and holds a Web Lock of that name while it
// lives. A folder whose lock is free is a closed or crashed tab's.

func locks() js.Value { return js.Global().Get("navigator").Get("locks") }

func tabLock(tab string) string { return "mrjoin tab " + tab }

// whenLockFree calls then, once, while holding the lock.
func whenLockFree(name string, then func()) {
	var granted js.Func
	granted = js.FuncOf(func(js.Value, []js.Value) any {
		granted.Release()
		then()
		return nil
	})
	locks().Call("request", name, granted)
}

// openFolder reports whether there is OPFS.
func (s *Store) openFolder() bool {
	defer close(s.ready)
	manager := js.Global().Get("navigator").Get("storage")
	if !manager.Truthy() || !manager.Get("getDirectory").Truthy() || !locks().Truthy() {
		return false
	}
	create := map[string]any{"create": true}
	shared, err := promise.Await(manager.Call("getDirectory"))
	if err == nil {
		shared, err = promise.Await(shared.Call("getDirectoryHandle", "mrjoin", create))
	}
	if err != nil {
		return false
	}
	held := make(chan struct{})
	locks().Call("request", tabLock(s.tab), js.FuncOf(func(js.Value, []js.Value) any {
		close(held)
		return js.Global().Get("Promise").Call("race", []any{}) // It never settles.
	}))
	<-held
	folder, err := promise.Await(shared.Call("getDirectoryHandle", s.tab, create))
	if err != nil {
		return false
	}
	s.folder = folder
	go func() {
		for _, tab := range list(shared) {
			if tab != s.tab {
				whenLockFree(tabLock(tab), func() { go removeEntry(shared, tab) })
			}
		}
	}()
	return true
}

// sweep removes the files that a dead worker had not handed over.
func (s *Store) sweep(label string) {
	// An ended worker can go on for a moment, so look again later.
	for _, wait := range []time.Duration{0, 3 * time.Second} {
		if time.Sleep(wait); s.folder.IsNull() {
			return
		}
		for _, file := range list(s.folder) {
			if strings.HasPrefix(file, label+"-") && !s.files[file] {
				go removeEntry(s.folder, file)
			}
		}
	}
}

func list(folder js.Value) (names []string) {
	for keys := folder.Call("keys"); ; {
		step, err := promise.Await(keys.Call("next"))
		if err != nil || step.Get("done").Truthy() {
			return names
		}
		names = append(names, step.Get("value").String())
	}
}

// removeEntry tries again for a while, as a dead worker's handles close a little later.
func removeEntry(folder js.Value, name string) {
	for wait := 50 * time.Millisecond; wait < 10*time.Second; wait *= 2 {
		_, err := promise.Await(folder.Call("removeEntry", name, map[string]any{"recursive": true}))
		if err == nil || strings.HasPrefix(err.Error(), "NotFoundError") {
			return
		}
		time.Sleep(wait)
	}
}
