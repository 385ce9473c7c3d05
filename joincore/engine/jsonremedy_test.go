package engine_test

func jsonRemedyCases() []remedyCase {
	const plain = "k,v\n1,a\n2,b\n"
	return []remedyCase{
		{label: "Choose the array", choices: "on:k", left: plain, right: `{"a":[{"k":1}],"b":[{"k":2}]}`, value: "b", reading: true},
		{label: "Take every file’s rows from ", choices: "on:k", left: plain,
			folder: []string{"a.json", `{"a":[{"k":1}]}`, "b.json", `{"a":[{"k":1}],"b":[{"k":2}]}`}},
		{label: "Read each object as a row", choices: "on:page", left: "page\n1\n", right: `[{"page":1,"data":[{"k":1}]},{"page":2}]`, reading: true},
	}
}
