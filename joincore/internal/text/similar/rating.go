package similar

import "encoding/binary"

const (
	maxRatings = 3
	maxLogOdds = 40 * bit
	// EvidenceSize is how many bytes Evidence.Append adds.
	EvidenceSize = 3 + 2*int(Kinds)
)

// Rating is a judged candidate.
type Rating struct {
	Key      Key
	Evidence Evidence
}

// Evidence is what a Calibration needs to give a candidate its chance.
type Evidence struct {
	// odds are the candidate's own, and totals those of all the query's candidates by kind, as logarithms.
	odds                                int16
	totals                              [Kinds]int16
	kind                                Kind
	isOtherNumber, isOtherName, hasSlip bool
}

// Append appends what ReadEvidence reads.
func (e Evidence) Append(dst []byte) []byte {
	flags := byte(e.kind)<<3 | byte(oneIf(e.isOtherName)<<2|oneIf(e.hasSlip)<<1|oneIf(e.isOtherNumber))
	dst = binary.LittleEndian.AppendUint16(append(dst, flags), uint16(e.odds))
	for _, total := range e.totals {
		dst = binary.LittleEndian.AppendUint16(dst, uint16(total))
	}
	return dst
}

// ReadEvidence reads what Append wrote, and returns the bytes after it.
func ReadEvidence(data []byte) (e Evidence, rest []byte) {
	e = Evidence{kind: Kind(data[0] >> 3), isOtherName: data[0]&4 != 0, hasSlip: data[0]&2 != 0, isOtherNumber: data[0]&1 != 0}
	e.odds = int16(binary.LittleEndian.Uint16(data[1:]))
	for kind := range e.totals {
		e.totals[kind] = int16(binary.LittleEndian.Uint16(data[3+2*kind:]))
	}
	return e, data[EvidenceSize:]
}
