package value

import (
	"testing"
	"unsafe"

	"mrjoin/joincore/spec"
)

type operation struct {
	name string
	run  func()
}

// rowOperations run once for each row or group, and so must not allocate.
func rowOperations() []operation {
	var operations []operation
	add := func(name string, run func()) { operations = append(operations, operation{name, run}) }
	var (
		amount   Amount
		instant  Instant
		evidence AmountEvidence
	)
	buf := make([]byte, 0, 64)
	for _, text := range []string{"1234.56", "-1234567890123456.78", "$1,200.50", "(1.200,5 EUR)", "１２円", "1.5E+3"} {
		cell := []byte(text)
		add("ReadAmount/"+text, func() { amount, _ = ReadAmount(cell, spec.DecimalPoint) })
		add("See/"+text, func() { evidence.See(cell) })
		add("ReadMoney/"+text, func() { ReadMoney(cell, spec.DecimalPoint) })
	}
	for _, text := range []string{"2025-01-31", "2025-01-31T13:05:09.25+08:00", "Jan 31, 2025 1:05 PM"} {
		cell := []byte(text)
		add("ReadInstant/"+text, func() { instant, _ = ReadInstant(cell, "") })
	}
	cents, tenths := amountOf("1234.56"), amountOf("-7.5")
	add("Add/equal places", func() { amount = cents.Add(cents) })
	add("Add/other places", func() { amount = cents.Add(tenths) })
	add("Compare", func() { cents.Compare(tenths) })
	add("Mean", func() { amount = cents.Mean(7) })
	add("Append", func() { buf = cents.Append(buf[:0]) })
	add("ParsePlain between two Appends", func() { buf = ParsePlain(amount.Append(buf[:0])).Append(buf[:0]) })
	add("AppendSortKey/amount", func() { buf = cents.AppendSortKey(buf[:0]) })
	add("AppendSortKey/instant", func() { buf = instant.AppendSortKey(buf[:0]) })
	return operations
}

func TestOrdinaryValuesDoNotAllocate(t *testing.T) {
	for _, op := range rowOperations() {
		if allocations := testing.AllocsPerRun(20, op.run); allocations > 0 {
			t.Errorf("%s: %v allocations", op.name, allocations)
		}
	}
}

func TestAmountIsSmall(t *testing.T) {
	if size := unsafe.Sizeof(Amount{}); size > 24 {
		t.Errorf("%d bytes", size)
	}
}

func BenchmarkRow(b *testing.B) {
	for _, op := range rowOperations() {
		b.Run(op.name, func(b *testing.B) {
			for b.Loop() {
				op.run()
			}
		})
	}
}
