//go:build js

package tables

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
)

// A folder may have thousands of files. So many are listed, and the heads of so many are read unasked.
const (
	listedMembers = 500
	readMembers   = 24
)

// shownMember is the file whose head and reading are shown, or "" for those of the whole table.
func (v *View) shownMember(table *document.Table) string {
	member := v.member[table.Name]
	if member == "" || len(table.Files) < 2 || !slices.ContainsFunc(table.Files, func(file engine.File) bool { return table.MemberName(file) == member }) {
		return ""
	}
	return member
}

// members lists a table's files. Picking one shows its head, and has the choices below hold for it alone.
func (v *View) members(src source) ui.Node {
	table := src.table
	show := func(label, member string) ui.Node {
		return ui.Button("quiet small", label, func() { v.member[table.Name] = member }).Attr("aria-pressed", member == src.member)
	}
	items := []ui.Node{ui.El("li", "", show("All "+human.Count(len(table.Files), "file"), ""))}
	for i, file := range table.Files[:min(len(table.Files), listedMembers)] {
		member, facts := table.MemberName(file), ui.Text("")
		if !v.bench.Plan.Waiting() && i < readMembers || table.HasOwn(member) || member == src.member {
			facts = src.memberFacts(member)
		}
		items = append(items, ui.El("li", "", show(human.Clip(member, 80), member), facts,
			ui.Icon("close", "Remove "+member, func() { v.bench.Change(func(d *document.Document) { d.RemoveFile(src.place, file) }) })))
	}
	if more := len(table.Files) - listedMembers; more > 0 {
		items = append(items, ui.Say("li", "fine", "and "+human.Number(more)+" more"))
	}
	return ui.TestID(ui.El("ul", "members", items...).Attr("aria-label", "Files of the "+src.side.String()+" table"), src.side.String()+"-files")
}

func (src source) memberFacts(member string) ui.Node {
	switch p := src.bench.Questions.Look(src.bench.Document(), src.place, member).Preview; {
	case p == nil:
		return ui.Say("span", "fine", "Reading…")
	case p.Fault != nil:
		return ui.Say("span", "problem", kit.Capitalised(p.Fault.Problem)).Attr("title", p.Fault.Message())
	default:
		return ui.Say("span", "fine", readAs(p, src.table.Of(member)))
	}
}
