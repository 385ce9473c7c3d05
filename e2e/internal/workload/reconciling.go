//go:build !wasm

package workload

import (
	"strconv"
	"time"
)

// Passes looks people up by mail, or else by phone. Of ten, six have a known mail address, three only a known phone, and one neither.
func Passes(leftRows, rightRows int) Matching {
	const header = "visit,mail,phone,note"
	appendMail := func(row []byte, person int) []byte {
		return append(plain.appendKey(append(row, ','), person), "@example.org"...)
	}
	appendPhone := func(row []byte, person int) []byte { return appendNumber(row, uint64(5_550_000_000+7*person)) }
	passOf := func(n int) int { return []int{1, 1, 1, 1, 1, 1, 2, 2, 2, 3}[below(10, 2, n)] }
	appendVisit := func(row []byte, n int) []byte {
		person := below(rightRows, 1, n)
		row = appendMail(strconv.AppendInt(row, int64(n), 10), person+rightRows*(passOf(n)-1))
		return plain.appendText(appendPhone(row, person+rightRows*(passOf(n)/3)), random(3, n))
	}
	appendPerson := func(row []byte, n int) []byte {
		return plain.appendText(appendPhone(appendMail(strconv.AppendInt(row, int64(n), 10), n), n), random(4, n))
	}
	return Matching{Name: "passes", Flags: []string{"--on", "mail=email", "or", "--on", "phone=tel"},
		left:  sheet{header, leftRows, appendVisit},
		right: sheet{"id,email,tel,name", rightRows, appendPerson},
		result: sheet{header + ",id,email,tel,name,match_pass", leftRows, func(row []byte, n int) []byte {
			row = appendVisit(row, n)
			if passOf(n) == 3 {
				return append(row, ",,,,,\n"...)
			}
			return append(appendNumber(appendPerson(append(row, ','), below(rightRows, 1, n)), uint64(passOf(n))), '\n')
		}}}
}

// Overlaps gives each stay of up to two weeks the works in its room. A room has ten, of 30 days in each 40.
func Overlaps(leftRows, rightRows int) Matching {
	const header, each, period, length = "key,stay,note,arrives,leaves", 10, 40, 30
	rooms := rightRows / each
	stayOf := func(n int) (room, first, last int) {
		first = below(each*period, 3, n)
		return below(rooms+rooms/20, 1, n), first, first + below(14, 4, n)
	}
	appendDays := func(row []byte, first, last int) []byte {
		return appendTime(appendTime(row, first*day, time.DateOnly), last*day, time.DateOnly)
	}
	appendStay := func(row []byte, n int) []byte {
		room, first, last := stayOf(n)
		return appendDays(plain.appendText(appendNumber(plain.appendKey(row, room), uint64(n)), random(2, n)), first, last)
	}
	appendWork := func(row []byte, work int) []byte {
		return appendCents(appendDays(row, work%each*period, work%each*period+length-1), below(100_000, 5, work))
	}
	return Matching{Name: "overlaps", Flags: []string{"--on", "key", "--overlaps", "arrives,leaves=starts,ends"},
		left: sheet{header, leftRows, appendStay},
		right: sheet{"key,starts,ends,cost", rightRows, func(row []byte, n int) []byte {
			return appendWork(plain.appendKey(row, n%rooms), n%rooms*each+n/rooms)
		}},
		result: sheet{header + ",starts,ends,cost", leftRows, func(row []byte, n int) []byte {
			room, first, last := stayOf(n)
			start := len(row)
			for work := 0; work < each && room < rooms; work++ {
				if first < work*period+length && last >= work*period {
					row = append(appendWork(appendStay(row, n), room*each+work), '\n')
				}
			}
			if len(row) == start {
				return append(appendStay(row, n), ",,,\n"...)
			}
			return row
		}}}
}

// AllOverlap has ranges that each hold every left value, of which the first is taken.
func AllOverlap(leftRows, rightRows int) Matching {
	const header = "order,amount"
	appendOrder := func(row []byte, n int) []byte {
		return appendCents(strconv.AppendInt(row, int64(n), 10), rightRows+below(leftRows, 1, n))
	}
	appendBand := func(row []byte, n int) []byte {
		return appendCents(appendCents(plain.appendKey(row, n), shuffled(n, rightRows)), rightRows+leftRows+below(rightRows, 2, n))
	}
	return Matching{Name: "all ranges overlap", Flags: []string{"--between", "amount=low,high", "--match", "first", "--memory", "32MB"},
		left:  sheet{header, leftRows, appendOrder},
		right: sheet{"band,low,high", rightRows, appendBand},
		result: sheet{header + ",band,low,high", leftRows, func(row []byte, n int) []byte {
			return append(appendBand(append(appendOrder(row, n), ','), 0), '\n')
		}}}
}

// Places finds the nearest shop of each customer. The shops stand about a tenth of a degree apart, and each customer is close to one.
// With byKey, the same tables are joined by that shop's key.
func Places(leftRows, rightRows int, byKey bool) Matching {
	const header, inRow, apart = "key,customer,lat,lon", 400, 10_000
	appendDegrees := func(row []byte, units int) []byte {
		return strconv.AppendFloat(append(row, ','), float64(units)/1e5, 'f', 5, 64)
	}
	appendNear := func(row []byte, shop, seed, n int) []byte {
		row = appendDegrees(row, 2_000_000+shop/inRow%inRow*apart+below(apart/5, seed, n))
		return appendDegrees(row, shop%inRow*apart+shop/(inRow*inRow)*inRow*apart-18_000_000+below(apart/5, seed+1, n))
	}
	appendCustomer := func(row []byte, n int) []byte {
		return appendNear(appendNumber(plain.appendKey(row, below(rightRows, 1, n)), uint64(n)), below(rightRows, 1, n), 2, n)
	}
	m := Matching{Name: "nearest place", Flags: []string{"--nearest-place", "lat,lon=y,x"},
		left: sheet{header, leftRows, appendCustomer},
		right: sheet{"shop,y,x", rightRows, func(row []byte, n int) []byte {
			return appendNear(plain.appendKey(row, shuffled(n, rightRows)), shuffled(n, rightRows), 4, shuffled(n, rightRows))
		}}}
	if byKey {
		m.Flags = []string{"--on", "key=shop"}
	}
	return m
}
