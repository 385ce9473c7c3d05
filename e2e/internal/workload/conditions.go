//go:build !wasm

package workload

import (
	"strconv"
	"time"
)

// order is a left row of a product and a time. Products from the right table's count on are unknown.
type order struct{ n, product, seconds int }

const orderHeader = "key,order,note,amount,time"

func newOrder(n, products, seconds int) order {
	return order{n, below(products+products/20, 1, n), below(seconds, 3, n)}
}

func (o order) append(row []byte) []byte {
	row = plain.appendText(appendNumber(plain.appendKey(row, o.product), uint64(o.n)), random(2, o.n))
	return appendTime(appendCents(row, below(100_000, 4, o.n)), o.seconds, time.DateTime)
}

// Nearest gives each order the latest price of its product, which has a hundred.
func Nearest(leftRows, rightRows int) Matching {
	const each, period = 100, 4 * day
	products := rightRows / each
	since := func(price int) int { return price%each*period + below(period, 5, price) }
	appendPrice := func(row []byte, price int) []byte {
		return appendCents(appendTime(row, since(price), time.DateTime), below(100_000, 6, price))
	}
	return Matching{Name: "nearest", Flags: []string{"--on", "key", "--nearest", "time=since"},
		left: sheet{orderHeader, leftRows, func(row []byte, n int) []byte { return newOrder(n, products, each*period).append(row) }},
		right: sheet{"key,since,price", rightRows, func(row []byte, n int) []byte {
			price := shuffled(n, rightRows)
			return appendPrice(plain.appendKey(row, price/each), price)
		}},
		result: sheet{orderHeader + ",since,price", leftRows, func(row []byte, n int) []byte {
			o := newOrder(n, products, each*period)
			price := o.product*each + o.seconds/period
			if since(price) > o.seconds {
				price--
			}
			row = o.append(row)
			if o.product >= products || price < o.product*each {
				return append(row, ",,\n"...)
			}
			return append(appendPrice(row, price), '\n')
		}}}
}

// Between gives each order the offer that ran at its time. A product has ten, with gaps between them.
func Between(leftRows, rightRows int) Matching {
	const each, period = 10, 40 * day
	products := rightRows / each
	days := func(offer int) (first, last int) {
		start := offer % each * period
		return start + below(4, 5, offer)*day, start + period - (1+below(4, 6, offer))*day
	}
	appendOffer := func(row []byte, offer int) []byte {
		first, last := days(offer)
		return appendCents(appendTime(appendTime(row, first, time.DateOnly), last, time.DateOnly), below(100_000, 7, offer))
	}
	return Matching{Name: "between", Flags: []string{"--on", "key", "--between", "time=starts,ends"},
		left: sheet{orderHeader, leftRows, func(row []byte, n int) []byte { return newOrder(n, products, each*period).append(row) }},
		right: sheet{"key,starts,ends,price", rightRows, func(row []byte, n int) []byte {
			offer := shuffled(n, rightRows)
			return appendOffer(plain.appendKey(row, offer/each), offer)
		}},
		result: sheet{orderHeader + ",starts,ends,price", leftRows, func(row []byte, n int) []byte {
			o := newOrder(n, products, each*period)
			offer := o.product*each + o.seconds/period
			first, last := days(offer)
			row = o.append(row)
			if o.product >= products || o.seconds < first || o.seconds >= last+day {
				return append(row, ",,,\n"...)
			}
			return append(appendOffer(row, offer), '\n')
		}}}
}

// Bands finds the band that holds each amount, with no equal key. With covered, a last band holds them all.
func Bands(leftRows, rightRows int, covered bool) Matching {
	const width, header = 1000, "order,note,amount"
	ends := func(band int) (low, high int) {
		if band == rightRows {
			return 0, rightRows * width
		}
		return band*width + below(width/10, 5, band), (band+1)*width - 1 - below(width/10, 6, band)
	}
	appendBand := func(row []byte, band int) []byte {
		low, high := ends(band)
		return appendCents(appendCents(plain.appendKey(row, band), low), high)
	}
	amount := func(n int) int { return below(rightRows*width, 1, n) }
	appendOrder := func(row []byte, n int) []byte {
		return appendCents(plain.appendText(strconv.AppendInt(row, int64(n), 10), random(2, n)), amount(n))
	}
	m := Matching{Name: "bands", Flags: []string{"--between", "amount=low,high"},
		left: sheet{header, leftRows, appendOrder},
		right: sheet{"band,low,high", rightRows, func(row []byte, n int) []byte {
			if n < rightRows {
				n = shuffled(n, rightRows)
			}
			return appendBand(row, n)
		}},
		result: sheet{header + ",band,low,high", leftRows, func(row []byte, n int) []byte {
			low, high := ends(amount(n) / width)
			if low <= amount(n) && amount(n) <= high {
				row = append(appendBand(append(appendOrder(row, n), ','), amount(n)/width), '\n')
			} else if !covered {
				row = append(appendOrder(row, n), ",,,\n"...)
			}
			if covered {
				row = append(appendBand(append(appendOrder(row, n), ','), rightRows), '\n')
			}
			return row
		}}}
	if covered {
		m.Name, m.right.rows = "covered", rightRows+1
	}
	return m
}

// Contains finds an invoice's number among the words of each payment's description. One in ten is unknown.
func Contains(leftRows, rightRows int) Matching {
	const header = "payment,description,amount"
	invoice := func(n int) int { return below(rightRows+rightRows/9, 1, n) }
	appendInvoice := func(row []byte, n int) []byte { return plain.appendKey(append(row, "INV-"...), n) }
	appendPayment := func(row []byte, n int) []byte {
		row = append(append(strconv.AppendInt(row, int64(n), 10), ",Transfer from "...), words[below(len(words), 2, n)]...)
		row = append(appendInvoice(append(row, " Ltd for "...), invoice(n)), " ref "...)
		return appendCents(strconv.AppendInt(row, int64(below(1_000_000, 3, n)), 10), below(100_000, 4, n))
	}
	appendRight := func(row []byte, n int) []byte { return plain.appendText(appendInvoice(row, n), random(0, n)) }
	return Matching{Name: "contains", Flags: []string{"--contains", "description=invoice"},
		left:  sheet{header, leftRows, appendPayment},
		right: sheet{"invoice,customer", rightRows, appendRight},
		result: sheet{header + ",invoice,customer", leftRows, func(row []byte, n int) []byte {
			row = appendPayment(row, n)
			if invoice(n) >= rightRows {
				return append(row, ",,\n"...)
			}
			return append(appendRight(append(row, ','), invoice(n)), '\n')
		}}}
}
