package review

import (
	"strings"
	"testing"
)

func TestDifferingLettersAreMarked(t *testing.T) {
	for _, c := range [][3]string{
		{"Borealis Shipping", "borealis shiping", "Borealis Ship[p]ing"},
		{"Martínez, José", "Jose Martinez", "Mart[í]nez, Jos[é]"},
		{"Katherine Whitfield", "K. Whitfield", "K[atherine] Whitfield"},
		{"Acme Trading Group", "ACME TRADING", "Acme Trading [Group]"},
		{"Delta North", "Delta West", "Delta [North]"},
		{"北京华星科技有限公司", "北京华星科技公司", "北京华星科技[有限]公司"},
		{"New New York", "New York", "New [New] York"},
		{"Kings NHS", "Kings Hospitals", "Kings [NHS]"},
		{"", "x", ""},
	} {
		var got strings.Builder
		for _, stretch := range Difference(c[0], c[1]) {
			if stretch.Differs {
				stretch.Text = "[" + stretch.Text + "]"
			}
			got.WriteString(stretch.Text)
		}
		if got.String() != c[2] {
			t.Errorf("against %q, got %q, want %q", c[1], got.String(), c[2])
		}
	}
}
