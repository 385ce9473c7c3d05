package shuffle

import "mrjoin/joincore/internal/text/word"

// Writer gathers records by partition and writes them out as segments whenever
// it holds its limit. Its memory is reused from task to task.
type Writer struct {
	file        *File
	parts       []partition
	held, limit int
	segments    []Segment
	// slices is how many of parts make one partition.
	slices int
}

type partition struct {
	buf           []byte
	used, records int
}

// Reset starts a blob with the given number of partitions, which are expected to take size bytes in all.
func (w *Writer) Reset(file *File, parts, size, limit int) {
	w.ResetSliced(file, parts, 1, size, limit)
}

// ResetSliced divides each partition into so many slices. Records are then added to a slice, and those are numbered through all partitions.
func (w *Writer) ResetSliced(file *File, partitions, slices, size, limit int) {
	w.slices = slices
	parts := partitions * slices
	capacity := 0
	for _, part := range w.parts {
		capacity += len(part.buf)
	}
	if len(w.parts) != parts || capacity > 2*limit {
		w.parts = make([]partition, parts)
	}
	share := min(size, limit) / parts
	for i := range w.parts {
		part := &w.parts[i]
		part.used, part.records = 0, 0
		if len(part.buf) < share*3/4 {
			part.buf = make([]byte, share)
		}
	}
	w.file, w.held, w.limit, w.segments = file, 0, limit, nil
}

// Add appends a record, whose bytes are in src, to a partition.
func (w *Writer) Add(to int, record *Record, src []byte) {
	part, size := &w.parts[to], record.Size()
	if part.used+size+word.Slack > len(part.buf) {
		part.grow(size)
	}
	record.encode(part.buf, part.used, src)
	w.count(part, size)
}

// count takes in the record that has been written at a partition's end.
func (w *Writer) count(part *partition, size int) {
	part.used += size
	part.records++
	w.held += size
	if w.held > w.limit {
		w.flush()
	}
}

// AddPair is Add for a record without flags, whose key and value may lie apart. Both need word.Slack.
func (w *Writer) AddPair(to int, key, value []byte) {
	part, size := &w.parts[to], HeaderSize+len(key)+len(value)
	if part.used+size+word.Slack > len(part.buf) {
		part.grow(size)
	}
	dst, at := part.buf, part.used
	word.Store(dst, at, uint64(len(key))|uint64(len(value))<<32)
	word.Store32(dst, at+8, 0)
	word.Copy(dst, at+HeaderSize, key, 0, len(key))
	word.Copy(dst, at+HeaderSize+len(key), value, 0, len(value))
	w.count(part, size)
}

// Begin starts a record without flags in its place. The caller appends its key and value, and hands the buffer to End.
// That is quicker than Add for bytes that are just being made, as the processor is slow to copy those.
func (w *Writer) Begin(to int) []byte {
	part := &w.parts[to]
	const usualSize = 256
	if part.used+usualSize > len(part.buf) {
		part.grow(usualSize)
	}
	return part.buf[:part.used+HeaderSize]
}

// End finishes the record whose key ends at buf[keyEnd].
func (w *Writer) End(to int, buf []byte, keyEnd int) {
	part := &w.parts[to]
	if cap(buf) != len(part.buf) {
		part.buf = buf[:cap(buf)]
	}
	word.Store(buf, part.used, uint64(keyEnd-part.used-HeaderSize)|uint64(len(buf)-keyEnd)<<32)
	word.Store32(buf, part.used+8, 0)
	w.count(part, len(buf)-part.used)
}

// AddAll is Add for a batch, with a partition for each record.
func (w *Writer) AddAll(to []uint16, records []Record, src []byte) {
	for i := w.addFitting(to, records, src, 0); i < len(records); i = w.addFitting(to, records, src, i+1) {
		w.Add(int(to[i]), &records[i], src)
	}
}

// addFitting adds records from a place on, and returns the place of the first that is traced or needs room.
// It calls nothing, so wasm keeps its variables in registers.
func (w *Writer) addFitting(to []uint16, records []Record, src []byte, i int) int {
	parts, room, to := w.parts, w.limit-w.held, to[:len(records)]
	for ; i < len(records); i++ {
		r, part := &records[i], &parts[to[i]]
		keySize, valueSize := int(r.Key.End-r.Key.Start), int(r.Value.End-r.Value.Start)
		dst, at, size := part.buf, part.used, HeaderSize+keySize+valueSize
		if r.Flags&Traced != 0 || size > room || at+size+word.Slack > len(dst) {
			break
		}
		word.Store(dst, at, uint64(keySize)|uint64(r.Flags)|uint64(valueSize)<<32)
		word.Store32(dst, at+8, r.number)
		word.Copy(dst, at+HeaderSize, src, int(r.Key.Start), keySize)
		word.Copy(dst, at+HeaderSize+keySize, src, int(r.Value.Start), valueSize)
		part.used, part.records, room = at+size, part.records+1, room-size
	}
	w.held = w.limit - room
	return i
}

// AddBytes appends raw bytes to a partition.
func (w *Writer) AddBytes(to int, data []byte) {
	part := &w.parts[to]
	part.grow(len(data))
	part.used += copy(part.buf[part.used:], data)
	w.held += len(data)
	if w.held > w.limit {
		w.flush()
	}
}

func (p *partition) grow(size int) {
	p.buf = word.Room(p.buf[:p.used], size)
	p.buf = p.buf[:cap(p.buf)]
}

func (w *Writer) flush() {
	for i := range w.parts {
		if part := &w.parts[i]; part.used > 0 {
			w.segments = append(w.segments, Segment{Blob: w.file.Name, Partition: i / w.slices, Slice: i % w.slices,
				Offset: w.file.Size, Size: int64(part.used), Records: int64(part.records)})
			w.file.Put(part.buf[:part.used])
			part.used, part.records = 0, 0
			// Sorted input fills one partition after another; they must not all stay large.
			if len(part.buf) > 4*w.limit/len(w.parts) {
				part.buf = nil
			}
		}
	}
	w.held = 0
}

// Finish writes what is left and returns the segments in the order written.
func (w *Writer) Finish() []Segment {
	w.flush()
	return w.segments
}
