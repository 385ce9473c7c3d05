package similar

import (
	"slices"
	"strconv"
	"strings"
)

// role is what a word does in a name.
type role uint8

const (
	plain role = iota
	number
	filler
	// legalForm is also a title, or a like word that says little about who is meant.
	legalForm
)

type entry struct {
	role role
	// spelling, if there is one, replaces the word.
	spelling []rune
}

// lexicon has, by their hashes, the few words whose role a small table cannot show.
var lexicon = func() map[uint32]entry {
	entries := map[uint32]entry{}
	add := func(r role, list string) {
		for _, forms := range strings.Fields(list) {
			first, _, hasOthers := strings.Cut(forms, "=")
			for _, form := range strings.Split(forms, "=") {
				e := entry{role: r}
				if hasOthers {
					e.spelling = []rune(first)
				}
				entries[hashOf([]rune(form))] = e
			}
		}
	}
	add(filler, "the of and=und=et for in at on de la le du des del der von van")
	add(legalForm, "ltd=limited inc=incorporated corp=corporation co=company llc llp plc gmbh ag kg sa sarl srl spa bv nv ab oy pty pvt 有 限 公 司 股 份")
	add(legalForm, "group holdings mr mrs ms dr prof")
	for i, forms := range strings.Fields("one=first=i=一 two=second=ii=二 three=third=iii=三 four=fourth=iv=四 five=fifth=v=五 " +
		"six=sixth=vi=六 seven=seventh=vii=七 eight=eighth=viii=八 nine=ninth=ix=九 ten=tenth=x=十 " +
		"eleven=xi twelve=xii xiii xiv xv xvi xvii xviii xix xx") {
		add(number, strconv.Itoa(i+1)+"="+forms)
	}
	return entries
}()

// negations has the hashes of words that turn what follows into its opposite.
var negations = func() map[uint32]bool {
	hashes := map[uint32]bool{}
	const words = "excluding excl except without outside non not ohne ausser sans hors sauf excepto excluyendo senza zonder"
	for _, word := range strings.Fields(words) {
		hashes[hashOf([]rune(word))] = true
	}
	return hashes
}()

var longLegalForms = [][]rune{[]rune("limited"), []rune("incorporated"), []rune("corporation"), []rune("company")}

func isMisspeltLegalForm(letters []rune) bool {
	return len(letters) > 5 && slices.ContainsFunc(longLegalForms, func(form []rune) bool { return typos(letters, form, 1) <= 1 })
}

func isOrdinalEnding(letters []rune) bool {
	if len(letters) != 2 {
		return false
	}
	ending := [2]rune(letters)
	return ending == [2]rune{'s', 't'} || ending == [2]rune{'n', 'd'} || ending == [2]rune{'r', 'd'} || ending == [2]rune{'t', 'h'}
}
