//go:build !wasm

package workload

// Compare has two versions of a list, in different orders. Of a hundred rows, one is removed, one is added and five change.
func Compare(rows int) Matching {
	const header, none = "key,name,account,region,balance", ",,,,"
	kept := rows - rows/100
	// The old version has the entries below rows. The new one has as many, without those from kept up to rows.
	newEntry := func(n int) int {
		n = shuffled(n, rows)
		if n >= kept {
			return n + rows - kept
		}
		return n
	}
	changes := func(entry int) (name, balance bool) {
		chance := below(100, 1, entry)
		return chance < 2, chance >= 1 && chance < 5
	}
	appendCells := func(row []byte, entry int, isNew bool) []byte {
		r, cents := random(0, entry), below(10_000_000, 2, entry)
		name, balance := changes(entry)
		text := r
		if isNew && name {
			text = r ^ 1<<8 // Its first word is another.
		}
		if isNew && balance {
			cents += 1 + below(10_000, 3, entry)
		}
		return appendCents(append(append(appendNumber(plain.appendText(row, text), r>>24%100_000_000), ','), words[r>>52%12]...), cents)
	}
	appendChange := func(row []byte, entry int) []byte {
		switch name, balance := changes(entry); {
		case entry >= kept:
			return append(appendCells(plain.appendKey(append(row, "removed,,"...), entry), entry, false), none+"\n"...)
		case name && balance:
			row = append(row, "changed,name; balance,"...)
		case name:
			row = append(row, "changed,name,"...)
		case balance:
			row = append(row, "changed,balance,"...)
		default:
			return row
		}
		return append(appendCells(appendCells(plain.appendKey(row, entry), entry, false), entry, true), '\n')
	}
	return Matching{Name: "compare", Flags: []string{"--on", "key", "--how", "compare"},
		left: sheet{header, rows, func(row []byte, n int) []byte { return appendCells(plain.appendKey(row, n), n, false) }},
		right: sheet{header, rows, func(row []byte, n int) []byte {
			return appendCells(plain.appendKey(row, newEntry(n)), newEntry(n), true)
		}},
		result: sheet{"change,changed_columns," + header + ",name_right,account_right,region_right,balance_right", 2 * rows, func(row []byte, n int) []byte {
			if n < rows {
				return appendChange(row, n)
			}
			if entry := newEntry(n - rows); entry >= rows {
				return append(appendCells(append(plain.appendKey(append(row, "added,,"...), entry), none...), entry, true), '\n')
			}
			return row
		}}}
}
