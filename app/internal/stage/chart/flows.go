package chart

import (
	"fmt"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/joincore/human"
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

// fullThickness is that of all ribbons together.
const fullThickness = 130

// traffic is what moved from some tasks to others.
type traffic struct {
	sources, targets []end
	// volumes has the bytes for each target, source by source.
	volumes []int64
	// cargo labels a flow that is the only one.
	cargo string
}

func (t traffic) chart(heading, sentence string, full int64) Chart {
	return Chart{Heading: heading, Sentence: sentence, draw: func(width int) ([]picture.Shape, int) {
		if len(t.volumes) == 1 && t.volumes[0] > 0 {
			return t.arrow(width, full)
		}
		return t.ribbons(width, full)
	}}
}

func (t traffic) ribbons(width int, full int64) ([]picture.Shape, int) {
	const post, gap, widestRibbon = 6, 14, 28
	sources, targets, volumes := t.sources, t.targets, t.volumes
	var total, largest int64
	for _, volume := range volumes {
		total += volume
		largest = max(largest, volume)
	}
	thickness := fullThickness
	if full == 0 {
		// A ribbon that carries most of the bytes would be a block at full thickness.
		thickness = min(thickness, scale(total, largest, widestRibbon))
	}
	total = max(total, full)
	sent, got := make([]int, len(sources)), make([]int, len(targets))
	for i, volume := range volumes {
		sent[i/len(targets)] += scale(volume, total, thickness)
		got[i%len(targets)] += scale(volume, total, thickness)
	}
	height := max(min(3*thickness, fullThickness)+gap, sum(sent)+gap*len(sent), sum(got)+gap*len(got))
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
