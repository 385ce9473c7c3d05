package similar

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var (
	givenNames = strings.Fields("Alice Bruno Carmen Dmitri Edith Farouk Gwen Hector Ingrid Jamal Keiko Lionel Miriam Nestor Ophelia Quentin")
	surnames   = strings.Fields("Abbott Bergman Castillo Dunmore Eriksen Falconer Gupta Holloway Ivanov Jablonski Kimura Lombardi Mbeki " +
		"Nakamura Oyelaran Pruitt Quigley Rasmussen Sandoval Thackeray Underhill Vasquez Wojcik Yilmaz Zimmer")
	streets = strings.Fields("Alder Beacon Canal Dover Ferry Granary Harbour Juniper Lantern Meadow Orchard Quarry")
	towns   = strings.Fields("Ashby Brixham Corwen Dunbar Elgin Frome Goole Hythe Ilkley Jarrow Kendal Ludlow")
)

// The columns of a register.
const (
	nameColumn = iota
	addressColumn
	bornColumn
)

// register has people with different names, from few words.
func register(size int) (people []Key) {
	dice := rand.New(rand.NewPCG(7, 1))
	for _, i := range dice.Perm(len(givenNames) * len(surnames))[:size] {
		people = append(people, Key{
			givenNames[i%len(givenNames)] + " " + surnames[i/len(givenNames)],
			fmt.Sprint(1+dice.IntN(150), " ", streets[dice.IntN(len(streets))], " Road"),
			fmt.Sprintf("%d-%02d-%02d", 1940+dice.IntN(60), 1+dice.IntN(12), 1+dice.IntN(28)),
		})
	}
	return people
}

func withCell(key Key, column int, cell string) Key {
	key = slices.Clone(key)
	key[column] = cell
	return key
}

func another(words []string, word string) string {
	return words[(slices.Index(words, word)+5)%len(words)]
}

// variant makes a second record from a person's. Of each twenty, seven are of somebody else.
func variant(i int, person Key) (key Key, isSame bool) {
	given, surname, _ := strings.Cut(person[nameColumn], " ")
	twin := withCell(person, nameColumn, another(givenNames, given)+" "+surname)
	moved := withCell(person, addressColumn, fmt.Sprint(200+i, " ", streets[i%len(streets)], " Lane"))
	const otherDay = "2011-12-30"
	switch i % 20 {
	case 0, 1:
		return twin, false
	case 2:
		return withCell(person, nameColumn, "Xerxes "+surname), false
	case 3:
		return withCell(twin, bornColumn, otherDay), false
	case 4:
		return withCell(person, bornColumn, otherDay), false
	case 5:
		return withCell(moved, bornColumn, otherDay), false
	case 6:
		return Key{another(givenNames, given) + " " + another(surnames, surname), person[addressColumn], otherDay}, false
	case 7, 8, 9:
		return moved, true
	}
	return withCell(person, nameColumn, given+" "+surname[:2]+surname[3:]), true
}

// duplicatesOf gives the choices of each key of one table.
func duplicatesOf(keys []Key) (choices [][]Choice) {
	finder := NewFinder(Entries(keys))
	finder.Census.InOneTable = true
	judge := NewJudge(finder.Census)
	scorer := NewScorer(Job{Subject: Records, ReferenceRows: int64(len(keys)), ReferenceKeys: int64(len(keys)), InOneTable: true})
	var ratings [][]Rating
	for _, entry := range Entries(keys) {
		others := slices.DeleteFunc(finder.Shortlist(entry), func(c Candidate) bool { return c.Row == entry.Row })
		ratings = append(ratings, slices.Clone(judge.Rate(entry.Key, others, finder.KeyOf)))
		scorer.Add(ratings[len(ratings)-1])
	}
	scorer.Settle()
	for _, r := range ratings {
		choices = append(choices, scorer.Chances(r))
	}
	return choices
}

func TestRelativesAndNamesakesAreNeverSure(t *testing.T) {
	for _, size := range []int{80, 300} {
		people := register(400)
		var variants []Key
		for i, person := range people[:size] {
			key, _ := variant(i, person)
			variants = append(variants, key)
		}
		for job, choices := range map[string][][]Choice{
			"join":       Match(Entries(people), Entries(variants), 0),
			"duplicates": duplicatesOf(slices.Concat(people, variants))[len(people):],
		} {
			for i := range variants {
				chance := 0
				if at := slices.IndexFunc(choices[i], func(c Choice) bool { return int(c.Row) == i }); at >= 0 {
					chance = choices[i][at].Chance
				}
				_, isSame := variant(i, people[i])
				isTwin := i%20 < 3
				isSure := chance >= DefaultConfidence
				// Among so many namesakes, one table cannot show that people move.
				mayBeMissed := job == "duplicates" && size == 300 && variants[i][addressColumn] != people[i][addressColumn]
				if isSure && !isSame || isSame && !isSure && !mayBeMissed || isTwin && chance < 50 {
					t.Errorf("%s of %d: %q has %d for %q", job, size, variants[i], chance, people[i])
				}
			}
		}
	}
}

func TestWordsThatAreReplacedInAllColumnsAreErrors(t *testing.T) {
	var people, retyped []Key
	var partners []int
	words := [][]string{givenNames, surnames, streets, towns}
	for i, person := range register(150) {
		given, surname, _ := strings.Cut(person[nameColumn], " ")
		key := Key{given, surname, strings.Fields(person[addressColumn])[1], towns[i%len(towns)], person[bornColumn]}
		people = append(people, key)
		if column := i % 10; column < len(words) {
			key = withCell(key, column, another(words[column], key[column]))
		}
		retyped = append(retyped, key)
		partners = append(partners, i)
	}
	wantPartners(t, people, retyped, partners...)
}
