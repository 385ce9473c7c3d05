package task

import (
	"sync"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
)

// Env is what a worker lends to a task.
type Env struct {
	*shuffle.Files
	Blobs
	// Memory is the task's share of the budget, in bytes.
	Memory int64
	Reader *scan.Reader
	// Own is this worker's, and Shared is common to all workers in its process.
	Own, Shared *Cache
	// Alone says that there are no others in its process, as with a Web Worker.
	Alone bool
}

// Cache keeps one step's buffers from task to task. As it holds one value at most, steps do not add up their memory.
type Cache struct {
	mu    sync.Mutex
	value any
	// fused goes when the value does.
	fused *Cache
}

// Cached returns the cache's T. If it holds something else, that gives way to a new T.
func Cached[T any](c *Cache) *T {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, ok := c.value.(*T); !ok {
		c.value = new(T)
		c.fused = nil
	}
	return c.value.(*T)
}

// Drop lets go of what the cache holds.
func (c *Cache) Drop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.value = nil
	c.fused = nil
}

// Fused returns the cache for the steps that are fused into the one whose buffers this one holds.
func (c *Cache) Fused() *Cache {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.fused == nil {
		c.fused = &Cache{}
	}
	return c.fused
}

// DropCaches is for a task that needs the whole of its memory for itself.
func (e *Env) DropCaches() {
	e.Own.Drop()
	e.Shared.Drop()
}
