package spark

import (
	"regexp"
	"testing"
)

// Any two sections may meet in one job, where the later definition would replace the earlier.
func TestSectionsShareNoName(t *testing.T) {
	definition := regexp.MustCompile(`(?m)^(?:def |class )?(\w+)(?:\(|:| =)`)
	homes := map[string]string{}
	for _, section := range sections {
		name := section[0]
		script, err := scripts.ReadFile("script/" + name + ".py")
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range definition.FindAllStringSubmatch(string(script), -1) {
			defined := found[1]
			if home, ok := homes[defined]; ok && home != name {
				t.Errorf("%s.py and %s.py both define %s", home, name, defined)
			}
			homes[defined] = name
		}
	}
}
