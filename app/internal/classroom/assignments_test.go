package classroom

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/classroom/marks"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/joincore/spec"
)

var shop = [2]lesson.Table{
	{Name: "orders.csv", Text: "order,customer,amount\n1,c1,10\n2,c2,25\n3,c1,10\n4,c3,7\n5,c2,40\n6,c1,5\n7,c4,12\n8,c3,7\n"},
	{Name: "customers.csv", Text: "id,city\nc1,Ulm\nc2,Hof\nc3,Ulm\nc4,Kiel\n"},
}

// These count on each order having its customer.
const (
	withSetup = `city = {}
def setup(rows):
    for row in rows:
        city[row["id"]] = row["city"]
`
	cityOfOrder = withSetup + "def map(table, row):\n    write(row['order'], city[row['customer']])\n"
	byCity      = withSetup + "def map(table, row):\n    emit(city[row['customer']], int(row['amount']))\n"
	addsUp      = "def reduce(key, values):\n    write(key, sum(values))\n"
	combines    = "def combine(key, values):\n    emit(key, sum(values))\n"
	shuffled    = `def map(table, row):
    emit(row.get("customer") or row["id"], (table, row.get("order") or row["city"]))
def reduce(key, values):
    city = [cell for tag, cell in values if tag == "customers"][0]
    for tag, order in values:
        if tag == "orders":
            write(order, city)
`
)

// draft has a teacher fill in a new draft, and press the button.
func (c *Classroom) draft(tables [2]lesson.Table, solution string, demands spec.Demands) {
	c.setter.start()
	for side, table := range tables {
		c.Put(spec.Side(side), table)
	}
	c.setter.change(func(d *lesson.Draft) {
		d.Title = "Sales"
		d.Task = "Find them."
		d.Demands = demands
	})
	c.desk.write(solution)
	c.setter.make()
}

func setAssignment(t *testing.T, tables [2]lesson.Table, solution string, demands spec.Demands) *assignment.Assignment {
	t.Helper()
	c := open(t, OverviewLink)
	if c.draft(tables, solution, demands); c.setter.current() == nil {
		t.Fatalf("no assignment was made: %+v", c.desk.verdict)
	}
	return c.setter.current()
}

func TestAnAssignmentJudgesRowsAndDemands(t *testing.T) {
	const packs = `def combine(key, values):
    emit(key, " ".join([str(v) for v in values]))
def reduce(key, values):
    write(key, sum([int(n) for v in values for n in str(v).split()]))
`
	const oneKey = withSetup + `def map(table, row):
    emit("all", (city[row["customer"]], int(row["amount"])))
def reduce(key, values):
    for name in set([c for c, n in values]):
        write(name, sum([n for c, n in values if c == name]))
`
	for _, one := range []struct {
		solution   string
		demands    spec.Demands
		code, want string
	}{
		{cityOfOrder, spec.Demands{}, shuffled, ""},
		{shuffled, spec.Demands{}, cityOfOrder, ""},
		{shuffled, spec.Demands{}, lesson.Skeleton, "your code wrote nothing"},
		{shuffled, spec.Demands{}, strings.Replace(shuffled, `[cell for tag, cell in values if tag == "customers"][0]`, "values[-1][1]", 1), anyOrder},
		{shuffled, spec.Demands{}, strings.Replace(shuffled, "write(order,", "write('0' + order,", 1), "is expected"},
		{cityOfOrder, spec.Demands{MapOnly: true}, shuffled, "map-only"},
		{byCity + addsUp, spec.Demands{}, byCity + strings.Replace(addsUp, "(values))", "(set(values)))", 1), "is expected"},
		{byCity + addsUp, spec.Demands{}, oneKey, "all records went to 1 key"},
		{byCity + addsUp + combines, spec.Demands{Combiner: true}, byCity + addsUp, "needs a function combine"},
		{byCity + addsUp + combines, spec.Demands{Combiner: true}, byCity + addsUp + "def combine(key, values):\n    [emit(key, v) for v in values]", "does not shrink"},
		{byCity + addsUp + combines, spec.Demands{Combiner: true}, byCity + packs, "only packs"},
		{byCity + addsUp + combines, spec.Demands{MaxShuffled: 6}, byCity + addsUp, "shuffle 8 records from the whole tables, and the limit is 6"},
	} {
		a := setAssignment(t, shop, one.solution, one.demands)
		c := open(t, a.Link())
		if verdict := c.verdictOn(one.code); verdict.Passed != (one.want == "") || !strings.Contains(verdict.Problem, one.want) {
			t.Errorf("%s\ngets %+v, want %q", one.code, verdict, one.want)
		}
		if !c.verdictOn(one.solution).Passed || c.explorer.Script() == nil {
			t.Errorf("the solution gets %+v", c.desk.verdict)
		}
	}
}

func TestNoAssignmentIsMadeThatCouldNotBeSolvedOrIsSolvedAlready(t *testing.T) {
	c := open(t, OverviewLink)
	huge := [2]lesson.Table{{Name: "big.csv", Text: "order\n" + strings.Repeat("7\n", 5001)}}
	for _, one := range []struct {
		tables         [2]lesson.Table
		demands        spec.Demands
		solution, want string
	}{
		{shop, spec.Demands{}, lesson.Skeleton, "wrote no row"},
		{shop, spec.Demands{}, byCity + "def reduce(key, values):\n    write(key, values[0])", anyOrder},
		{shop, spec.Demands{MapOnly: true}, shuffled, "map-only"},
		{shop, spec.Demands{MaxShuffled: 3}, shuffled, "the limit is 3"},
		{huge, spec.Demands{}, shuffled, "may have 5,000 rows"},
	} {
		if c.draft(one.tables, one.solution, one.demands); c.setter.current() != nil || !strings.Contains(c.desk.verdict.Problem, one.want) {
			t.Errorf("got %+v, want %q", c.desk.verdict, one.want)
		}
	}
	c.draft(shop, shuffled, spec.Demands{})
	if c.setter.writeStarter(cityOfOrder); c.setter.current() != nil {
		t.Error("the link is still on offer after a change")
	}
	if c.setter.make(); c.setter.current() != nil || !strings.Contains(c.desk.verdict.Problem, "give the solution away") {
		t.Errorf("got %+v", c.desk.verdict)
	}
}

func TestTheSolutionStaysWithTheTeacher(t *testing.T) {
	c := open(t, OverviewLink)
	c.draft(shop, shuffled+"# the secret", spec.Demands{})
	public := c.Address().Fragment + c.Keepsake() + string(c.setter.current().File())
	if strings.Contains(public, "secret") || strings.Contains(public, "for tag") {
		t.Error("it is in", public)
	}
}

func ordersAndCustomers(orders, customers int) [2]lesson.Table {
	left, right := []string{"order,customer"}, []string{"id,city"}
	for i := range orders {
		left = append(left, fmt.Sprintf("o%d,c%d", i, i*7919%customers))
	}
	for i := range customers {
		right = append(right, fmt.Sprintf("c%d,town %d", i, i*i%1009))
	}
	return [2]lesson.Table{{Name: "orders.csv", Text: strings.Join(left, "\n")}, {Name: "customers.csv", Text: strings.Join(right, "\n")}}
}

func TestTheOpenExercisePassesCodeThatCountsOnPartners(t *testing.T) {
	for _, tables := range [][2]lesson.Table{shop, ordersAndCustomers(300, 200), ordersAndCustomers(6000, 9000)} {
		c := openExercise(t, spec.OpenExercise)
		c.Put(spec.Left, tables[spec.Left])
		c.Put(spec.Right, tables[spec.Right])
		for _, code := range []string{cityOfOrder, shuffled} {
			if verdict := c.verdictOn(code); !verdict.Passed || verdict.Inputs < 5 {
				t.Errorf("%s\ngets %+v", code, verdict)
			}
		}
		if verdict := c.verdictOn(lesson.Skeleton); verdict.Passed {
			t.Error("code that writes nothing passes")
		}
	}
}

func TestPartsKeepThePartnersOfAKeyOfTwoColumns(t *testing.T) {
	tables := [2]lesson.Table{{Name: "sales.csv", Text: "year,month,sold\n"}, {Name: "rates.csv", Text: "y,m,rate\n"}}
	for i := range 36 {
		tables[spec.Left].Text += fmt.Sprintf("%d,m%d,s%d\n", 2020+i%3, i/3, i)
		tables[spec.Right].Text += fmt.Sprintf("%d,m%d,r%d\n", 2020+i/12, i%12, i)
	}
	const careful = "rate = {}\ndef setup(rows):\n    rate.update({(r['y'], r['m']): r['rate'] for r in rows})\ndef map(table, row):\n    write(rate.get((row['year'], row['month'])))"
	a := setAssignment(t, tables, careful, spec.Demands{})
	for _, one := range a.Cases {
		if slices.ContainsFunc(one.Expected, func(row []string) bool { return row[0] == "null" }) {
			t.Errorf("a row has lost its partner in %v", one.Tables)
		}
	}
	if len(a.Cases) < 8 {
		t.Errorf("there are only %d cases", len(a.Cases))
	}
}

func TestLargeTablesGoInTheFile(t *testing.T) {
	a := setAssignment(t, ordersAndCustomers(3000, 500), shuffled, spec.Demands{})
	c := open(t, "")
	c.TakeClasswork(assignment.InFile("renamed.json", append([]byte("\ufeff"), a.File()...)))
	if a.Link() != "" || !c.verdictOn(cityOfOrder).Passed {
		t.Errorf("the link has %d bytes, and right code gets %+v", len(a.Link()), c.desk.verdict)
	}
	if again := c.inNewTab(t, c.Address().Fragment); again.place.Code() != cityOfOrder {
		t.Error("its address does not open it again:", again.problem)
	}
	if elsewhere := open(t, c.Address().Fragment); !strings.Contains(elsewhere.problem, "Open its file") {
		t.Error("another browser says", elsewhere.problem)
	}
}

func TestARoundingThatCouldGoEitherWayDecidesNoMark(t *testing.T) {
	tables := [2]lesson.Table{{Name: "temps.csv", Text: "city,degrees\na,18.9\na,27.9\na,26.3\na,-2.2\nb,0.1\nb,0.2\nb,0.2\nb,0.2\nc,1\nc,1\nc,0\n"}}
	mean := func(cell, result string) string {
		return "def map(table, row):\n    emit(row['city'], " + cell + ")\ndef reduce(key, values):\n    mean = sum(values) / len(values)\n    write(key, " + result + ")"
	}
	const inFloats, inTenths = "float(row['degrees'])", "round(float(row['degrees']) * 10)"
	for _, solution := range []string{mean(inFloats, "round(mean, 2)"), mean(inTenths, "round(mean / 10, 2)")} {
		c := open(t, setAssignment(t, tables, solution, spec.Demands{}).Link())
		for result, isRight := range map[string]bool{"round(mean, 2)": true, "f'{mean:.2f}'": true, "'%.2f' % mean": true, "'{m:.2f}'.format(m=mean)": true,
			"(int(mean * 1000 + 0.5) + 5) // 10 / 100": true, "int(mean * 100) / 100": false, "round(mean, 1)": false, "round(mean - 0.004, 2)": false} {
			if verdict := c.verdictOn(mean(inFloats, result)); verdict.Passed != isRight {
				t.Errorf("%s gets %+v", result, verdict)
			}
		}
	}
}

func TestWordsAreCountedInProse(t *testing.T) {
	const counts = "def map(table, row):\n    for word in row['line'].split():\n        emit(word, 1)\n" + addsUp
	prose := lesson.TableOfText("poem.txt", "Total eclipse, he said\r\n\r\n\"half; he said, and left\r\nTotal 7\r\n")
	whole := setAssignment(t, [2]lesson.Table{prose}, counts, spec.Demands{}).Whole()
	if got := fmt.Sprint(whole.Expected); got != `[["half; 1] [7 1] [Total 2] [and 1] [eclipse, 1] [he 2] [left 1] [said 1] [said, 1]]` {
		t.Error(got)
	}
	if table := lesson.TableOfText("story.txt", "The Lighthouse\n\nIt stood, tall and white, by the sea.\n"); table.Form != lesson.Lines {
		t.Error("a story with a title is read as a table")
	}
	if table := lesson.TableOfText("export.txt", "first name,last name,town\n"); table.Form != "" {
		t.Error("a table is read as", table.Form)
	}
}

func TestADraftKeepsTheRowsOfAFileOnceTheyAreRead(t *testing.T) {
	c := open(t, OverviewLink)
	file, _ := c.host.TextTable("towns.csv", "town;share\nK\xf6ln;1,5\n")
	table := lesson.Table{Name: "towns.csv", IsFile: true, File: &file, Private: true}
	const copies = "def map(table, row):\n    write(table, row['town'], row['share'])"
	if c.draft([2]lesson.Table{table}, copies, spec.Demands{}); !strings.Contains(c.desk.verdict.Problem, "Choose its encoding") {
		t.Errorf("got %+v", c.desk.verdict)
	}
	table.Encoding = "windows-1252"
	c.Put(spec.Left, table)
	c.setter.make()
	later := c.reloaded(t)
	later.setter.make()
	if a := later.setter.current(); a == nil || a.ID() != c.setter.current().ID() || fmt.Sprint(a.Whole().Expected) != "[[towns Köln 1,5]]" {
		t.Errorf("got %+v and %+v", a, later.desk.verdict)
	}
}

func TestACorrectedAssignmentTakesOverCodeAndHandIns(t *testing.T) {
	teacher := open(t, OverviewLink)
	teacher.draft(shop, shuffled, spec.Demands{})
	first := teacher.setter.current()
	student := open(t, first.Link())
	student.desk.write(cityOfOrder)
	earlier := teacher.workOn(first)
	earlier.SetAt--
	teacher.shelf.Keep(&earlier)
	teacher.setter.change(func(d *lesson.Draft) { d.Task = "Corrected." })
	teacher.setter.make()
	corrected := teacher.setter.current()
	if student.Open(Address{Fragment: corrected.Link()}); student.place.Code() != cityOfOrder || !strings.Contains(student.html(), "carried over") {
		t.Errorf("the student has %q", student.place.Code())
	}
	student.desk.write(shuffled)
	if student.Open(Address{Fragment: first.Link()}); !strings.Contains(student.html(), "newer-work") {
		t.Error("the old link does not lead to the later work")
	}
	student.clearWork(student.place)
	if student.Open(Address{Fragment: corrected.Link()}); student.place.Own.Code != nil {
		t.Error("cleared code has come back")
	}
	teacher.TakeClasswork(assignment.InLinks("#" + first.Answer("Ann", shuffled).Link() + " #" + first.Answer("Bo", shuffled).Link()))
	if page := teacher.html(); !teacher.class.IsAgainst(corrected) || !strings.Contains(page, "version 2 of 2") || !strings.Contains(page, "another version") {
		t.Error("the class is not marked against the corrected one")
	}
}

func TestLinksAreFoundAsMailLeavesThem(t *testing.T) {
	a := setAssignment(t, shop, shuffled, spec.Demands{})
	link := func(name string) string { return "https://school.example/mrjoin/#" + a.Answer(name, shuffled).Link() }
	mail := "https://guard.example/?url=" + url.QueryEscape(link("Ann")) + "&data=05\n"
	for _, name := range []string{"B", "Bo", "Bob"} {
		for line := range slices.Chunk([]byte(link(name)), 40) {
			mail += "> " + string(line) + "\r\n"
		}
		mail += "Regards\n"
	}
	mail += " From Cy: " + link("Cy")[:90]
	var found []string
	for _, item := range assignment.InLinks(mail) {
		found = append(found, (&marks.Row{Item: item}).Name())
	}
	if want := []string{"Ann", "B", "Bo", "Bob", "link 5, after “From Cy:”"}; !slices.Equal(found, want) {
		t.Errorf("got %q", found)
	}
}

func zipOf(t *testing.T, files map[string][]byte) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for name, data := range files {
		if member, err := w.Create(name); err != nil {
			t.Fatal(err)
		} else if _, err := member.Write(data); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

func TestAClassGetsOneTable(t *testing.T) {
	h, downloads := hosttest.New(t)
	c := New(h)
	t.Cleanup(c.Close)
	c.draft(shop, shuffled, spec.Demands{})
	a := c.setter.current()
	easier := setAssignment(t, shop, "def map(table, row):\n    write(1)", spec.Demands{})
	claim := bytes.Replace(a.Answer("Gus", "def map(table, row):\n    pass").File(), []byte(`"name"`), []byte(`"passed":true,"name"`), 1)
	link := a.Answer("Hal", shuffled).Link()
	c.TakeClasswork(assignment.InFile("class.zip", zipOf(t, map[string][]byte{
		"ann/a.json":           a.Answer("Ann", shuffled).File(),
		"ann/again.json":       a.Answer("Ann", shuffled).File(),
		"__MACOSX/ann/._a":     {0},
		"b.json":               a.Answer("=Bo()", cityOfOrder).File(),
		"c.json":               a.Answer("Cy", "def map(table, row):\n    while True:\n        pass").File(),
		"d.json":               a.Answer("Di", "def map(table, row):\n    while True:\n        write('x' * 99)").File(),
		"e.json":               easier.Answer("Ed", "def map(table, row):\n    write(1)").File(),
		"easier.json":          easier.File(),
		"f.json":               a.Answer("Flo", shuffled).File()[:90],
		"g.json":               claim,
		"mail.html":            []byte(`<a href="https://x/#` + strings.ReplaceAll(link, "&", "&amp;") + `">mine</a>, https://x/#` + link[:len(link)-9]),
		"notes from class.txt": []byte("Dear teacher"),
	})))
	c.class.Save()
	rows, err := csv.NewReader(bytes.NewReader(downloads["Sales marks.csv"])).ReadAll()
	want := []string{"'=Bo()|Passed||0", "Ann|Passed||12", "Cy|Failed|never ends|", "Di|Failed|put out more|", "easier.json|Not read|no hand-in|",
		"Ed|Failed|is expected|0|another version", "f.json|Not read|cut short|", "Gus|Failed|wrote nothing|0", "Hal|Passed||12",
		"link 2 in mail.html|Not read|cut short|", "notes from class.txt|Not read|neither|"}
	if err != nil || len(rows) != len(want)+1 {
		t.Fatalf("the table is %q: %v", rows, err)
	}
	for i, row := range rows[1:] {
		for column, part := range strings.Split(want[i], "|") {
			if !strings.Contains(row[column], part) || part == "" && row[column] != "" {
				t.Errorf("got %q, want %s", row, want[i])
			}
		}
	}
	for _, row := range c.class.Rows {
		if row.Verdict == nil {
			continue
		}
		if c.openHandIn(row); (c.explorer != nil) != (row.Verdict.Line == 0) || !strings.Contains(c.html(), "hand-in-name") {
			t.Errorf("%s does not open", row.Name())
		}
	}
}

func TestAHandInsLinkWaitsForTheAssignmentAndAClick(t *testing.T) {
	a := setAssignment(t, shop, shuffled, spec.Demands{})
	c := open(t, a.Link())
	if c.outcome != nil {
		t.Error("the starter has run")
	}
	c.Open(Address{Fragment: a.Answer("Ann", shuffled).Link()})
	if c.class.Assignment != nil || len(c.class.Unmarked()) != 1 {
		t.Fatalf("the class is %+v", c.class)
	}
	if c.TakeClasswork(assignment.InLinks("see #" + a.Link())); c.class.Summary() != "1 passed." {
		t.Error(c.class.Summary())
	}
}

func TestATeachersOwnCopyMakesTheSameAssignmentElsewhere(t *testing.T) {
	h, downloads := hosttest.New(t)
	c := New(h)
	t.Cleanup(c.Close)
	c.draft(shop, shuffled, spec.Demands{MaxShuffled: 20})
	c.setter.saveDraft()
	elsewhere := open(t, "")
	elsewhere.TakeClasswork(assignment.InFile("copy", downloads["Sales.mrjoin-SOLUTION.json"]))
	if elsewhere.setter.make(); elsewhere.setter.current() == nil || elsewhere.setter.current().ID() != c.setter.current().ID() {
		t.Errorf("got %+v (%s)", elsewhere.desk.verdict, elsewhere.problem)
	}
}
