// Package topic names the paragraphs of the manual that the page links to.
package topic

// Topic is a page of docs, and after a slash the anchor of one of its headings.
type Topic string

// The guide's.
const (
	Guide            Topic = "guide"
	LookUp           Topic = "guide/look-up-columns-like-vlookup"
	FindMissing      Topic = "guide/find-what-is-missing"
	Reconcile        Topic = "guide/reconcile-a-bank-with-a-ledger"
	MatchNames       Topic = "guide/match-names"
	RemoveDuplicates Topic = "guide/remove-duplicates"
	SeeChanges       Topic = "guide/see-what-changed"
	NextMonth        Topic = "guide/next-month"
)

// The reference's.
const (
	Command       Topic = "command"
	Formulas      Topic = "formulas"
	Spark         Topic = "spark"
	Reading       Topic = "files/how-a-file-is-read"
	Encodings     Topic = "files/encodings"
	Quotes        Topic = "files/separators-and-quotes"
	LongRows      Topic = "files/empty-short-and-long-rows"
	Saving        Topic = "files/saving-formats"
	FileLimits    Topic = "files/limits"
	KindsOfJoin   Topic = "joining/kinds-of-join"
	Keys          Topic = "joining/keys"
	KeyRules      Topic = "joining/key-rules"
	RepeatedKeys  Topic = "joining/repeated-keys"
	NothingMatch  Topic = "joining/nothing-matched"
	NearMisses    Topic = "joining/near-misses"
	Conditions    Topic = "matching/conditions"
	Passes        Topic = "matching/passes"
	Reasons       Topic = "matching/why-a-row-has-no-partner"
	Comparing     Topic = "matching/comparing-two-versions"
	SimilarKeys   Topic = "similar"
	Review        Topic = "similar/the-review"
	Steps         Topic = "page/steps"
	Duplicates    Topic = "page/duplicates"
	Storage       Topic = "page/memory-and-storage"
	Faults        Topic = "page/faults"
	Filters       Topic = "steps/filters"
	Totals        Topic = "steps/totals"
	Sorting       Topic = "steps/sorting"
	OneRowForEach Topic = "steps/one-row-for-each-key"
	Unpivoting    Topic = "steps/columns-into-rows"
	Values        Topic = "values/text-that-is-a-value"
	UnclearValues Topic = "values/unclear-amounts-and-dates"
)

// Prefix starts the id of each page and heading in the built manual.
const Prefix = "help/"

// ID is that of its page or heading.
func (t Topic) ID() string { return Prefix + string(t) }
