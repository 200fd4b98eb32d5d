package encoder

import (
	"errors"
	"math"
	"testing"

	"github.com/localbrowse/localbrowse/internal/library"
)

// The wanted values are those of the model in floats, computed with numpy.
func TestSimilaritiesAreThoseOfTheFloatModel(t *testing.T) {
	loaded, err := Load()
	if errors.Is(err, ErrMissing) {
		t.Skip("skipped: " + err.Error())
	} else if err != nil {
		t.Fatal(err)
	}
	vectors, err := loaded.Embed(t.Context(), []string{"When does the shop open?", "Der Laden öffnet um neun.", "商店九点开门。", "Moss grows on stones."})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{0.802, 0.790, 0.523} {
		if got := library.Similarity(vectors[0], vectors[i+1]); math.Abs(got-want) > 0.015 {
			t.Errorf("text %d has %.3f, want %.3f", i+1, got, want)
		}
	}
}
