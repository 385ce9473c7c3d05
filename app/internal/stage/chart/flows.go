package chart

import (
	"fmt"
	"slices"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// More ends than these would turn the ribbons into a blur, so neighbours are added together.
const maxSources, maxTargets = 5, 10

// end is where ribbons start or stop: count tasks from number first.
type end struct {
	name         string
	first, count int
	paint        picture.Paint
}

func (e end) label() string {
	switch e.count {
	case 0:
		return e.name
	case 1:
		return fmt.Sprint(e.name, " ", e.first)
	}
	return fmt.Sprintf("%s %d–%d", e.name, e.first, e.first+e.count-1)
}

// gather adds the nth of a kind's lanes to the last end, or starts a new one.
func gather(ends []end, lane end, n, lanes, limit int) []end {
	if n%((lanes+limit-1)/limit) == 0 {
		return append(ends, lane)
	}
	ends[len(ends)-1].count += lane.count
	return ends
}

var sidePaints = [2]picture.Paint{picture.LeftTable, picture.RightTable}

// Flows charts the bytes that moved between tasks. Charts that are given the
// same full volume, no less than their own, share a scale.
func Flows(r *report.Report, t *report.Trace, full int64) Chart {
	if r.Plan.Strategy == spec.MapSide {
		return broadcast(r, full)
	}
	var sources, targets []end
	var sourceOf, targetOf []int
	for _, side := range spec.Sides {
		lanes := slices.DeleteFunc(slices.Clone(t.Splits), func(s report.Split) bool { return s.Side != side })
		for n, split := range lanes {
			sources = gather(sources, end{"map " + side.String(), split.First, split.Count, sidePaints[side]}, n, len(lanes), maxSources)
			sourceOf = append(sourceOf, len(sources)-1)
		}
	}
	for n, reducer := range t.Reducers {
		targets = gather(targets, end{"reducer", reducer.First, reducer.Count, picture.Accent}, n, len(t.Reducers), maxTargets)
		targetOf = append(targetOf, len(targets)-1)
	}
	volumes := make([]int64, len(sources)*len(targets))
	for _, flow := range t.Flows {
		volumes[sourceOf[flow.From]*len(targets)+targetOf[flow.To]] += flow.Bytes
	}
	return ribbons("The shuffle", fmt.Sprintf("%s went from mappers to reducers. A wider ribbon carried more.",
		human.Size(r.Counters.ReduceShuffleBytes)), sources, targets, volumes, full)
}

func broadcast(r *report.Report, full int64) Chart {
	copies := int(r.Counters.BroadcastBytes / max(r.Counters.HeldBytes, 1))
	var targets []end
	for n := range copies {
		targets = gather(targets, end{"mapper", n, 1, picture.Accent}, n, copies, maxTargets)
	}
	var volumes []int64
	for _, target := range targets {
		volumes = append(volumes, int64(target.count)*r.Counters.HeldBytes)
	}
	return ribbons("A broadcast, and no shuffle", fmt.Sprintf("The right table (%s) went whole to %s. Left rows did not move.",
		human.Size(r.Counters.HeldBytes), human.Count(copies, "mapper")), []end{{name: "right table", paint: picture.RightTable}}, targets, volumes, full)
}

// ribbons takes the volumes source by source.
func ribbons(heading, sentence string, sources, targets []end, volumes []int64, full int64) Chart {
	return Chart{Heading: heading, Sentence: sentence, draw: func(width int) ([]picture.Shape, int) {
		const post, gap, thickness = 6, 14, 130
		var total int64
		for _, volume := range volumes {
			total += volume
		}
		total = max(total, full)
		sent, got := make([]int, len(sources)), make([]int, len(targets))
		for i, volume := range volumes {
			sent[i/len(targets)] += scale(volume, total, thickness)
			got[i%len(targets)] += scale(volume, total, thickness)
		}
		height := max(thickness+gap, sum(sent)+gap*len(sent), sum(got)+gap*len(got))
		from, to := spread(sent, height), spread(got, height)
		left, right := widest(sources)+8+post, width-widest(targets)-8-post

		var shapes []picture.Shape
		for i, source := range sources {
			shapes = append(shapes, picture.Rect(picture.Box{X: left - post, Y: from[i], W: post, H: max(sent[i], 1)}, 1, source.paint),
				picture.Note.Write(left-post-6, from[i]+sent[i]/2+4, picture.Ink, source.label()).Ending())
		}
		for i, target := range targets {
			shapes = append(shapes, picture.Rect(picture.Box{X: right, Y: to[i], W: post, H: max(got[i], 1)}, 1, target.paint),
				picture.Note.Write(right+post+6, to[i]+got[i]/2+4, picture.Ink, target.label()))
		}
		for i, volume := range volumes {
			source, target, thick := i/len(targets), i%len(targets), scale(volume, total, thickness)
			if thick == 0 {
				continue
			}
			ribbon := picture.Path(sources[source].paint, "M%[1]d %[4]dC%[2]d %[4]d %[2]d %[5]d %[3]d %[5]dV%[7]dC%[2]d %[7]d %[2]d %[6]d %[1]d %[6]dz",
				left, (left+right)/2, right, from[source], to[target], from[source]+thick, to[target]+thick).With("fill-opacity", 0.35)
			ribbon.Children = []picture.Shape{picture.Tip(sources[source].label() + " to " + targets[target].label() + ": " + human.Size(volume))}
			shapes = append(shapes, ribbon)
			from[source] += thick
			to[target] += thick
		}
		return shapes, height
	}}
}

// spread returns the tops of things of given heights, with equal room around each.
func spread(heights []int, room int) []int {
	gap := (room - sum(heights)) / max(len(heights), 1)
	tops, y := make([]int, len(heights)), gap/2
	for i, height := range heights {
		tops[i], y = y, y+height+gap
	}
	return tops
}

func sum(values []int) (total int) {
	for _, value := range values {
		total += value
	}
	return total
}

func widest(ends []end) (width int) {
	for _, e := range ends {
		width = max(width, picture.Note.Width(e.label()))
	}
	return width
}
