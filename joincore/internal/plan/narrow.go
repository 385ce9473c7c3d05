package plan

import (
	"slices"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/step/totals"
)

// narrow has a join make only the columns that the steps after it need.
func (u *Unit) narrow() {
	if u.Join == nil {
		return
	}
	needed := u.needed()
	if isEvery(needed, u.Made().Count) {
		return
	}
	moved := slices.Repeat([]int{-1}, u.Made().Count)
	for place, column := range needed {
		moved[column] = place
	}
	for added := range u.width() - u.Made().Count {
		moved = append(moved, len(needed)+added)
	}
	u.Join = u.Join.Narrowed(needed)
	for i := range u.Filters {
		u.Filters[i].Tests = u.Filters[i].Tests.Moved(moved)
	}
	for i := range u.Later {
		u.Later[i].Later = u.Later[i].Moved(moved)
	}
	u.Places = few.Pick(moved, u.Places)
}

func (u *Unit) needed() []int {
	if u.Filters == nil && u.Later == nil && u.Totals == nil {
		return u.Places
	}
	needed := u.Filters.Tests().Reads()
	for _, step := range u.Later {
		needed = append(needed, step.Reads()...)
	}
	if u.Totals == nil {
		needed = append(needed, u.Places...)
	} else {
		needed = append(needed, u.Totals.Planned.(*totals.Step).Plan.Moved(u.Places).Reads()...)
	}
	needed = slices.DeleteFunc(needed, func(column int) bool { return column >= u.Made().Count })
	if len(needed) == 0 && u.Later != nil {
		return []int{0} // Added cells follow a comma.
	}
	slices.Sort(needed)
	return slices.Compact(needed)
}
