//go:build !wasm

package topic

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"mrjoin/web/manual"
)

func TestTheManualHasEveryTopic(t *testing.T) {
	built, err := manual.Build(os.DirFS("../../../docs"))
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile("topic.go")
	if err != nil {
		t.Fatal(err)
	}
	topics := regexp.MustCompile(`Topic = "(.*)"`).FindAllStringSubmatch(string(source), -1)
	if len(topics) == 0 {
		t.Fatal("no topic was found")
	}
	for _, topic := range topics {
		if !strings.Contains(string(built), ` id="`+Topic(topic[1]).ID()+`"`) {
			t.Errorf("the manual has no %s", topic[1])
		}
	}
}
