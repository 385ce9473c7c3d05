// This program makes the runtime walk its stack: to move it, to collect garbage, and to recover.
package main

import (
	"fmt"
	"runtime"
)

func descend(depth int) (sum int) {
	held := make([]*int, 1)
	held[0] = &depth
	defer func() {
		if depth == 5000 {
			fmt.Println(recover())
		}
		sum += *held[0]
	}()
	if depth == 0 {
		runtime.GC()
		panic("bottom")
	}
	return descend(depth - 1)
}

func main() {
	at, _, line, _ := runtime.Caller(0)
	fmt.Println(descend(5001), runtime.FuncForPC(at).Name(), line)
}
