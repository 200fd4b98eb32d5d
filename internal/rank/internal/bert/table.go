package bert

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/edsrzf/mmap-go"
)

// A wordTable is the words' embeddings, left in their file: they are most of a multilingual model, and a run reads few.
type wordTable struct {
	rows []byte // not aligned for floats
	size int    // of a value, in bytes
}

func mapWords(file *os.File, start, end int64, size int) (*wordTable, error) {
	mapped, err := mmap.MapRegion(file, int(end), mmap.RDONLY, 0, 0)
	if err != nil {
		return nil, fmt.Errorf("cannot be mapped: %w", err)
	}
	t := &wordTable{mapped[start:], size}
	runtime.AddCleanup(t, func(mapped mmap.MMap) { _ = mapped.Unmap() }, mapped)
	return t, nil
}

// read fills row with a token's embedding. It reports false, where the program would crash, if the file has been cut
// short or its disk has gone.
func (t *wordTable) read(row []float32, token int32) (ok bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { ok = recover() == nil }()
	copy(bytesOf(row)[:t.size*len(row)], t.rows[t.size*len(row)*int(token):])
	widen(row, t.size)
	runtime.KeepAlive(t)
	return true
}
