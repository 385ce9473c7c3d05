package cli

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// printedAdvice picks out the verb, the first alternative, the flags that it replaces, and the table that it goes after.
var printedAdvice = regexp.MustCompile(`(?m)(Use|Try|Run it without) (--.+?)(?: in place of (--.+?))?(?: or --.+?)?` +
	`(?: \(--\S+ is for (?:both tables|all files of the table)\))?(?: in step \d+, right after (\S+?))?\.?$`)

func shellWords(t *testing.T, text string) []string {
	t.Helper()
	printed, err := exec.CommandContext(t.Context(), "sh", "-c", "for word in "+text+`; do printf '%s\0' "$word"; done`).Output()
	if err != nil {
		t.Fatal(err)
	}
	words := strings.Split(string(printed), "\x00")
	return words[:len(words)-1]
}

// follow changes a command line as the advice says, and in no other way.
func follow(t *testing.T, args, advice []string) []string {
	t.Helper()
	added, removed, table := shellWords(t, advice[2]), shellWords(t, advice[3]), advice[4]
	if advice[1] == "Run it without" {
		added, removed = nil, added
	}
	from := slices.Index(args, table) + 1
	for flag := range slices.Chunk(removed, 2) {
		at := from
		for at+1 < len(args) && !slices.Equal(args[at:at+2], flag) {
			at++
		}
		if at+1 >= len(args) {
			t.Fatalf("%q has no %q to leave out", args, flag)
		}
		args = slices.Delete(args, at, at+2)
	}
	if table == "" {
		return append(args, added...)
	}
	return slices.Insert(args, from, added...)
}

func TestFollowingThePrintedAdviceWorks(t *testing.T) {
	inFolder(t, map[string]string{"l.csv": orders, "none.csv": "id\n", "r.csv": people, "twice.csv": people + "1,Al\n", "late.csv": people + "4,a,b\n5,c\n",
		"quote.csv": people + "4,\"Di\n", "upper.csv": "item,price\nTEA,4\njam,2\n", "comma.csv": "id;price\n1;1,200\n", "point.csv": "id,price\n1,1.200\n",
		"text.csv": "id,price\n1,4\n2,it's free\n", "days.csv": "id,day\n1,03/02/2025\n", "codes.csv": "id,code\n8,tea\n9,jam\n"})
	for _, step := range []string{
		"twice.csv --on id", "twice.csv --on id --match first --expect m:1", "late.csv --on id", "quote.csv --on id",
		"upper.csv --on item", "upper.csv --on item --keys number", "upper.csv --on item --keys exact", "codes.csv --on item=id",
		"comma.csv --on id --total sum:price", "point.csv --on id --sort price", "days.csv --on id --sort day",
		"text.csv --on id --total sum:price", "text.csv --on id --where id>0 --total sum:price",
		"r.csv --on id --null none --select right.id --total sum:id", "r.csv --on id --select right.gone", "r.csv --on id --how full --strategy map",
	} {
		for _, chain := range []string{"l.csv STEP", "l.csv STEP then none.csv --on 1 --how anti", "l.csv none.csv --on id --how anti then STEP"} {
			wantAdviceToWork(t, strings.Replace(chain, "STEP", step, 1))
		}
	}
}

func wantAdviceToWork(t *testing.T, line string) {
	t.Run(line, func(t *testing.T) {
		args := strings.Fields("join " + line)
		said := invoke(t.Context(), Host{}, args...).stderr
		advice := printedAdvice.FindStringSubmatch(said)
		if advice == nil {
			t.Fatalf("no advice in %s", said)
		}
		args = follow(t, args, advice)
		after := invoke(t.Context(), Host{}, args...)
		if after.status != 0 || printedAdvice.MatchString(after.stderr) || strings.Contains(after.stderr, "Nothing matched") {
			t.Errorf("%s\nled to %q, and then to exit %d: %s", advice[0], args, after.status, after.stderr)
		}
	})
}

func TestFollowingThePrintedAdviceOnMatchingWorks(t *testing.T) {
	inFolder(t, map[string]string{
		"l.csv": "shop,kg,day,text,phone,sum\nA,3,2025-03-02,paid INV-1,+44 7700 900123,\"$1,200.50\"\nA,7,2025-03-04,inv-2 thanks,+44 7700 900124,(3.00)\n" +
			"A,12,2025-03-09,re: INV-1,+44 7700 900125,$4.00\n",
		"none.csv": "shop\n", "bands.csv": "shop,from,to\nA,0,5\nA,5,10\nA,10,20\n", "touching.csv": "from,to\n0,7\n7,20\n",
		"open.csv": "from,to\n0,5\n6,and up\n", "rates.csv": "shop,day,rate\nA,2025-03-01,1.1\nA,2025-03-05,1.2\n", "invoices.csv": "no,total\nINV-1,5\n",
		"both.csv": "no,total\nINV-1,5\nINV-2,6\n", "phones.csv": "shop,phone\nA,07700 900123\nA,07700 900124\n", "numbers.csv": "phone\n07700 900123\n",
		"sums.csv": "sum,ref\n1200.5,a\n-3,b\n"})
	for _, step := range []string{
		"bands.csv --on kg=from", "bands.csv --on shop --on kg=from", "rates.csv --on day", "rates.csv --on day --on shop", "invoices.csv --on text=no",
		"rates.csv --on day --rule day=date", "both.csv --contains text=no", "numbers.csv --on phone", "phones.csv --on shop --on phone",
		"phones.csv --on shop --on phone --rule phone=digits", "sums.csv --on sum", "touching.csv --between kg=from,to", "open.csv --between kg=from,to",
		"rates.csv --nearest day --within 9", "rates.csv --nearest day --rule shop=ignore-case", "rates.csv --nearest day --order key",
	} {
		for _, chain := range []string{"l.csv STEP", "l.csv none.csv --on shop --how anti then STEP"} {
			wantAdviceToWork(t, strings.Replace(chain, "STEP", step, 1))
		}
	}
}

func TestAHintSaysWhatMustLeaveTheRecipe(t *testing.T) {
	inFolder(t, map[string]string{"l.csv": "kg\n3\n7\n", "r.csv": "from,to\n0,4\n5,9\n", "job.json": `{"mrjoin_recipe": 1, "on": [{"left": "kg", "right": "from"}]}`})
	joinLine(t, Host{}, "l.csv r.csv --recipe job.json").want(t, exitDone, `Try --between kg=from,to, with no "on" in the recipe`)
}

func TestAWorkbooksWarningsGiveTheirFlags(t *testing.T) {
	inFolder(t, map[string]string{"keys.csv": "k\na\n", "days.csv": "k,day\na,01/03/2025\nz,02/03/2025\n", "sums.csv": "k,sum\na,5\na,n/a\n",
		"all/a.csv": "k,day\na,01/03/2025\n", "all/b.csv": "k;day\na;01.03.2025\n"})
	const days = `The workbook has "day" as text, because dates in days.csv read in two ways. Say which comes first. Use `
	for line, want := range map[string]string{
		"days.csv keys.csv --on k -o out.xlsx":                      days + "--left-date-order dmy or --left-date-order mdy",
		"days.csv keys.csv --on k --left-unmatched rest.xlsx":       "rest.xlsx: " + days + "--left-date-order dmy",
		"keys.csv keys.csv --on k then days.csv --on k -o out.xlsx": "--right-date-order mdy in step 2, right after days.csv.",
		"keys.csv keys.csv --on k then sums.csv --on k -o out.xlsx": "Use --blank-keys n/a in step 2, right after sums.csv.",
		"all keys.csv --on k -o out.xlsx":                           "=mdy (--left-date-order is for all files of the table).",
	} {
		invoke(t.Context(), Host{}, strings.Fields("join "+line)...).want(t, 0, want)
	}
}
