package similartest

import "strings"

var (
	placeKinds = list("Republic Kingdom State Province District County City Borough University Port")
	placeParts = list("Islands Coast Valley Highlands Territory Heights Bay Park Springs")
	directions = list("North South East West Northern Southern Eastern Western Central Upper Lower New")
)

// Places have full names, of which queries may leave out what a bracket, a comma or "of" sets off.
// Their neighbours have the same name with other words, and are other places.
func Places(s Shape) Task {
	return s.task(func(d dice, earlier []string) ([]string, string) {
		name := d.coin()
		if d.chance(0.3) {
			name = d.pick(brands) + " " + name
		}
		if earlier != nil && d.chance(0.35) {
			name = d.neighbour(shortPlaceName(earlier[0]))
		}
		switch d.IntN(10) {
		case 0:
			return []string{d.pick(placeKinds) + " of " + name}, name
		case 1, 2:
			return []string{name + " of " + d.coin()}, name
		case 3:
			return []string{name + " (" + d.pick(placeKinds) + ")"}, name
		case 4:
			return []string{name + ", " + d.coin()}, name
		}
		return []string{name}, name
	}, func(d dice, key []string) []string {
		name := shortPlaceName(key[0])
		if d.chance(0.25) {
			name += d.pick([]string{", The", ", " + d.pick(placeKinds), " (" + d.coin() + ")"})
		}
		return []string{d.restyle(d.retypeCell(name))}
	})
}

func (d dice) neighbour(name string) string {
	switch d.IntN(4) {
	case 0:
		return name + " " + d.pick(directions) + " and " + d.pick(directions)
	case 1:
		return name + " " + d.coin() + " " + d.pick(placeParts)
	}
	return d.pick(directions) + " " + name
}

func shortPlaceName(name string) string {
	for _, kind := range placeKinds {
		name = strings.TrimPrefix(name, kind+" of ")
	}
	for _, mark := range []string{" of ", " (", ", "} {
		name, _, _ = strings.Cut(name, mark)
	}
	return name
}
