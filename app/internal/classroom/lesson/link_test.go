package lesson

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

// This link stands for those in teachers' slides. It must open the same place for good.
const versionOne = "lesson=1&step=4&v=1&kind=full&reducers=5&right=company%2Csalary%0Ajd%2C%221%2C600%22%0A%E5%8C%97%E4%BA%AC%2C9%0A"

func TestVersionOneLink(t *testing.T) {
	place, problem := ParseLink(versionOne)
	options := place.Jobs()[0].Options()
	if problem != "" || place.Step().Title != "Partition" || options.How != spec.FullJoin || options.Reducers != 5 {
		t.Errorf("opened %q with %+v (%s)", place.Step().Title, options, problem)
	}
	want := [][]string{{"company", "salary"}, {"jd", "1,600"}, {"北京", "9"}}
	if got := place.Table(spec.Right).Cells(); !reflect.DeepEqual(got, want) {
		t.Errorf("the right table is %q", got)
	}
}

// This one stands for the answers that students have handed in.
const versionTwo = "lesson=write&step=5&v=2&code=def+map%28table%2C+row%29%3A%0A++++write%28table%29%0A&combiner=twice&left=a%3Bb%0A1%3B2%0A&left-name=mine.csv&right=&right-name="

func TestVersionTwoLink(t *testing.T) {
	place, problem := ParseLink(versionTwo)
	job := place.Jobs()[0]
	if problem != "" || !place.Lesson().TakesFiles() || place.Code() != "def map(table, row):\n    write(table)\n" ||
		job.Program.Combiner != spec.CombineTwice || job.Tables != [2]Table{{Name: "mine.csv", Text: "a;b\n1;2\n"}} {
		t.Errorf("opened %+v with the code %q (%s)", job, place.Code(), problem)
	}
}

func TestLinksOpenThePlaceThatMadeThem(t *testing.T) {
	for number, l := range slices.Concat(All, Exercises) {
		place := Place{LessonNumber: number, StepNumber: len(l.Steps) - 1}
		for _, dial := range l.Dials() {
			place.Turn(dial.Knob, dial.Values[1])
		}
		place.Edit(spec.Left, append(l.Tables[spec.Left].Cells(), []string{`a&b="c"#`, "<b>, %"}))
		if l.Exercise != nil {
			place.Write("# 100% + &\n\tpass")
		}
		place.Predict(2)
		place.Moment = 7
		place.Given, place.Own = place.Own, Content{}
		if got, problem := ParseLink(place.Link()); problem != "" || !reflect.DeepEqual(got, place) {
			t.Errorf("%s opened %+v (%s)", place.Link(), got, problem)
		}
	}
}

func TestBadLinksSayWhatIsWrong(t *testing.T) {
	const left = "lesson=1&v=1&left=company,employee%0A"
	for link, want := range map[string]string{
		"lesson=9&v=4":                               "newer mrjoin",
		"lesson=1":                                   "cut short",
		"lesson=1&v=1&left=%E":                       "cut short",
		"lesson=8&v=2":                               "from 1 to 7",
		"lesson=write&step=6&v=2":                    "there are 5",
		"lesson=write&v=2&values=sorted":             "not on offer",
		"lesson=write&step=5&v=2&left=%FF":           "left table",
		"lesson=1&step=0&v=1":                        "has 8 steps",
		"lesson=1&v=1&mappers=999":                   "not on offer",
		"lesson=1&v=1&left=other,header":             "left table",
		"lesson=3&v=1&right=a,b":                     "right table",
		left + "a,b,c":                               "left table",
		left + "a,%FF":                               "left table",
		left + strings.Repeat("a,b%0A", MaxRows+1):   "left table",
		left + "a," + strings.Repeat("b", MaxCell+1): "left table",
	} {
		if place, problem := ParseLink(link); !strings.Contains(problem, want) || !reflect.DeepEqual(place, Place{}) {
			t.Errorf("%s: %q at %+v, want %q at the start", link, problem, place, want)
		}
	}
}
