package engine

import (
	"context"

	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// NoPartner returns the verdict that settles a key which has no candidate to reject: a no with a blank right key.
func (v *Review) NoPartner(p *report.Proposal) spec.Verdict {
	return spec.Verdict{Left: p.Cells, Right: make([]string, len(v.Columns))}
}

// HasNoPartner reports whether one of the Proposals has that verdict.
func (v *Review) HasNoPartner(proposal int) bool {
	asked := report.Proposal{Cells: v.Proposals[proposal].Cells}
	asked.Partners = []report.Partner{{Cells: v.NoPartner(&asked).Right}}
	v.book.Mark(&asked, v.forms[proposal])
	return asked.Partners[0].IsRefused
}

// Lacks reports for each of some right keys whether no row has it. right is the whole table, as Result.Pick gives it.
// Unlike the other methods, it may run beside them.
func (v *Review) Lacks(ctx context.Context, right *RowSet, sought [][]string) ([]bool, error) {
	book := v.join.Alike().NewBook()
	formOf := func(cells []string) string {
		forms := book.Forms(spec.Right, cells)
		for part := v.SimilarFrom; part < len(forms); part++ {
			forms[part] = alike.Folded(forms[part])
		}
		return keys.JoinParts(forms)
	}
	unseen := map[string]bool{}
	for _, key := range sought {
		unseen[formOf(key)] = true
	}
	for first := int64(0); len(unseen) > 0 && first < right.Count; first += proposalsAtOnce {
		rows, err := right.Rows(ctx, first, proposalsAtOnce)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			delete(unseen, formOf(v.KeyOf(spec.Right, row)))
		}
	}
	lacks := make([]bool, len(sought))
	for i, key := range sought {
		lacks[i] = unseen[formOf(key)]
	}
	return lacks, nil
}
