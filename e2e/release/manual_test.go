//go:build !wasm

package release

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
)

func TestTheManualsCommandsGiveTheSameRows(t *testing.T) {
	for _, transcript := range filesLike(t, testdata("manual", "*.txt")) {
		t.Run(filepath.Base(transcript), func(t *testing.T) { replay(t, copyOf(t, "tables"), transcript) })
	}
}

func TestTheManualsGoNamesWorkInAnotherModule(t *testing.T) {
	t.Setenv("CHECKOUT", browser.Root())
	replay(t, copyOf(t, "tables", "library"), testdata("library.txt"))
}

const tableFields = "name rows matched unmatched blank_keys repeated_keys skipped_rows filtered_rows"

// joinFields are at the top of a report and in each of its steps, by the path of their parent.
var joinFields = map[string]string{
	"":                "result_rows extra_rows",
	"left.":           tableFields,
	"right.":          tableFields,
	"plan.":           "on similar pairs_off how order strategy why mappers mappers_run reducers split_size memory hot_keys",
	"plan.condition.": "kind left right as direction within exclude_high",
	"counters.": `MAP_INPUT_RECORDS MAP_OUTPUT_RECORDS REDUCE_INPUT_GROUPS REDUCE_INPUT_RECORDS REDUCE_OUTPUT_RECORDS
		REDUCE_SHUFFLE_BYTES SPILLED_RECORDS BROADCAST_BYTES HELD_BYTES LOST_ATTEMPTS`,
	"near_misses[].":     "rules pair_rules condition similar date_order decimal ignoring keys at_most sampled examples",
	"no_match.":          "left_keys right_keys better",
	"reasons[].":         "row file line key why",
	"compare.":           "added removed changed same left_only_columns right_only_columns",
	"compare.columns[].": "name changed",
	"similar.":           "confidence sought_keys keys rows confirmed_keys confirmed_rows unsure_keys",
}

var otherFields = map[string]string{
	"":                   "seconds notes warnings",
	"steps[].":           "joined_rows",
	"steps[].where.":     "tests kept_rows",
	"steps[].totals.":    "group_by groups reducers COMBINE_INPUT_RECORDS COMBINE_OUTPUT_RECORDS REDUCE_SHUFFLE_BYTES SPILLED_RECORDS",
	"steps[].sort.":      "reducers REDUCE_SHUFFLE_BYTES SPILLED_RECORDS",
	"steps[].sort.by[].": "column descending as",
}

func addPaths(paths map[string]bool, path string, value any) {
	paths[path] = true
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			addPaths(paths, strings.TrimPrefix(path+"."+name, "."), field)
		}
	case []any:
		for _, element := range value {
			addPaths(paths, path+"[]", element)
		}
	}
}

func TestReportsHaveTheManualsFields(t *testing.T) {
	dir := copyOf(t, "tables")
	replay(t, dir, testdata("reports.txt"))
	found := map[string]bool{}
	for _, path := range filesLike(t, filepath.Join(dir, "report-*.json")) {
		var report any
		noError(t, json.Unmarshal([]byte(contentOf(t, path)), &report))
		addPaths(found, "", report)
	}
	wantFields := func(prefix string, fields map[string]string) {
		for parent, names := range fields {
			for name := range strings.FieldsSeq(names) {
				if !found[prefix+parent+name] {
					t.Errorf("no report has %s", prefix+parent+name)
				}
			}
		}
	}
	wantFields("", joinFields)
	wantFields("steps[].", joinFields)
	wantFields("", otherFields)
}

func TestThePageHasTheManualsTestIDs(t *testing.T) {
	p, _ := browser.OpenSite(t)
	p.Load(testdata("tables", "orders.csv"), testdata("tables", "items.csv"))
	// So small a job ends before a poll could see the button.
	p.Exec(`new MutationObserver(() => window.sawCancel ||= !!document.querySelector(` + browser.Quote(browser.ID("cancel")) + `))
		.observe(document.body, {childList: true, subtree: true, attributes: true})`)
	p.Click(browser.ID("run"))
	p.WaitText(browser.ID("grid"), "Brewing")
	p.Until("window.sawCancel")
	wantSame(t, "download", contentOf(t, p.Save("download")), contentOf(t, testdata("page.want")))

	p.Click(browser.ID("search"))
	p.Keys("serving")
	p.Until(`document.querySelector(` + browser.Quote(browser.ID("shown-rows")) + `)?.textContent.match(/\d+/)?.[0] === "2"`)

	p.Choose(browser.ID("left-file"), testdata("tables", "staff.csv"))
	p.WaitText(browser.ID("error"), "staff.csv")

	p.Click(browser.ID("lesson"))
	p.Click(browser.ID("lesson-next"))
	p.Until(`location.hash.includes("step=2")`)
}

// The stored link of each version is in app/internal/classroom/lesson/link_test.go.
func TestLessonLinksTakeTheManualsParts(t *testing.T) {
	p, address := browser.OpenSite(t)
	for link, knobs := range map[string]map[string]string{
		"lesson=1&step=4&v=1&kind=full&reducers=5":               {"kind": "full", "reducers": "5"},
		"lesson=2&v=1&strategy=reduce&mappers=4&split=48":        {"strategy": "reduce-side", "mappers": "4", "split": "48 bytes"},
		"lesson=4&v=1&hot=spread":                                {"hot": "spread"},
		"lesson=write&step=4&v=2&values=reversed&combiner=twice": {"values": "reversed", "combiner": "twice"},
	} {
		p.Open(address + "#" + link)
		for knob, shown := range knobs {
			p.WaitText(browser.ID("knob-"+knob)+" option:checked", shown)
		}
	}
}
