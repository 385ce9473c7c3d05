//go:build js

package pool

import (
	"syscall/js"

	"mrjoin/joincore/engine"
)

const (
	minWorkers = 2
	maxWorkers = 8
	// These are the budgets where the browser does not tell the device's memory, as only Chromium does.
	computerBudget = 512 << 20
	handheldBudget = 256 << 20
)

func workerCount() int {
	cores := js.Global().Get("navigator").Get("hardwareConcurrency")
	if !cores.Truthy() {
		return minWorkers
	}
	return min(max(cores.Int(), minWorkers), maxWorkers)
}

// memoryLimits returns a job's default budget, and how much its files may take if they must stay in memory.
func memoryLimits() (budget, capacity int64) {
	if gigabytes := js.Global().Get("navigator").Get("deviceMemory"); gigabytes.Truthy() {
		budget = min(engine.DefaultMemory, int64(gigabytes.Float()*(1<<30)/4))
		return budget, budget
	}
	budget = computerBudget
	if js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool() {
		budget = handheldBudget
	}
	// A budget that is guessed too low only slows a job, but such a capacity would refuse it.
	return budget, 2 * budget
}
