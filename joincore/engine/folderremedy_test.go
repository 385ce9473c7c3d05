package engine_test

import "testing"

func folderRemedyCases(t *testing.T) []remedyCase {
	const plain = "k,v\n1,a\n2,b\n"
	return []remedyCase{
		{label: "Choose one of its files", choices: "on:k", left: plain, right: zipOf(t, "a.csv", plain, "b.csv", "k,w\n1,x\n"), value: "b.csv", reading: true},
		{label: "Read its files of one format", choices: "on:k", left: plain, right: zipOf(t, "a.csv", plain, "a.json", `[{"k":1,"v":"a"}]`), reading: true},
	}
}
