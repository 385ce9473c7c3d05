//go:build js

package app

import (
	"errors"
	"slices"
	"syscall/js"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/app/internal/host"
	"mrjoin/web/pool"
)

// classwork reads the files of assignments and hand-ins.
type classwork struct {
	host *host.Host
	take func([]assignment.Item)
}

// isIn reports whether a drop has such a file, which is then welcome on any screen.
func (classwork) isIn(drop js.Value) bool {
	return slices.ContainsFunc(pool.FromList(drop.Get("dataTransfer").Get("files")), func(p pool.Picked) bool { return assignment.IsFileName(p.Name) })
}

func (c classwork) takePicked(id string) { c.read(pickedIn(id)) }

func (c classwork) takeDropped(drop js.Value) { c.read(pool.FromDrop(drop.Get("dataTransfer"))) }

var errUnreadable = errors.New("the browser could not read it")

func (c classwork) read(list func() ([]pool.Picked, error)) {
	c.host.Background(func() func() {
		var items []assignment.Item
		picked, err := list()
		if err != nil {
			items = append(items, assignment.Item{Source: "the folder", Err: errUnreadable})
		}
		for _, p := range picked {
			for i, file := range p.Files {
				if name := p.PathOf(i); !p.Folder || !assignment.IsHidden(name) {
					items = append(items, itemsIn(name, file)...)
				}
			}
		}
		return func() { c.take(items) }
	})
}

func itemsIn(name string, file js.Value) []assignment.Item {
	if file.Get("size").Float() > assignment.MaxFile {
		return []assignment.Item{{Source: name, Err: assignment.ErrTooLarge}}
	}
	data, err := pool.Bytes(file)
	if err != nil {
		return []assignment.Item{{Source: name, Err: errUnreadable}}
	}
	return assignment.InFile(name, data)
}
