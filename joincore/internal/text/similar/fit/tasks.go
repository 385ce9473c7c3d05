package main

import (
	"encoding/csv"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"mrjoin/internal/similartest"
)

// task has rows of an id and a title, and the id of each query's partner.
type task struct {
	queries, reference [][]string
	truth              map[string]string
}

func readTasks(folder string) (tasks []task, err error) {
	truths, err := filepath.Glob(filepath.Join(folder, "*", "truth.csv"))
	if err != nil || len(truths) == 0 {
		return nil, fmt.Errorf("%s has no tasks", folder)
	}
	for _, path := range truths {
		var tables [3][][]string
		for i, name := range []string{"queries.csv", "reference.csv", "truth.csv"} {
			tables[i], err = readRows(filepath.Join(filepath.Dir(path), name))
			if err != nil {
				return nil, err
			}
		}
		t := task{tables[0], tables[1], map[string]string{}}
		for _, row := range tables[2] {
			t.truth[row[0]] = row[1]
		}
		tasks = append(tasks, t)
	}
	return tasks, nil
}

func readRows(path string) ([][]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.FieldsPerRecord = 2
	if _, err := reader.Read(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return reader.ReadAll()
}

// without takes out the reference rows that isGone picks by a checksum of their ids.
func (t task) without(isGone func(checksum uint32, isPartner bool) bool) (thinned similartest.Task) {
	isPartner, places := map[string]bool{}, map[string]int{}
	for _, id := range t.truth {
		isPartner[id] = true
	}
	for _, row := range t.reference {
		if !isGone(crc32.ChecksumIEEE([]byte(row[0])), isPartner[row[0]]) {
			places[row[0]] = len(thinned.Reference)
			thinned.Reference = append(thinned.Reference, row[1:])
		}
	}
	for _, row := range t.queries {
		partner, isKept := places[t.truth[row[0]]]
		if !isKept {
			partner = similartest.NoPartner
		}
		thinned.Queries, thinned.Partners = append(thinned.Queries, row[1:]), append(thinned.Partners, partner)
	}
	return thinned
}

// retyped looks up the task's own reference keys, typed with slips.
func (t task) retyped() similartest.Task {
	var names []string
	for _, row := range t.reference {
		names = append(names, row[1])
	}
	return similartest.Retyped(1, names, min(200, len(names)/2))
}

// lessons show each query with its partner and without, and again against a small table.
func (t task) lessons() []job {
	return []job{
		newJob("", t.without(func(uint32, bool) bool { return false }), 1),
		newJob("", t.without(func(sum uint32, isPartner bool) bool { return isPartner && sum%2 == 0 }), 0.7),
		newJob("", t.without(func(sum uint32, isPartner bool) bool { return isPartner && sum%2 == 1 }), 0.7),
		newJob("", t.without(func(sum uint32, _ bool) bool { return sum%16 != 0 }), 0.3),
		newJob("", t.without(func(_ uint32, isPartner bool) bool { return isPartner }), 0.2),
		newJob("", t.retyped(), 0.25),
	}
}

func (t task) exams() []job {
	return []job{
		newJob("published", t.without(func(uint32, bool) bool { return false }), 1),
		newJob("thinned", t.without(func(sum uint32, isPartner bool) bool { return isPartner && sum%3 == 0 }), 1),
		newJob("no partners", t.without(func(_ uint32, isPartner bool) bool { return isPartner }), 1),
	}
}
