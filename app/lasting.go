//go:build js

package app

import "syscall/js"

// lasting is the browser's localStorage as a host.Storage.
type lasting struct{}

func (lasting) call(method string, args ...any) js.Value {
	return js.Global().Get("mrjoinLasting").Call(method, args...)
}

func (l lasting) Get(name string) string { return l.call("get", name).String() }

func (l lasting) Set(name, text string) bool { return l.call("set", name, text).Bool() }

func (l lasting) Names() []string {
	listed := l.call("names")
	names := make([]string, listed.Length())
	for i := range names {
		names[i] = listed.Index(i).String()
	}
	return names
}
