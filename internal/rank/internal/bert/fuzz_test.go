package bert

import (
	"bytes"
	"encoding/binary"
	"testing"
)

func FuzzTensors(f *testing.F) {
	f.Add([]byte(`{"w":{"dtype":"F32","shape":[2,2],"data_offsets":[0,16]}}`), make([]byte, 16))
	f.Fuzz(func(t *testing.T, header, data []byte) {
		file := append(append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...), data...)
		tensors, err := openTensors(bytes.NewReader(file), int64(len(file)))
		if err != nil {
			return
		}
		if values := tensors.read(nil, "w", 2, 2); tensors.err == nil && len(values) != 4 {
			t.Errorf("got %v and no error", values)
		}
	})
}
