package parquetfile

import (
	"hash/crc32"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/storage"
)

// pageHeader is format.PageHeader without the statistics.
type pageHeader struct {
	Type     format.PageType    `thrift:"1,required"`
	Inflated int32              `thrift:"2,required"`
	Packed   int32              `thrift:"3,required"`
	CRC      thrift.Null[int32] `thrift:"4"`
	V1       struct {
		Values   int32           `thrift:"1"`
		Encoding format.Encoding `thrift:"2"`
		Defs     format.Encoding `thrift:"3"`
		Reps     format.Encoding `thrift:"4"`
	} `thrift:"5"`
	Dictionary struct {
		Values int32 `thrift:"1"`
	} `thrift:"7"`
	V2 struct {
		Values   int32             `thrift:"1"`
		Encoding format.Encoding   `thrift:"4"`
		DefsSize int32             `thrift:"5"`
		RepsSize int32             `thrift:"6"`
		IsPacked thrift.Null[bool] `thrift:"7"`
	} `thrift:"8"`
}

// values counts those of a data page, nulls included.
func (h *pageHeader) values() int {
	switch h.Type {
	case format.DataPage:
		return int(h.V1.Values)
	case format.DataPageV2:
		return int(h.V2.Values)
	default:
		return 0
	}
}

// budget counts the bytes that all the leaves of a reading hold.
type budget struct {
	held int64
	// large lists the buffers that are worth handing on to the next reading, and spare those from the last that are still free.
	large, spare [][]byte
}

// resize returns a buffer of a size, with word.Slack. What b held is lost.
func (m *budget) resize(b []byte, size int) ([]byte, error) {
	if size+word.Slack <= cap(b) {
		return b[:size], nil
	}
	if size > MaxPage {
		return nil, tooLarge("a page of the Parquet file inflates to", MaxPage)
	}
	// The next page is often a little larger.
	roomy := size + size/16 + word.Slack
	spare := slices.IndexFunc(m.spare, func(s []byte) bool { return cap(s) >= size+size/32+word.Slack && cap(s) <= roomy+size/4 })
	if spare >= 0 {
		roomy = cap(m.spare[spare])
	}
	if err := m.take(roomy - cap(b)); err != nil {
		return nil, err
	}
	// Fresh memory costs a fault for each of the system's pages.
	const leastLarge = 64 << 10
	if cap(b) >= leastLarge {
		m.large = slices.DeleteFunc(m.large, func(l []byte) bool { return &l[:1][0] == &b[:1][0] })
	}
	if spare >= 0 {
		b = m.spare[spare][:size]
		m.spare = slices.Delete(m.spare, spare, spare+1)
	} else {
		b = make([]byte, size, roomy)
	}
	if cap(b) >= leastLarge {
		m.large = append(m.large, b)
	}
	return b, nil
}

func (m *budget) take(bytes int) error {
	m.held += int64(bytes)
	if m.held > MaxHeld {
		return tooLarge("the pages of one row group of the Parquet file inflate to", MaxHeld)
	}
	return nil
}

// pages walks the pages of a chunk.
type pages struct {
	blob storage.Blob
	*budget
	chunk *chunk
	// offset is that of the next header or body.
	offset int64
	window *window
	// ahead is how much is read at once, as each read of a browser's file is slow.
	ahead int64
}

// window holds the file from an offset on. The leaves of a wide file share one.
type window struct {
	data []byte
	at   int64
}

// peek returns at least size bytes from offset, if the file has so many.
func (p *pages) peek(size int64) (_ []byte, err error) {
	if p.offset > p.blob.Size() {
		return nil, damaged("it ends too soon")
	}
	w := p.window
	size = min(size, p.blob.Size()-p.offset)
	if p.offset < w.at || p.offset+size > w.at+int64(len(w.data)) {
		const likelyHeader = 1 << 10
		wanted := max(size, min(max(p.ahead, size+likelyHeader), p.chunk.end()-p.offset, p.blob.Size()-p.offset))
		w.data, err = p.resize(w.data, int(wanted))
		if err != nil {
			return nil, err
		}
		w.at = p.offset
		if err := readFull(p.blob, w.data, p.offset); err != nil {
			w.data = nil
			return nil, err
		}
	}
	return w.data[p.offset-w.at:], nil
}

func (p *pages) header() (*pageHeader, error) {
	const longest = 64 << 20 // It may hold two values.
	for size := int64(1); size <= longest; {
		data, err := p.peek(size)
		if err != nil {
			return nil, err
		}
		h := &pageHeader{}
		if n, err := unmarshal(data, h); err == nil && h.Inflated >= 0 && h.Packed >= 0 && h.values() >= 0 {
			p.offset += int64(n)
			return h, nil
		}
		if int64(len(data)) < size {
			break
		}
		size = 4*int64(len(data)) + 1<<10
	}
	return nil, damaged("the header of a page cannot be read")
}

func (p *pages) skipBody(h *pageHeader) { p.offset += int64(h.Packed) }

// body inflates a page into dst.
func (p *pages) body(dst []byte, h *pageHeader) ([]byte, error) {
	src, err := p.peek(int64(h.Packed))
	if err != nil {
		return nil, err
	}
	if len(src) < int(h.Packed) {
		return nil, damaged("it ends too soon")
	}
	src = src[:h.Packed]
	p.skipBody(h)
	if h.CRC.Valid && crc32.ChecksumIEEE(src) != uint32(h.CRC.V) {
		return nil, damaged("a page fails its checksum")
	}
	dst, err = p.resize(dst, int(h.Inflated))
	if err != nil {
		return nil, err
	}
	inflate, levels := inflaters[p.chunk.Codec], 0
	if h.Type == format.DataPageV2 {
		levels = int(h.V2.RepsSize) + int(h.V2.DefsSize)
		if h.V2.RepsSize < 0 || h.V2.DefsSize < 0 || levels > min(len(src), len(dst)) {
			return nil, damaged("a page cannot be read")
		}
		copy(dst, src[:levels])
		if h.V2.IsPacked.Valid && !h.V2.IsPacked.V {
			inflate = inflaters[format.Uncompressed]
		}
	}
	if levels < len(dst) && !inflate(dst[levels:], src[levels:]) {
		return nil, damaged("a page cannot be inflated")
	}
	return dst, nil
}
