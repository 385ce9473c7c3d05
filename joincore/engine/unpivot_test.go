package engine_test

import (
	"testing"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func TestColumnsAreTurnedIntoRows(t *testing.T) {
	const budget = "Jan,account,\"Feb, late\",Mar\n1,rent,\"a,b\",\n ,food,NA,0\n,none,,\n"
	r := newRig(t)
	r.gives(r.chain("alone unpivot-except:account", budget), spec.CSV,
		"account,name,value\nrent,Jan,1\nrent,\"Feb, late\",\"a,b\"\nfood,\"Feb, late\",NA\nfood,Mar,0\n", "left nothing of 1 row")
	r.gives(r.chain("alone unpivot-except:Name", "Name,a\nx,1\n"), spec.CSV, "Name,name,value\nx,a,1\n", "")
	r.gives(r.chain("alone unpivot-except:account,3 into:month,sum blank-keys:0 keep:month,sum", budget), spec.CSV, "month,sum\nJan,1\n", "left nothing of 2 rows")
}

func TestTurnedCellsKeepTheNotationOfTheirOwnColumn(t *testing.T) {
	r := newRig(t)
	r.gives(r.chain("alone unpivot-except:k total:sum:value", "k;de;us\na;1.200;1.200\nb;0,5;0.25\n"), spec.CSV, "sum_value\n1201.950\n", "")
}

func TestAColumnThatIsUnlikeTheOthersIsNamed(t *testing.T) {
	r := newRig(t)
	const choices = "alone unpivot-except:k total:sum:value"
	r.gives(r.chain(choices, "k,North,South,Grand total\na,1,2,3\n"), spec.CSV, "sum_value\n6\n", `"Grand total" became rows too`)
	r.gives(r.chain(choices, "k,Centre,Jan,Feb-25,2025,YTD\na,7,1,2,3,6\n"), spec.CSV, "sum_value\n19\n", `"Centre", "YTD" became rows too`)
	r.gives(r.chain("alone unpivot-except:k add:next=name-1 keep:next", "k,2025-01-01,2025-02-01\na,1,2\n"), spec.CSV, "next\n2024-12-31\n2025-01-31\n", "")
}

func TestUnpivotingRefusesWhatItCannotDo(t *testing.T) {
	r := newRig(t)
	r.refuses(r.chain("alone unpivot-except:a,b", "a,b\n1,2\n"), fault.Column, "none is left")
	r.refuses(r.chain("alone unpivot-except:name", "name,b\nx,2\n"), fault.Column, `cannot be named "name"`)
	r.refuses(r.chain("alone into:x,y", "a,b\n1,2\n"), fault.Usage, "none that stays")
	r.refuses(r.chain("alone unpivot-except:a into:x", "a,b\n1,2\n"), fault.Usage, "two different names")
}
