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

const (
	sharedFolder = "mrjoin"
	// storagePatience is how long the browser may take to open the folder.
	storagePatience = 10 * time.Second
)

func tabLock(tab string) string { return "mrjoin tab " + tab }

// openFolder gives the store its folder, unless the browser has no OPFS, forbids it, or does not answer.
func (s *Store) openFolder() {
	defer close(s.ready)
	opened := make(chan js.Value, 1)
	go func() {
		folder, err := openTabFolder(s.tab)
		if err != nil {
			folder = js.Null()
		}
		opened <- folder
	}()
	select {
	case s.folder = <-opened:
	case <-time.After(storagePatience):
	}
}

// folderPath is how a worker finds the folder. It is empty if there is none.
func (s *Store) folderPath() []any {
	if s.folder.IsNull() {
		return nil
	}
	return []any{sharedFolder, s.tab}
}

func openTabFolder(tab string) (js.Value, error) {
	root, err := askNavigator("storage", "getDirectory")
	if err != nil {
		return root, err
	}
	create := map[string]any{"create": true}
	shared, err := promise.Call(root, "getDirectoryHandle", sharedFolder, create)
	if err != nil {
		return shared, err
	}
	if err := holdLock(tabLock(tab)); err != nil {
		return js.Null(), err
	}
	go removeClosedTabs(shared, tab)
	return promise.Call(shared, "getDirectoryHandle", tab, create)
}

func removeClosedTabs(shared js.Value, ownTab string) {
	for _, tab := range list(shared) {
		if tab != ownTab {
			whenLockFree(tabLock(tab), func() { go removeEntry(shared, tab) })
		}
	}
}

// sweep removes the files that a dead worker had not handed over.
func (s *Store) sweep(label string) {
	// An ended worker can go on for a moment, so look again later.
	for _, wait := range []time.Duration{0, 3 * time.Second} {
		time.Sleep(wait)
		if s.folder.IsNull() {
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
		step, err := promise.Call(keys, "next")
		if err != nil || step.Get("done").Truthy() {
			return names
		}
		names = append(names, step.Get("value").String())
	}
}

// removeEntry tries again for a while, as a dead worker's handles close a little later.
func removeEntry(folder js.Value, name string) {
	for wait := 50 * time.Millisecond; wait < 10*time.Second; wait *= 2 {
		_, err := promise.Call(folder, "removeEntry", name, map[string]any{"recursive": true})
		if err == nil || strings.HasPrefix(err.Error(), "NotFoundError") {
			return
		}
		time.Sleep(wait)
	}
}
