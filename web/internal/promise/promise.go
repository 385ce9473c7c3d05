//go:build js

// Package promise lets a goroutine wait for JavaScript.
package promise

import (
	"errors"
	"syscall/js"
)

// Await blocks until a promise settles. It must not be called directly from a js.Func.
func Await(promise js.Value) (js.Value, error) {
	type outcome struct {
		value js.Value
		err   error
	}
	settled := make(chan outcome, 1)
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- outcome{value: args[0]}
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- outcome{err: errorOf(args[0])}
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	result := <-settled
	return result.value, result.err
}

// Call calls a method and awaits its promise. What the method throws is an error, like a rejection.
func Call(object js.Value, method string, args ...any) (js.Value, error) {
	var pending js.Value
	if err := Catch(func() { pending = object.Call(method, args...) }); err != nil {
		return js.Undefined(), err
	}
	return Await(pending)
}

// Catch returns the exception, if any, that JavaScript throws at a call in work.
func Catch(work func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = errorOf(thrown.Value)
		default:
			panic(thrown)
		}
	}()
	work()
	return nil
}

func errorOf(reason js.Value) error { return errors.New(js.Global().Call("String", reason).String()) }
