package engine_test

import (
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// The tables of these tests have texts that stand for two values: 1 and "1", null and "".
const (
	mixedLeft  = `{"k":"a","v":1}` + "\n" + `{"k":"b","v":"1"}` + "\n" + `{"k":"c","v":""}` + "\n" + `{"k":"d","v":null}` + "\n"
	mixedRight = `{"k":"b","w":"true"}` + "\n" + `{"k":"a","w":true}` + "\n" + `{"k":"c","w":""}` + "\n" + `{"k":"z","w":"[]"}` + "\n"
	textRight  = "k,w\na,5\nb,\nc,true\n"
)

// asLines puts each of some words on a line, and turns single quotes into double ones.
func asLines(objects string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(objects), "\n"), "'", `"`) + "\n"
}

func TestCellsKeepTheirTypesInJSON(t *testing.T) {
	for _, c := range []struct{ choices, right, third, want string }{
		{"on:k", mixedRight, "", `{'k':'a','v':1,'w':true} {'k':'b','v':'1','w':'true'} {'k':'c','v':'','w':''} {'k':'d','v':null,'w':null}`},
		{"on:k", textRight, "", `{'k':'a','v':1,'w':'5'} {'k':'b','v':'1','w':''} {'k':'c','v':'','w':'true'} {'k':'d','v':null,'w':null}`},
		{"on:k how:right where:k!=c", mixedRight, "", `{'k':'a','v':1,'w':true} {'k':'b','v':'1','w':'true'} {'k':'z','v':null,'w':'[]'}`},
		{"on:k how:inner sort:k:desc keep:x keep:v rename:w=x", mixedRight, "", `{'x':'','v':''} {'x':'true','v':'1'} {'x':true,'v':1}`},
		{"on:k null:0 where:k=d", mixedRight, "", `{'k':'d','v':null,'w':0}`},
		{"on:k how:inner then on:k", mixedRight, strings.ReplaceAll(mixedLeft, `"v"`, `"u"`), `{'k':'a','v':1,'w':true,'u':1} {'k':'b','v':'1','w':'true','u':'1'} {'k':'c','v':'','w':'','u':''}`},
		{"on:k where:k=a group-by:v total:count", textRight, "", `{'v':1,'count':'1'}`},
	} {
		for _, strategy := range []string{"auto", "reduce"} {
			t.Run(c.choices+" "+strategy, func(t *testing.T) {
				r, texts := newRig(t), []string{mixedLeft, c.right}
				if c.third != "" {
					texts = append(texts, c.third)
				}
				r.gives(r.chain("strategy:"+strategy+" "+c.choices, texts...), spec.JSONL, asLines(c.want), "")
			})
		}
	}
}

func TestUnmatchedRowsKeepTheirTypes(t *testing.T) {
	r := newRig(t)
	result := r.run(r.chain("on:k", mixedLeft, "k\nd\n"))
	unmatched := must(result.Pick(t.Context(), 0, spec.Left, engine.Unmatched))(t)
	if got, want := r.export(unmatched, spec.JSONL), asLines(`{'k':'a','v':1} {'k':'b','v':'1'} {'k':'c','v':''}`); got != want {
		t.Errorf("got %s", got)
	}
}

func TestATypeThatTotalsLoseIsTold(t *testing.T) {
	r := newRig(t)
	r.gives(r.chain("on:k where:v=1 group-by:v total:count", mixedLeft, textRight), spec.JSONL, asLines(`{'v':1,'count':'2'}`), `mix strings with other values`)
}

func TestJSONHasANameForEachColumn(t *testing.T) {
	r := newRig(t)
	r.gives(r.chain("on:k", "k,a,a,,a_2\nx,1,2,3,4\n", "k\n"), spec.JSON, "[\n"+asLines(`{'k':'x','a':'1','a_3':'2','column_4':'3','a_2':'4'}`)+"]\n", `now "a_3", "column_4"`)
	r.gives(r.chain("on:k how:inner", "k\nx\n", "k\n"), spec.JSON, "[]\n", "")
	r.gives(r.chain("on:k", "k,\"\"\"<\t\"\nx,\"\\\x01\n\"\n", "k\n"), spec.JSONL, `{"k":"x","\"<\t":"\\\u0001\n"}`+"\n", "")
}
