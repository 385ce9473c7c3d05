package similar

import "encoding/binary"

const (
	// MostRatings is how many of a query's candidates are kept.
	MostRatings = 10
	maxLogOdds  = 40 * bit
)

// Rating is a judged candidate. A record has an agreement, and a name has evidence.
type Rating struct {
	Row       uint32
	agreement agreement
	evidence  evidence
}

// evidence is what a Calibration needs to give a name its chance.
type evidence struct {
	// odds are the candidate's own, and totals those of all the query's candidates by kind, as logarithms.
	odds                                int16
	totals                              [Kinds]int16
	kind                                Kind
	isOtherNumber, isOtherName, hasSlip bool
}

// AppendRatings appends what ReadRatings reads.
func (s Subject) AppendRatings(dst []byte, ratings []Rating) []byte {
	for _, r := range ratings {
		dst = binary.LittleEndian.AppendUint32(dst, r.Row)
		if s == Records {
			dst = binary.LittleEndian.AppendUint64(dst, uint64(r.agreement))
			continue
		}
		e := &r.evidence
		flags := byte(e.kind)<<3 | byte(oneIf(e.isOtherName)<<2|oneIf(e.hasSlip)<<1|oneIf(e.isOtherNumber))
		dst = binary.LittleEndian.AppendUint16(append(dst, flags), uint16(e.odds))
		for _, total := range e.totals {
			dst = binary.LittleEndian.AppendUint16(dst, uint16(total))
		}
	}
	return dst
}

// ReadRatings overwrites dst with all that data holds.
func (s Subject) ReadRatings(dst []Rating, data []byte) []Rating {
	dst = dst[:0]
	for len(data) > 0 {
		r := Rating{Row: binary.LittleEndian.Uint32(data)}
		data = data[4:]
		if s == Records {
			r.agreement = agreement(binary.LittleEndian.Uint64(data))
			data = data[8:]
		} else {
			r.evidence = readEvidence(data)
			data = data[3+2*Kinds:]
		}
		dst = append(dst, r)
	}
	return dst
}

func readEvidence(data []byte) evidence {
	e := evidence{kind: Kind(data[0] >> 3), isOtherName: data[0]&4 != 0, hasSlip: data[0]&2 != 0, isOtherNumber: data[0]&1 != 0}
	e.odds = int16(binary.LittleEndian.Uint16(data[1:]))
	for kind := range e.totals {
		e.totals[kind] = int16(binary.LittleEndian.Uint16(data[3+2*kind:]))
	}
	return e
}
