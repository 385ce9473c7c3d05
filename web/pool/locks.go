//go:build js

package pool

import (
	"errors"
	"syscall/js"

	"mrjoin/web/internal/promise"
)

// askNavigator awaits a method of one of navigator's services. Where site data
// is blocked, the service may be missing, and it or its method may throw or reject.
func askNavigator(name, method string, args ...any) (js.Value, error) {
	var service js.Value
	// Go can catch what a call throws, but not what a getter does.
	err := promise.Catch(func() { service = js.Global().Get("Reflect").Call("get", js.Global().Get("navigator"), name) })
	if err != nil {
		return js.Undefined(), err
	}
	if !service.Truthy() || !service.Get(method).Truthy() {
		return js.Undefined(), errors.ErrUnsupported
	}
	return promise.Call(service, method, args...)
}

// withLock calls granted while holding a Web Lock, until the promise that it may return settles.
func withLock(name string, granted func() any) error {
	callback := js.FuncOf(func(js.Value, []js.Value) any { return granted() })
	defer callback.Release()
	_, err := askNavigator("locks", "request", name, callback)
	return err
}

// holdLock takes a lock for as long as the page lives.
func holdLock(name string) error {
	outcome := make(chan error, 1)
	go func() {
		outcome <- withLock(name, func() any {
			outcome <- nil
			return js.Global().Get("Promise").Call("race", []any{}) // It never settles.
		})
	}()
	return <-outcome
}

// whenLockFree calls then, once, while holding the lock; or never, if the browser refuses locks.
func whenLockFree(name string, then func()) {
	go func() {
		_ = withLock(name, func() any {
			then()
			return nil
		})
	}()
}
