// This program resumes functions in every way that Go does: after a blocked
// call, after its stack has grown, and after a recovered panic.
package main

import (
	"fmt"
	"runtime"
)

func depth(n int) int {
	var frame [64]int
	for i := range frame {
		if frame[i] = i; n > 0 && i == 40 {
			frame[i] += depth(n - 1)
		}
	}
	return frame[40]
}

func recovered(values []int) (sum int) {
	for i := range 3 {
		defer func() {
			if recover() != nil {
				sum += 100 * i
			}
		}()
	}
	for i := 0; ; i++ {
		sum += values[i]
	}
}

// tangled has a loop with two ways in.
func tangled(n int, numbers <-chan int) (sum int) {
	if n%2 == 0 {
		goto second
	}
first:
	sum += <-numbers
	runtime.GC()
second:
	if n--; n > 0 {
		sum *= 2
		goto first
	}
	return sum
}

func main() {
	numbers := make(chan int)
	go func() {
		for i := 0; ; i++ {
			numbers <- i
		}
	}()
	fmt.Println(depth(200), recovered([]int{1, 2, 3}), tangled(5, numbers), tangled(6, numbers))
}
