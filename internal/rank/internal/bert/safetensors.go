package bert

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"unsafe"
)

// A tensorFile reads the safetensors format one tensor at a time, so that the whole file is never in memory.
// It keeps the first error, after which every read gives nil.
type tensorFile struct {
	start   int64 // of data in the file
	data    *io.SectionReader
	tensors map[string]tensorEntry
	err     error
}

type tensorEntry struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

const maxHeaderBytes = 1 << 20

var valueBytes = map[string]int{"F32": 4, "BF16": 2}

func openTensors(file io.ReaderAt, size int64) (*tensorFile, error) {
	var length uint64
	err := binary.Read(io.NewSectionReader(file, 0, 8), binary.LittleEndian, &length)
	if err != nil || length > maxHeaderBytes {
		return nil, errors.New("it is not in the safetensors format")
	}
	start := 8 + int64(length)
	f := &tensorFile{start: start, data: io.NewSectionReader(file, start, max(size-start, 0))}
	if err := json.NewDecoder(io.NewSectionReader(file, 8, int64(length))).Decode(&f.tensors); err != nil {
		return nil, fmt.Errorf("its header is damaged: %w", err)
	}
	return f, nil
}

// read gives the named tensor, in buffer if that has room.
func (f *tensorFile) read(buffer []float32, name string, shape ...int) []float32 {
	if f.err != nil {
		return nil
	}
	values, err := f.values(buffer, name, shape)
	if err != nil {
		f.err = fmt.Errorf("tensor %s %w", name, err)
	}
	return values
}

// locate gives a tensor's place in data.
func (f *tensorFile) locate(name string, shape ...int) (start, end int64, err error) {
	count := 1
	for _, length := range shape {
		count *= length
	}
	entry, ok := f.tensors[name]
	start, end = entry.Offsets[0], entry.Offsets[1]
	switch {
	case !ok:
		err = errors.New("is missing")
	case valueBytes[entry.Type] == 0:
		err = fmt.Errorf("is %s, not F32 or BF16", entry.Type)
	case !slices.Equal(entry.Shape, shape):
		err = fmt.Errorf("is %[1]s %[2]v, not %[1]s %[3]v", entry.Type, entry.Shape, shape)
	case start < 0 || end-start != int64(valueBytes[entry.Type]*count) || end > f.data.Size():
		err = errors.New("is cut short")
	}
	return start, end, err
}

// bytesOf views floats as the format stores them: little-endian, as amd64 and arm64 are.
func bytesOf(values []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
}

func (f *tensorFile) values(buffer []float32, name string, shape []int) ([]float32, error) {
	start, end, err := f.locate(name, shape...)
	if err != nil {
		return nil, err
	}
	size := valueBytes[f.tensors[name].Type]
	count := int(end-start) / size
	values := slices.Grow(buffer[:0], count)[:count]
	if _, err := f.data.ReadAt(bytesOf(values)[:size*count], start); err != nil {
		return nil, fmt.Errorf("cannot be read: %w", err)
	}
	if widen(values, size); !finite(values) {
		return nil, errors.New("holds values that are not finite numbers")
	}
	return values, nil
}

// widen makes floats of the values of so many bytes each that lie at the start of values. A BF16 is a float's upper half.
func widen(values []float32, size int) {
	stored := bytesOf(values)
	for i := len(values) - 1; i >= 0 && size == 2; i-- {
		values[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(stored[2*i:])) << 16)
	}
}

func finite(values []float32) bool {
	return !slices.ContainsFunc(values, func(v float32) bool { return v-v != 0 })
}
