package index

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

const (
	width               = 384
	passagesPerDocument = 20
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// vectorOf gives a passage's vector. Those of one document share a part, as real ones do.
func vectorOf(passage int) []float32 {
	own, shared := rand.New(rand.NewPCG(uint64(passage), 1)), rand.New(rand.NewPCG(uint64(passage/passagesPerDocument), 2))
	vector, squares := make([]float32, width), 0.0
	for i := range vector {
		value := own.NormFloat64() + shared.NormFloat64()
		vector[i], squares = float32(value), squares+value*value
	}
	for i := range vector {
		vector[i] /= float32(math.Sqrt(squares))
	}
	return vector
}

func synthetic(tb testing.TB, passages int) *Index {
	const documentsAtOnce = 500
	x, err := Open(filepath.Join(tb.TempDir(), "index.db"))
	must(tb, err)
	tb.Cleanup(func() { must(tb, x.Close()) })
	must(tb, x.adopt(tb.Context(), "synthetic"))
	var entries []Entry
	var parts []Part
	for document := range passages / passagesPerDocument {
		entries = append(entries, new(Analyser).Analyse(Document{Key: fmt.Sprint("/documents/", document), Text: "text"}))
		part := Part{Document: int64(document + 1), IsLast: true}
		for i := document * passagesPerDocument; i < (document+1)*passagesPerDocument; i++ {
			part.Passages = append(part.Passages, Passage{strconv.Itoa(i), Digest(strconv.Itoa(i)), vectorOf(i)})
		}
		if parts = append(parts, part); len(parts) == documentsAtOnce || (document+1)*passagesPerDocument == passages {
			must(tb, x.Put(tb.Context(), entries))
			must(tb, x.PutParts(tb.Context(), parts))
			entries, parts = nil, nil
		}
	}
	return x
}

func nearestTo(tb testing.TB, x *Index, passage int) (texts []string) {
	found, err := x.Nearest(tb.Context(), Meaning{
		Encoder: "synthetic", Vector: vectorOf(passage), Admit: func(string) bool { return true }, Limit: 10, PerDocument: 10,
	})
	must(tb, err)
	for _, near := range found {
		texts = append(texts, near.Text)
	}
	return texts
}

func TestTheNearestAreThoseOfAnExactScan(t *testing.T) {
	const passages, asked = 3 * rescored, 2777
	exact, similarity := make([]string, passages), map[string]float64{}
	query := vectorOf(asked)
	for i := range exact {
		exact[i] = strconv.Itoa(i)
		similarity[exact[i]] = cosine(query, quantize(vectorOf(i)))
	}
	slices.SortFunc(exact, func(a, b string) int { return cmp.Compare(similarity[b], similarity[a]) })
	if got := nearestTo(t, synthetic(t, passages), asked); !slices.Equal(got, exact[:10]) || similarity[got[0]] < 0.999 {
		t.Errorf("got %v, want %v", got, exact[:10])
	}
}
