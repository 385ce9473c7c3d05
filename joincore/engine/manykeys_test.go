package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// manyKeys is large enough for slices, and for a mapper to stop looking for repeats. Those come mostly after it has.
type manyKeys struct {
	text  string
	lines []string
	sides []int
	// keys has each row's compared form, and rowsOf the rows of each.
	keys   []string
	rowsOf map[string][]int
}

const manyKeysHeader = "key,side,n,padding"

func newManyKeys() *manyKeys {
	m := &manyKeys{rowsOf: map[string][]int{}}
	random := rand.New(rand.NewPCG(5, 6))
	m.text = lines(manyKeysHeader, 90_000, func(i int) string {
		number := i
		if i > 70_000 || random.IntN(50) == 0 {
			number = random.IntN(i + 1)
		}
		key := fmt.Sprintf([]string{"key-%05d", `"key, %05d"`, "kéy-%05d"}[number%3], number*7919%100_000)
		m.sides = append(m.sides, number%2)
		m.keys = append(m.keys, key)
		m.rowsOf[key] = append(m.rowsOf[key], i)
		if key[0] != '"' && random.IntN(9) == 0 {
			key += " "
		}
		m.lines = append(m.lines, fmt.Sprintf("%s,%d,%d,%s", key, number%2, i, strings.Repeat("x", 30)))
		return m.lines[i]
	})
	return m
}

// firsts makes a line of each key's rows, in the order of their first.
func (m *manyKeys) firsts(header string, line func(rows []int) string) string {
	made := []string{header}
	for i, key := range m.keys {
		if rows := m.rowsOf[key]; rows[0] == i {
			made = append(made, line(rows))
		}
	}
	return strings.Join(made, "\n") + "\n"
}

// totals gives the line of a group, by key and side.
func (m *manyKeys) totals(rows []int) string {
	sum := 0
	for _, row := range rows {
		sum += row
	}
	cells, _, _ := strings.Cut(m.lines[rows[0]], fmt.Sprintf(",%d,x", rows[0]))
	return fmt.Sprintf("%s,%d,%d,%d,1", cells, len(rows), sum, len(rows))
}

func TestStepsOnManyKeys(t *testing.T) {
	m := newManyKeys()
	var sides [2][]string
	for i, line := range m.lines {
		sides[m.sides[i]] = append(sides[m.sides[i]], line)
	}
	bySide := slices.Concat(sides[0], sides[1])
	backwards := slices.Clone(m.lines)
	slices.Reverse(backwards)
	for choices, want := range map[string]string{
		"group-by:key,side total:count total:sum:n total:distinct:n total:distinct:key": m.firsts("key,side,count,sum_n,distinct_n,distinct_key", m.totals),
		"total:distinct:key total:count total:max:n total:distinct:side":                fmt.Sprintf("distinct_key,count,max_n,distinct_side\n%d,90000,89999,2\n", len(m.rowsOf)),
		"unique:key":  m.firsts(manyKeysHeader, func(rows []int) string { return m.lines[rows[0]] }),
		"sort:side":   manyKeysHeader + "\n" + strings.Join(bySide, "\n") + "\n",
		"sort:n:desc": manyKeysHeader + "\n" + strings.Join(backwards, "\n") + "\n",
	} {
		// One mapper sees enough to give up. Several reuse their workers' memory, and lose some workers.
		for _, splitSize := range []int64{1 << 30, 500_000} {
			r := newRig(t)
			r.isolate(64 << 10)
			if splitSize < 1<<30 {
				r.disturb(1)
			}
			job := r.chain("alone "+choices, m.text)
			job.Options.SplitSize = splitSize
			result := r.run(job)
			if r.export(result, spec.CSV) != want {
				t.Errorf("%s gives other rows in splits of %d", choices, splitSize)
			}
			result.Close()
			r.wantEmptyStore()
		}
	}
}

func TestACombinerGivesUpWhereItFindsFewRepeats(t *testing.T) {
	for groups, want := range map[int]int64{40_000: 40_000, 70_000: 80_000} {
		r := newRig(t)
		job := r.chain("alone group-by:k total:count", lines("k", 80_000, func(i int) string { return fmt.Sprint(i % groups) }))
		job.Options.SplitSize = 1 << 30
		if told := r.run(job).Report.Steps[0].Totals; told.Groups != int64(groups) || told.CombineOutputRecords != want {
			t.Errorf("%d groups are told as %+v, want %d records", groups, told, want)
		}
	}
}

func TestStepsThatReadFilesThemselvesCheckTheirRows(t *testing.T) {
	const text = "k,v\nb,1\nc\na,2,3\n"
	for choices, want := range map[string]string{
		"sort:k:desc":      "k,v\nc,\nb,1\n",
		"unique:k":         "k,v\nb,1\nc,\n",
		"unpivot-except:k": "k,name,value\nb,v,1\n",
	} {
		r := newRig(t)
		tasks := r.countTasks()
		r.refuses(r.chain("alone "+choices, text), fault.BadRow, "line 4")
		r.gives(r.chain("alone bad-rows:skip "+choices, text), spec.CSV, want, "too many cells was skipped")
		if tasks["read"] > 0 {
			t.Errorf("%s stored its input first", choices)
		}
	}
}

func TestRowsSetAsideAreCountedWhoeverReadsTheFile(t *testing.T) {
	for _, choices := range []string{"sort:k", "unique:k", "unique:k keys:number", "unpivot-except:k"} {
		r := newRig(t)
		result := r.run(r.chain("alone bad-rows:skip "+choices, "k,v\n1,1\n2,2\n3,3,3\n"))
		if got := result.Report.Steps[0].Table(spec.Left).SkippedRows; got != 1 {
			t.Errorf("%s counts %d rows as skipped", choices, got)
		}
	}
}
