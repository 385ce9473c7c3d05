//go:build js

package app

import (
	"strconv"
	"syscall/js"

	"mrjoin/app/internal/classroom"
	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/host"
	"mrjoin/joincore/spec"
	"mrjoin/web/pool"
)

// ownFiles brings a learner's files to the open exercise.
type ownFiles struct {
	host      *host.Host
	store     *pool.Store
	classroom *classroom.Classroom
}

// pickedIn takes the files of the input with a test id.
func pickedIn(id string) func() ([]pool.Picked, error) {
	input := js.Global().Get("document").Call("querySelector", `[data-testid="`+id+`"]`)
	picked := pool.FromList(input.Get("files"))
	input.Set("value", "") // So that the same file can be chosen again.
	return func() ([]pool.Picked, error) { return picked, nil }
}

func (o ownFiles) takePicked(id string, side spec.Side) { o.take(side, pickedIn(id)) }

func (o ownFiles) takeDropped(event js.Value) {
	side := 0
	if zone := event.Get("target").Call("closest", "[data-side]"); zone.Truthy() {
		side, _ = strconv.Atoi(zone.Get("dataset").Get("side").String())
	}
	o.take(spec.Side(side), pool.FromDrop(event.Get("dataTransfer")))
}

// take makes a table of each of two files, and one table of any other number.
func (o ownFiles) take(side spec.Side, read func() ([]pool.Picked, error)) {
	o.host.Background(func() func() {
		tables := map[spec.Side]lesson.Table{}
		switch picked, _ := read(); len(picked) {
		case 0:
		case 2:
			tables[spec.Left], tables[spec.Right] = o.tableOf(picked[:1]), o.tableOf(picked[1:])
		default:
			tables[side] = o.tableOf(picked)
		}
		return func() {
			for _, side := range spec.Sides {
				if table, isThere := tables[side]; isThere {
					o.classroom.Put(side, table)
				}
			}
		}
	})
}

// tableOf holds a small file as text, so that it can be kept. A run reports one that cannot be read.
func (o ownFiles) tableOf(picked []pool.Picked) lesson.Table {
	file, size := o.store.Table(picked, o.host.NewName)
	if len(file.Files) == 1 && !picked[0].Folder && size <= lesson.MaxKept {
		if text, err := pool.Text(picked[0].Files[0], lesson.MaxKept); err == nil && lesson.IsText(text) {
			o.host.Release(file)
			return lesson.TableOfText(file.Name, text)
		}
	}
	return lesson.Table{Name: file.Name, IsFile: true, File: &file, Private: true}
}
