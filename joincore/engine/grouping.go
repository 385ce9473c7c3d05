package engine

import (
	"context"
	"io"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step/duplicates"
	"mrjoin/joincore/internal/step/join/alike/pairsfile"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Grouping is the duplicates that one step has found. It shows what other verdicts or another confidence
// would make of them without searching again. It is not safe for concurrent use.
type Grouping struct {
	// Columns are those that were judged, each paired with itself.
	Columns []spec.KeyPair
	// Groups are in the order of their first rows. A lone row is among them only if it has a link or a verdict.
	Groups []report.Group

	review *duplicates.Review
}

// Grouping reads the groups of a step, counted from 0, as the job has made them.
func (r *Result) Grouping(ctx context.Context, step int) (*Grouping, error) {
	for node := range r.run.Root.All() {
		planned, ok := node.Planned.(*duplicates.Step)
		if !ok || node.Step.Stage != step {
			continue
		}
		review, err := planned.Review(r.briefRunner(ctx), r.run.Outcome(step).Linked)
		if err != nil {
			return nil, forCaller(ctx, err)
		}
		g := &Grouping{Columns: planned.Judged, review: review}
		return g, g.Judge(node.Step.Pairs, node.Step.Confidence)
	}
	return nil, fault.New(fault.Usage, "this step does not look for duplicates").Try("Name the columns to find them by.").InStep(step)
}

// Judge makes the Groups anew, as a job with these choices would. A verdict on a row that is in none takes effect only in such a job.
func (g *Grouping) Judge(pairs []spec.Pairs, confidence spec.Confidence) error {
	groups, err := g.review.Groups(pairs, confidence.Least(DefaultConfidence))
	if err == nil {
		g.Groups = groups
	}
	return err
}

// Split returns the verdicts that take one member out of its group.
func (g *Grouping) Split(group *report.Group, member int) spec.Pairs {
	pairs := spec.Pairs{Columns: g.Columns, InOneTable: true}
	for i, other := range group.Members {
		if i != member {
			pairs.Verdicts = append(pairs.Verdicts, spec.Verdict{Left: group.Members[member].Cells, Right: other.Cells})
		}
	}
	return pairs
}

// Merge returns the verdicts that make one group of some, and take back each no between them. Given one, they confirm it.
func (g *Grouping) Merge(groups ...*report.Group) spec.Pairs {
	pairs := spec.Pairs{Columns: g.Columns, InOneTable: true}
	isMerged := map[int64]bool{}
	for _, group := range groups {
		isMerged[group.Number] = true
	}
	for _, group := range groups {
		for _, member := range group.Members {
			if first := groups[0].Members[0]; member.Row != first.Row {
				pairs.Verdicts = append(pairs.Verdicts, spec.Verdict{Left: member.Cells, Right: first.Cells, Yes: true})
			}
			for _, link := range member.Links {
				if link.IsRefused && isMerged[link.Group] && link.Row < member.Row {
					pairs.Verdicts = append(pairs.Verdicts, spec.Verdict{Left: member.Cells, Right: link.Cells, Yes: true})
				}
			}
		}
	}
	return pairs
}

// writeCandidates has a line for each link.
func (g *Grouping) writeCandidates(w io.Writer, confidence spec.Confidence) error {
	return pairsfile.WriteLinks(w, g.Columns, g.Groups, confidence.Least(DefaultConfidence))
}
