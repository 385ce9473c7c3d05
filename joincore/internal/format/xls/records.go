package xls

import (
	"cmp"
	"encoding/binary"
	"errors"
)

// The types of record, by their names in [MS-XLS].
const (
	recordFormula    = 0x0006
	recordEOF        = 0x000A
	recordCalcMode   = 0x000D
	recordDate1904   = 0x0022
	recordFilePass   = 0x002F
	recordContinue   = 0x003C
	recordUncalced   = 0x005E
	recordSaveRecalc = 0x005F
	recordColInfo    = 0x007D
	recordWsBool     = 0x0081
	recordBoundSheet = 0x0085
	recordMulRK      = 0x00BD
	recordRString    = 0x00D6
	recordXF         = 0x00E0
	recordMergeCells = 0x00E5
	recordSST        = 0x00FC
	recordLabelSST   = 0x00FD
	recordRecalcID   = 0x01C1
	recordNumber     = 0x0203
	recordLabel      = 0x0204
	recordBoolErr    = 0x0205
	recordString     = 0x0207
	recordRow        = 0x0208
	recordArray      = 0x0221
	recordTable      = 0x0236
	recordRK         = 0x027E
	recordFormat     = 0x041E
	recordShrFmla    = 0x04BC
	recordBOF        = 0x0809
	recordFeature11  = 0x0872
	recordFeature12  = 0x0878
)

const headerBytes = 4

var (
	errEndsEarly   = errors.New("its records end early")
	errShortRecord = errors.New("a record is too short")
)

// records goes through the records of a stream, and through the fields of the current one.
// A fault sticks: all later fields are zero, and there is no next record.
type records struct {
	stream []byte
	// start is where the current record begins, and end where the next one does.
	start, end int
	id         int
	// unread is what is left of the current record.
	unread []byte
	err    error
	// units is scratch space for a string.
	units []uint16
}

// moveTo makes the record at an offset the current one. A reader stops at an EOF record, so the stream's end is a fault.
func (r *records) moveTo(offset int) bool {
	if offset < 0 || offset > len(r.stream)-headerBytes {
		r.fail(errEndsEarly)
	}
	if r.err != nil {
		return false
	}
	r.start = offset
	r.id = int(binary.LittleEndian.Uint16(r.stream[offset:]))
	r.end = offset + headerBytes + int(binary.LittleEndian.Uint16(r.stream[offset+2:]))
	if r.end > len(r.stream) {
		r.fail(errEndsEarly)
		return false
	}
	r.unread = r.stream[offset+headerBytes : r.end]
	return true
}

func (r *records) next() bool { return r.moveTo(r.end) }

// nextIs reports whether the record after the current one has that type.
func (r *records) nextIs(id int) bool {
	return r.end+headerBytes <= len(r.stream) && int(binary.LittleEndian.Uint16(r.stream[r.end:])) == id
}

func (r *records) fail(err error) {
	r.err = cmp.Or(r.err, err)
	r.unread = nil
}

// carryOn moves to the CONTINUE record that holds more of the current one.
func (r *records) carryOn() bool {
	if !r.nextIs(recordContinue) {
		r.fail(errShortRecord)
	}
	return r.next()
}

// uint reads a field of up to eight bytes.
func (r *records) uint(size int) (value uint64) {
	for i := range size {
		for len(r.unread) == 0 {
			if !r.carryOn() {
				return 0
			}
		}
		value |= uint64(r.unread[0]) << (8 * i)
		r.unread = r.unread[1:]
	}
	return value
}

func (r *records) uint8() int  { return int(r.uint(1)) }
func (r *records) uint16() int { return int(r.uint(2)) }
func (r *records) uint32() int { return int(r.uint(4)) }

func (r *records) skip(size int) {
	for size > len(r.unread) {
		size -= len(r.unread)
		if !r.carryOn() {
			return
		}
	}
	r.unread = r.unread[size:]
}
