package cli

import (
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

const (
	prices  = "item,price\ntea,4\nmug,9\n"
	chained = "id,item,name,price\n1,tea,Ann,4\n2,jam,,\n"
)

func inChainFolder(t *testing.T) {
	inFolder(t, map[string]string{"l.csv": orders, "r.csv": people, "p.csv": prices, "then": prices})
}

func (o outcome) wantResult(t *testing.T, result string) {
	t.Helper()
	if o.status != 0 || o.stdout != result {
		t.Errorf("exit %d with %q: %s\nwant %q", o.status, o.stdout, o.stderr, result)
	}
}

func TestAFlagBelongsToTheJoinThatItFollows(t *testing.T) {
	for line, want := range map[string]string{
		"--how semi l r then p":                          "--how semi then TABLE3",
		"l --how semi r then p":                          "--how semi then TABLE3",
		"l r --how semi then p --how anti":               "--how semi then TABLE3 --how anti",
		"l r then --how anti p":                          "then TABLE3 --how anti",
		"l r then p then q --match-blank":                "then TABLE3 then TABLE4 --match-blank",
		"l r --match-blank then p":                       "--match-blank then TABLE3",
		"l r --on a then p --on b --on c":                "--on a then TABLE3 --on b --on c",
		"l r then p --sep ;":                             "then TABLE3 --right-sep ;",
		"l r then p --right-sep | --sep ;":               "then TABLE3 --right-sep |",
		"l r --null then then p":                         "--null then then TABLE3",
		"l r --null then":                                "--null then",
		"then then then then --how anti":                 "then TABLE3 --how anti",
		"l r --reducers 2 then p --reducers 3":           "--reducers 3 then TABLE3",
		"l r then p --format tsv then q --memory 64MB":   "--format tsv --memory 64MB then TABLE3 then TABLE4",
		"l r then p --strategy reduce --skew keep":       "--strategy reduce --skew keep then TABLE3",
		"l r then p --mappers 2 --split-size 1KB --on a": "--mappers 2 --split-size 1KB then TABLE3 --on a",
	} {
		options := parseOptions(t, strings.Fields(line)...)
		if got := strings.Join(options.Args(), " "); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestChainsOnTheCommandLine(t *testing.T) {
	inChainFolder(t)
	for line, want := range map[string]string{
		"l.csv r.csv --on id then p.csv --on item":              chained,
		"l.csv r.csv then p.csv --on item":                      chained,
		"l.csv r.csv --on id then then --on item":               chained,
		"l.csv then --on item":                                  "id,item,price\n1,tea,4\n2,jam,\n",
		"l.csv r.csv --on id --null then then p.csv --on item":  "id,item,name,price\n1,tea,Ann,4\n2,jam,then,\n",
		"l.csv r.csv --on id --format tsv then p.csv --on item": strings.ReplaceAll(chained, ",", "\t"),
		"l.csv r.csv --on id then - --on item":                  chained,
		"l.csv - --on item then - --on item":                    "id,item,price,price_right\n1,tea,4,4\n2,jam,,\n",
		"- l.csv --on item --how semi then - --on item":         "item,price,price_right\ntea,4,4\n",
	} {
		t.Run(line, func(t *testing.T) { joinLine(t, Host{Stdin: strings.NewReader(prices)}, line).wantResult(t, want) })
	}
}

func TestRefusedChains(t *testing.T) {
	inChainFolder(t)
	joinLine(t, Host{}, "l.csv r.csv --on id then p.csv --on item --save-recipe two.json").wantResult(t, chained)
	for line, words := range map[string]string{
		"l.csv r.csv p.csv":                         `"p.csv" is a table too many`,
		"l.csv r.csv then p.csv l.csv":              `"l.csv" is a table too many`,
		"l.csv r.csv then":                          "no table follows",
		"l.csv r.csv then --on item":                "this step has no table to join",
		"l.csv r.csv --recipe two.json":             "takes 3 tables, not 2",
		"l.csv r.csv p.csv l.csv --recipe two.json": "a table too many",
		"l.csv r.csv then p.csv --left-sep ;":       "step 2: the left table",
		"l.csv r.csv then p.csv --where price":      "is not a test",
		"- - then p.csv":                            "standard input",
	} {
		t.Run(line, func(t *testing.T) { joinLine(t, Host{}, line).want(t, exitUsage, words) })
	}
}

func TestASavedChainRunsAgain(t *testing.T) {
	inChainFolder(t)
	const want = "name,sum_price\nAnn,4\n,\n"
	joinLine(t, Host{}, "l.csv r.csv --save-recipe r.json then p.csv --on item --group-by name --total sum:price --sort name").wantResult(t, want)
	for line, want := range map[string]string{
		"l.csv r.csv p.csv --recipe r.json":                                    want,
		"--recipe r.json l.csv r.csv then p.csv":                               want,
		"l.csv r.csv --how anti p.csv --recipe r.json --group-by id --sort id": "id,sum_price\n2,\n",
		"l.csv r.csv p.csv --recipe r.json --total count":                      "name,count\nAnn,1\n,1\n",
		"l.csv r.csv p.csv --recipe r.json then r.csv --on name":               "name,sum_price,id\nAnn,4,1\n,,\n",
	} {
		t.Run(line, func(t *testing.T) { joinLine(t, Host{}, line).wantResult(t, want) })
	}
	saved, err := spec.ParseRecipe([]byte(contentOf(t, "r.json")))
	if err != nil || len(saved.On) != 1 {
		t.Errorf("the key that was guessed is not saved: %q, %v", saved.Args(), err)
	}
}

func TestEachStepHasItsOwnSideFiles(t *testing.T) {
	files := map[string]string{"l.csv": orders, "r.csv": people, "p.csv": prices + "pot,1,2\n"}
	inFolder(t, files)
	joinLine(t, Host{}, "l.csv r.csv --on id -o out.csv --left-unmatched l1.csv --right-unmatched r1.csv "+
		"then p.csv --on item --left-unmatched l2.csv --right-unmatched r2.tsv --bad-rows skip --right-skipped bad.csv").wantResult(t, "")
	files["out.csv"], files["bad.csv"] = chained, "pot,1,2\n"
	files["l1.csv"], files["r1.csv"] = "id,item\n2,jam\n", "id,name\n3,Cy\n"
	files["l2.csv"], files["r2.tsv"] = "id,item,name\n2,jam,\n", "item\tprice\nmug\t9\n"
	wantFolder(t, files)
}

func TestRowsFromASubfolderAreNotStackedUnseen(t *testing.T) {
	inFolder(t, map[string]string{"l.csv": "id\n1\n", "r/new.csv": "id,v\n1,a\n", "r/old/last.csv": "id,v\n2,b\n"})
	joinLine(t, Host{}, "l.csv l.csv --on id then r --on id").want(t, exitDone, `Step 2: r includes 1 file from 1 subfolder: "old".`)
}
