package workbook

import (
	"encoding/binary"
	"unicode/utf16"
)

// record is one of an XLS stream, with the Continue records after it. Reading past its end gives zeros, and marks it.
type record struct {
	kind    int
	pieces  [][]byte
	isShort bool
}

// nextRecord takes a record from the start of a stream.
func nextRecord(stream *[]byte) (r record) {
	for rest := *stream; len(rest) >= 4; rest = *stream {
		kind, end := int(binary.LittleEndian.Uint16(rest)), 4+int(binary.LittleEndian.Uint16(rest[2:]))
		if end > len(rest) || r.pieces != nil && kind != recordContinue {
			break
		} else if r.pieces == nil {
			r.kind = kind
		}
		r.pieces, *stream = append(r.pieces, rest[4:end]), rest[end:]
	}
	r.isShort = r.pieces == nil
	return r
}

// left is how many bytes can be read without a break.
func (r *record) left() int {
	for len(r.pieces) > 1 && len(r.pieces[0]) == 0 {
		r.pieces = r.pieces[1:]
	}
	return len(r.pieces[0])
}

func (r *record) bytes(count int) []byte {
	read := make([]byte, count)
	for into := read; len(into) > 0 && !r.isShort; {
		r.isShort = r.left() == 0
		n := copy(into, r.pieces[0])
		into, r.pieces[0] = into[n:], r.pieces[0][n:]
	}
	return read
}

func (r *record) uint16() int    { return int(binary.LittleEndian.Uint16(r.bytes(2))) }
func (r *record) uint32() uint32 { return binary.LittleEndian.Uint32(r.bytes(4)) }

// text reads a string of so many characters ([MS-XLS] 2.5.293). After a break its width is given again.
func (r *record) text(length int) string {
	const isWide, hasPhonetics, hasRuns = 1, 4, 8
	flags, trailing := r.bytes(1)[0], int64(0)
	if flags&hasRuns != 0 {
		trailing += 4 * int64(r.uint16())
	}
	if flags&hasPhonetics != 0 {
		trailing += int64(r.uint32())
	}
	var units []uint16
	for len(units) < length && !r.isShort {
		if len(r.pieces[0]) == 0 {
			flags = r.bytes(1)[0]
		}
		if flags&isWide != 0 {
			units = append(units, uint16(r.uint16()))
		} else {
			units = append(units, uint16(r.bytes(1)[0]))
		}
	}
	for ; trailing > 0 && !r.isShort; trailing-- {
		r.bytes(1)
	}
	return string(utf16.Decode(units))
}
