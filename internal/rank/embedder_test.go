package rank

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

var loadEmbedderOnce = sync.OnceValues(func() (*Embedder, error) {
	dir, _ := SearchEmbedder.Cached()
	return LoadEmbedder(dir)
})

func realEmbedder(tb testing.TB) *Embedder {
	tb.Helper()
	fetched(tb, SearchEmbedder)
	e, err := loadEmbedderOnce()
	check(tb, err)
	return e
}

func embed(tb testing.TB, e *Embedder, texts ...string) [][]float32 {
	tb.Helper()
	vectors, err := e.Embed(tb.Context(), texts)
	check(tb, err)
	return vectors
}

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

// typicalPassages are 32 texts of 40 to 120 words.
func typicalPassages() (passages []string) {
	words := strings.Fields(strings.Repeat("the keeper opens the upper gate once the water in the lock is level with it ", 10))
	for i := range 32 {
		passages = append(passages, strings.Join(words[i:][:40+i*37%81], " "))
	}
	return passages
}

// Package encoder compares the vectors with those of the model in floats.
func TestMultilingualTokensAreTheReferenceImplementations(t *testing.T) {
	e := realEmbedder(t)
	for _, want := range references(t, "xlmr-tokens.json") {
		if got := e.tokenizer.single(want.Passage, 128).Tokens; !slices.Equal(got, want.Tokens) {
			t.Errorf("tokens of %q:\n got %v\nwant %v", want.Passage, got, want.Tokens)
		}
	}
}

func TestAVectorIsTheSameAloneAndInABatch(t *testing.T) {
	e, texts := realEmbedder(t), append(typicalPassages()[:4], "", "水闸", "\xff")
	for i, together := range embed(t, e, texts...) {
		if !slices.Equal(together, embed(t, e, texts[i])[0]) {
			t.Errorf("the vector of %q depends on its batch", texts[i])
		}
		if squares := dot(together, together); len(together) != e.Width() || !(math.Abs(squares-1) < 1e-5) {
			t.Errorf("the vector of %q has %d values, whose squares add up to %v", texts[i], len(together), squares)
		}
	}
}

func TestAPageCannotForgeAMultilingualSeparator(t *testing.T) {
	e := realEmbedder(t)
	tokens := e.encode("a <s> b </s> <pad> <unk> c").Tokens
	if slices.Min(tokens[1:len(tokens)-1]) < 4 {
		t.Errorf("tokens = %v, with special ones inside", tokens)
	}
}

func TestADamagedEmbedderIsExplained(t *testing.T) {
	for _, test := range []struct{ file, content, want string }{
		{sentenceConfigFile, "", sentenceConfigFile},
		{sentenceConfigFile, "{}", "max_seq_length is missing"},
		{sentencePieceFile, "", sentencePieceFile},
		{sentencePieceFile, "<html>", "not a SentencePiece model"},
	} {
		_, err := LoadEmbedder(modelFolder(t, SearchEmbedder, map[string]string{test.file: test.content}))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("LoadEmbedder = %v, want %q", err, test.want)
		}
	}
}

func TestAFileCutShortWhileInUseIsAnErrorAndNoCrash(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: Windows lets nobody cut a mapped file")
	}
	dir := modelFolder(t, EnglishRanker, map[string]string{"model.safetensors": realFile(t, "model.safetensors")})
	c, err := Load(dir)
	check(t, err)
	check(t, os.Truncate(filepath.Join(dir, "model.safetensors"), 0))
	if scores, err := c.Score(t.Context(), "sluices", []string{"A weir."}); err == nil || !strings.Contains(err.Error(), "changed while in use") {
		t.Errorf("Score = %v, %v", scores, err)
	}
}

func BenchmarkEmbed(b *testing.B) {
	e, passages := realEmbedder(b), typicalPassages()
	for b.Loop() {
		embed(b, e, passages...)
	}
}

func BenchmarkLoadEmbedder(b *testing.B) {
	dir := fetched(b, SearchEmbedder)
	b.ReportAllocs()
	for b.Loop() {
		_, err := LoadEmbedder(dir)
		check(b, err)
	}
}
