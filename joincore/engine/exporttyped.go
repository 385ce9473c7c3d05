package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/sink/typing"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
)

// exportTyped writes the result in a format whose columns have names and whose cells have types.
func (r *RowSet) exportTyped(runner *task.Runner, chosen *format.Format, sheet codec.Sheet) ([]Output, error) {
	var output Output
	sheet.Header, output.Warnings = distinctNames(Names(r.Kept(sheet.Keep)))
	for _, column := range sheet.Keep {
		t := typing.Of(r.rows.Columns, column, r.lineage.fills)
		t.Literals = t.Literals && chosen.Objects != nil // In Parquet, the column alone has a type.
		sheet.Types = append(sheet.Types, codec.Typing{Type: t})
	}
	if r.lineage.run != nil {
		runner.Budget = r.lineage.run.Budget()
	}
	again := runner.Within("tagged")
	defer again.Remove(task.Everything)
	parts, warnings, err := r.settleDoubts(again, &sheet)
	if err != nil {
		return nil, err
	}
	var ofFormat []string
	if chosen.Objects != nil {
		output.Blobs, err = sink.Objects(runner, sheet, chosen.Objects)
	} else {
		output.Blobs, ofFormat, err = sink.InPieces(runner, chosen, sheet, parts)
	}
	output.Warnings = slices.Concat(output.Warnings, warnings, ofFormat)
	return []Output{output}, err
}

// settleDoubts swaps a sheet's rows for ones with tags, if some of its texts could stand for two values. It returns the parts that it then has.
func (r *RowSet) settleDoubts(runner *task.Runner, sheet *codec.Sheet) (parts []table.Part, warnings []string, err error) {
	typing.RuleOutEmpties(runner, sheet, r.rows.Columns, r.rows.Parts)
	doubts, err := typing.Doubts(runner, *sheet, r.rows.Parts)
	if err != nil {
		return nil, nil, err
	}
	var wanted []*table.Table
	for i, doubt := range doubts {
		for _, origin := range r.rows.Origins[sheet.Keep[i]] {
			if (doubt.Blanks || doubt.Lookalikes) && !origin.IsTurned && !slices.Contains(wanted, origin.Table) {
				wanted = append(wanted, origin.Table)
			}
		}
	}
	parts, at, err := r.addTags(runner, sheet, wanted)
	if err != nil && runner.Ctx.Err() != nil {
		return nil, nil, err
	}
	// The rows are right all the same, so they are not withheld.
	if err != nil {
		warnings = append(warnings, fmt.Sprintf("The tables could not be read again (%s), so some empty strings may have been written as null.", fault.From(err).Problem))
	}
	var guessed []string
	for i, doubt := range doubts {
		if doubt.Blanks || doubt.Lookalikes {
			sheet.Types[i].Tags = typing.Tags(r.rows.Origins[sheet.Keep[i]], at)
		}
		if doubt.Lookalikes && sheet.Types[i].Tags == nil {
			guessed = append(guessed, sheet.Header[i])
		}
	}
	if guessed != nil {
		warnings = append(warnings, "These columns mix strings with other values, and a string that is spelled like a number, true, false or an array was written as that: "+human.List(guessed)+".")
	}
	return parts, warnings, nil
}

// addTags returns the sheet's parts, and the place of each table's tag among those that a row then has.
func (r *RowSet) addTags(runner *task.Runner, sheet *codec.Sheet, wanted []*table.Table) ([]table.Part, map[*table.Table]int, error) {
	at := map[*table.Table]int{}
	if wanted == nil || r.lineage.tag == nil {
		return r.rows.Parts, at, nil
	}
	r.engine.running.Lock()
	defer r.engine.running.Unlock()
	runner.Budget = r.lineage.run.Budget()
	parts, tagged, err := r.lineage.tag(runner, wanted)
	if err != nil || tagged == nil {
		return r.rows.Parts, at, err
	}
	sheet.Blobs = table.BlobsOf(parts...)
	sheet.Columns = len(r.Columns) + len(tagged)
	sheet.TagColumns = len(tagged)
	for place, t := range tagged {
		at[t] = place
	}
	return parts, at, nil
}

// distinctNames gives a name to each column that has none, and a number to each whose name is taken.
func distinctNames(names []string) (distinct, warnings []string) {
	taken, used := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		taken[name] = true
	}
	// tried has the last number that each name has used up, so that none is tried twice.
	tried := map[string]int{}
	var renamed []string
	for i, name := range names {
		if isBlank := strings.TrimSpace(name) == ""; isBlank || used[name] {
			if isBlank {
				name = "column_" + strconv.Itoa(i+1)
			}
			for stem := name; taken[name]; name = stem + "_" + strconv.Itoa(tried[stem]) {
				tried[stem] = max(tried[stem], 1) + 1
			}
			renamed = append(renamed, name)
		}
		distinct, taken[name], used[name] = append(distinct, name), true, true
	}
	if renamed != nil {
		warnings = []string{"This format needs a different name for each column, so those that had none or shared one are now " + human.List(renamed) + "."}
	}
	return distinct, warnings
}
