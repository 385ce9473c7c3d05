package spec

import (
	"reflect"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
)

func TestFileRemediesChangeOneEntry(t *testing.T) {
	before := Options{Left: Reading{Separator: ";"}, LeftFiles: []FileReading{{"jan.csv", Reading{Separator: "|"}}}}
	o := before
	for _, change := range [][3]string{{"feb.csv", "encoding", "gbk"}, {"feb.csv", "no-quotes", "true"}, {"jan.csv", "skip", "0"}, {"", "sep", ","}} {
		remedy := fault.Set("", change[1], change[2]).For(fault.LeftTable)
		remedy.File = change[0]
		if err := o.Apply(remedy); err != nil {
			t.Fatal(err)
		}
	}
	want := Options{Left: Reading{Separator: ","}, LeftFiles: []FileReading{
		{"jan.csv", Reading{Separator: "|", Skip: new(0)}}, {"feb.csv", Reading{Separator: ",", Encoding: "gbk", NoQuotes: true}}}}
	if !reflect.DeepEqual(o, want) || before.LeftFiles[0].Reading.Skip != nil {
		t.Errorf("got %q from %q", o.Args(), before.Args())
	}
}

func TestWrongFileReadingsAreRefused(t *testing.T) {
	for _, text := range []string{"feb.csv", "feb.csv:gbk", "feb.csv:encoding", "feb.csv:skip=x", "feb.csv:no-header=x", "feb.csv:how=left"} {
		if err := fileOptions[Left].Set(&Options{}, text); err == nil || fault.From(err).Kind != fault.Usage {
			t.Errorf("%q gives %v", text, err)
		}
	}
	for words, o := range map[string]Options{
		"does not name":   {LeftFiles: []FileReading{{}}},
		"two readings":    {RightFiles: []FileReading{{File: "a"}, {File: "a"}}},
		"cannot separate": {LeftFiles: []FileReading{{"a", Reading{Separator: "ab"}}}},
		"result so far":   {Then: []Options{{LeftFiles: []FileReading{{File: "a"}}}}},
	} {
		if _, err := o.Resolved(); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}
