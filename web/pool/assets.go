//go:build js

package pool

import (
	"syscall/js"

	"mrjoin/web/internal/promise"
)

// AssetText fetches one of the site's extra files. The text stays JavaScript's, as it may be large.
func AssetText(name string) (js.Value, error) {
	response, err := promise.Await(js.Global().Call("mrjoinAsset", name))
	if err != nil {
		return js.Undefined(), err
	}
	return promise.Await(response.Call("text"))
}
