package bert

import (
	"slices"
	"testing"
)

func TestBF16ValuesAreWidenedInPlace(t *testing.T) {
	values := make([]float32, 3)
	copy(bytesOf(values), []byte{0x80, 0x3f, 0x20, 0xc0, 0x00, 0x3f})
	if widen(values, 2); !slices.Equal(values, []float32{1, -2.5, 0.5}) {
		t.Errorf("got %v", values)
	}
}
