package similar

import (
	"slices"
	"strings"
)

// Letters cannot show that Mark is no slip for Mary, nor that Bill is William.

// commonGivenNames joins the spellings and short forms of one name by =. A short form may stand with several.
const commonGivenNames = `
aaron=aron abigail=abby=abbie adam adrian adriana=adrianna aidan=aiden=ayden alan=allan=allen=alain albert=alberto alberta
alejandro alejandra alexander=alexandre=alex alexandra=alex=sandra alice=alicia alison=allison amanda=mandy amelia amy=aimee
andrea andrew=andy=drew=andre=andreas=andres angel angela=angie ann=anne=anna=ana=annie anthony=antony=antonio=anton=tony antonia
barbara barry benjamin=ben bernard=bernhard brad=bradley brandon brenda brendan brian=bryan briana=brianna bruno bruna camilo
camila=camilla carl=karl carla=karla carlo=carlos carol=carole caroline=carolyn=carolina
catherine=katherine=kathryn=katharine=katharina=kate=katie=kathy=cathy charles=charlie=chuck charlotte=charlie christian=chris
christine=christina=kristina=kristine=chris=tina christopher=christoph=chris claire=clare=clara claudio=claude claudia
colin=collin dale dana daniel=dan=danny daniela=danielle=daniella david=dave dean deborah=debra=debbie denis=dennis denise
diana=diane donald=don donna douglas=doug edward=ted=eddie edwin elena=helena elizabeth=elisabeth=liz=beth=betty ella ellen
emil=emile=emilio emily=emilie=emilia emma eric=erik=erich erica=erika erin ethan evan eve=eva felix fernando fernanda florian
frances francis=frank=franz francesco=francisco francesca=francisca frederick=frederic=fred gabriel gabriela=gabriella=gabrielle
gary george=georg georgia gerald=gerry=jerry gregory=greg hannah=hanna=hana hans harold=harry helen=helena=helene
henry=henri=harry ian ivan ivana jack jacob=jakob=jake james=jim=jimmy=jamie jan jane=jayne janet janice jason jean
jeffrey=geoffrey=jeff=geoff jennifer=jen=jenny jesse jessica=jess jill joan joanna=joanne=johanna joel johann=johan=johannes
john=jon=johnny=jack jonas jonathan=jon jose joseph=josef=joe=joey joshua=josh juan juana judith=judy julia=julie julian=julien
juliana julio justin justine karen=karin kayla keith kenneth=ken=kenny kerry kevin kimberly=kim kyle lars laura lauren
laurence=lawrence=larry leah=lea lena leo=leon liam linda=lynda lisa lorenzo lorena louis=lewis=luis louise=louisa=luisa
luca=lucas=lukas=luke lucia=lucy=lucie manuel manuela marcel marcela margaret=maggie=peggy=meg maria=marie=mary marian=marion
mariana=marianne mario marius mark=marc=marcus=markus=marco=marcos martha=marta martin=martyn martina=martine mason
matthew=mathew=matt megan=meghan melanie melissa michael=mike=mick=michel michaela michelle=michele nancy natalie=nathalie=natalia
nathan=nathaniel neil=neal nicholas=nicolas=nick nicole nina noah nora=norah oliver=olivier olivia oscar=oskar owen pamela=pam
paolo=pablo patricia=pat=trish patrick=pat paul paula=paola pauline peter=pete petra philip=phillip=philipp=phil rachel=rachael
rafael=raphael rafaela raymond=ray rebecca=becky richard=rick=rich=dick robert=roberto=rob=bob=bobby roberta robin=robyn roger
ronald=ron rose=rosa ross roy ryan sally samantha=sam samuel=sam sandro sarah=sara sean=shaun=shawn shane sharon simon
simone=simona sophia=sofia=sophie stephanie=stefanie=stefania stephen=steven=stefan=stephan=steve susan=susanne=suzanne=sue terry
theresa=teresa thomas=tomas=tom=tommy timothy=tim todd tyler valentin valentina victor=viktor victoria=vicky
william=will=bill=billy=liam`

// givenName numbers the names that a word may stand for. It is nil for any other word.
type givenName []int

var knownGivenNames = func() map[uint32]givenName {
	byHash := map[uint32]givenName{}
	for number, forms := range strings.Fields(commonGivenNames) {
		for form := range strings.SplitSeq(forms, "=") {
			hash := hashOf([]rune(form))
			byHash[hash] = append(byHash[hash], number)
		}
	}
	return byHash
}()

// credit is for two different words that are both given names. It is 0 unless they are forms of one.
func (g givenName) credit(other givenName) int32 {
	if slices.ContainsFunc(g, func(number int) bool { return slices.Contains(other, number) }) {
		return Unit * 3 / 4
	}
	return 0
}

func (s *side) hasLostGivenName() bool {
	return slices.ContainsFunc(s.terms, func(t term) bool { return t.givenName != nil && t.bond == unbound })
}
