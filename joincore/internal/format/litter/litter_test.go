package litter

import "testing"

func TestIs(t *testing.T) {
	for want, names := range map[bool][]string{
		true: {"_SUCCESS", ".DS_Store", ".~lock.a.csv#", "~$Jan.xlsx", "~WRL0001.TMP", "a.csv~", "a.csv.tmp", "a.BAK",
			"DESKTOP.INI", "Thumbs.db", "Icon\r", "$RECYCLE.BIN", "a.csv:Zone.Identifier"},
		false: {"part-00000", "desktop.csv", "thumbs.db.csv", "~draft.csv", "$ales.csv", "#1.csv", "icon", "a_b.tmp"},
	} {
		for _, name := range names {
			if Is(name) != want {
				t.Errorf("Is(%q) is not %t", name, want)
			}
		}
	}
}
