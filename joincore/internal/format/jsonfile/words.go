package jsonfile

import (
	"regexp"
	"slices"
	"strings"
)

// These tell what a name in an outer object is usually for. They take it in lower case, without dividers.
var (
	// rowsWord names the rows of an answer. "items" is left out, as an order has those too.
	rowsWord = oneOf(`data|rows|records|results?|values?|features|hits`)
	// asideWord names what an answer says beside its rows.
	asideWord = oneOf(`errors?|warnings?|notices|included|includes|links|meta|metadata|extensions|jsonapi|schema|facets|debug`)
	// errorWord names what a request that failed has.
	errorWord = oneOf(`errors?|errormessages?`)
	// pagingWord names what only a page has.
	pagingWord = oneOf(`(current|per|last|total|num)?pages?(size|number|no|num|count|info|index|token)?|paging|pagination|offset|limit|startat|` +
		`(odata)?(next|prev|previous)(page)?(token|cursor|url|link|offset)?|cursor|continuationtoken|has(more|next|nextpage)|` +
		`total(count|results|records|items|rows|elements|size)`)
	// answerWord names what an answer has, but a row may have too.
	answerWord = oneOf(`total|count|size|status|statuscode|code|ok|success|message|msg|kind|etag|object|url|self|type|took|done|` +
		`(api)?version|(request|trace|correlation)id|odata.*|(generated|exported)(at|on)?`)
	// namesWord names the list of columns beside rows that are arrays.
	namesWord = oneOf(`columns|columnnames|cols|fields|headers?`)

	idName   = regexp.MustCompile(`^(?i:_?id|uuid|guid)$|[_ -](?i:id)$|[a-z](Id|ID)$`)
	dividers = strings.NewReplacer("_", "", "-", "", " ", "", "@", "", ".", "")
)

func oneOf(words string) func(name string) bool {
	pattern := regexp.MustCompile(`^(` + words + `)$`)
	return func(name string) bool { return pattern.MatchString(dividers.Replace(strings.ToLower(name))) }
}

// traits is what the members around an array say of their object.
type traits struct {
	// hasID is a sign of a row and hasPaging one of a page. hasOwn says that some member is not known from answers.
	hasID, hasPaging, hasOwn bool
}

// traitsAround looks at the objects on the way to an array.
func traitsAround(object *node, path []string) (t traits) {
	for _, step := range path {
		for _, m := range object.members {
			switch {
			case m.name == step:
			case pagingWord(m.name):
				t.hasPaging = true
			case asideWord(m.name):
				t.hasPaging = t.hasPaging || slices.ContainsFunc(m.names(), pagingWord)
			case !answerWord(m.name):
				t.hasOwn = true
				t.hasID = t.hasID || idName.MatchString(m.name)
			}
		}
		object = object.member(step)
	}
	return t
}

func isInteger(name string) bool {
	digits := strings.TrimPrefix(name, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == "" && (digits[0] != '0' || name == "0")
}
