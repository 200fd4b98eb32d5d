package rank

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// fetched gives a model's folder, and downloads it if need be.
func fetched(tb testing.TB, m Model) string {
	tb.Helper()
	if _, tried := fetchErrors[m.Name]; !tried {
		_, fetchErrors[m.Name] = m.Fetch(tb.Context(), nil)
	}
	if err := fetchErrors[m.Name]; err != nil {
		tb.Skipf("skipped: the model cannot be had: %v", err)
	}
	dir, _ := m.Cached()
	return dir
}

var (
	fetchErrors = map[string]error{}
	loadOnce    = sync.OnceValues(func() (*CrossEncoder, error) {
		dir, _ := Cached()
		return Load(dir)
	})
)

func realModel(tb testing.TB) (c *CrossEncoder, dir string) {
	tb.Helper()
	dir = fetched(tb, EnglishRanker)
	c, err := loadOnce()
	check(tb, err)
	return c, dir
}

func score(tb testing.TB, c *CrossEncoder, query string, passages ...string) []float64 {
	tb.Helper()
	scores, err := c.Score(tb.Context(), query, passages)
	check(tb, err)
	return scores
}

// typicalCall is 30 pairs of 50 tokens on average.
func typicalCall() (query string, passages []string) {
	words := strings.Fields(strings.Repeat("the keeper opens the upper gate once the water in the lock is level with it ", 6))
	for i := range 30 {
		passages = append(passages, strings.Join(words[i:][:18+i*7%45], " "))
	}
	return "when does the upper gate open?", passages
}

// A reference is what Hugging Face's own code gives, in floats.
type reference struct {
	Query, Passage string
	Tokens         []int32
	Score          float64
}

func references(t *testing.T, name string) []reference {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	check(t, err)
	var file struct{ Cases []reference }
	check(t, json.Unmarshal(data, &file))
	if len(file.Cases) == 0 {
		t.Fatal("the reference has no cases")
	}
	return file.Cases
}

func TestTokensAndScoresAreTheReferenceImplementations(t *testing.T) {
	c, _ := realModel(t)
	var gaps []float64
	for _, want := range references(t, "ranker.json") {
		if got := c.encode(want.Query, want.Passage).Tokens; !slices.Equal(got, want.Tokens) {
			t.Errorf("tokens of %q:\n got %v\nwant %v", want.Passage, got, want.Tokens)
		}
		gaps = append(gaps, math.Abs(score(t, c, want.Query, want.Passage)[0]-want.Score))
	}
	// Rounding to 8 bits moves a score by a few hundredths, and now and then by more.
	slices.Sort(gaps)
	t.Logf("off by %.3f", gaps)
	if !(gaps[len(gaps)/2] < 0.08 && gaps[len(gaps)-1] < 0.4) {
		t.Error("the scores are too far off")
	}
}

func TestAScoreIsTheSameAloneInABatchAndBesideOtherCalls(t *testing.T) {
	c, _ := realModel(t)
	query, passages := typicalCall()
	passages = append(passages[:9], "", strings.Repeat("gate ", 400), "gate")
	together := score(t, c, query, passages...)
	var callers sync.WaitGroup
	for i := range passages {
		callers.Go(func() {
			alone, err := c.Score(t.Context(), query, passages[i:i+1])
			if err != nil || alone[0] != together[i] {
				t.Errorf("passage %d alone = %v, %v; in the batch %v", i, alone, err, together[i])
			}
		})
	}
	callers.Wait()
	if none := score(t, c, query); len(none) != 0 {
		t.Errorf("no passages gave %v", none)
	}
}

func TestAPageCannotForgeASeparator(t *testing.T) {
	c, _ := realModel(t)
	if forged, plain := c.encode("q", "[SEP]").Tokens, c.encode("q", "[ sep ]").Tokens; !slices.Equal(forged, plain) {
		t.Errorf("tokens = %v, want %v", forged, plain)
	}
}

// cancelAfter ends once it has been asked so many times whether it has ended.
type cancelAfter struct {
	context.Context
	mu     sync.Mutex
	checks int
}

func (c *cancelAfter) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.checks--; c.checks < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingMidwayGivesNoScoresAndSpoilsNoLaterCall(t *testing.T) {
	c, _ := realModel(t)
	query, passages := typicalCall()
	before := score(t, c, query, passages[0])
	scores, err := c.Score(&cancelAfter{Context: t.Context(), checks: len(passages) + 5}, query, passages)
	if scores != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("Score = %v, %v", scores, err)
	}
	if after := score(t, c, query, passages[0]); !slices.Equal(before, after) {
		t.Errorf("the score changed from %v to %v", before, after)
	}
}

// modelFolder is a real model's folder with some files replaced, or left out where their content is empty.
func modelFolder(t *testing.T, m Model, changes map[string]string) string {
	source := fetched(t, m)
	dir := t.TempDir()
	for _, file := range m.files {
		if _, changed := changes[file.Name]; !changed {
			if err := os.Symlink(filepath.Join(source, file.Name), filepath.Join(dir, file.Name)); err != nil {
				t.Skipf("skipped: %v", err)
			}
		}
	}
	for name, content := range changes {
		if content != "" {
			check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		}
	}
	return dir
}

func realFile(t *testing.T, name string) string {
	_, dir := realModel(t)
	data, err := os.ReadFile(filepath.Join(dir, name))
	check(t, err)
	return string(data)
}

func TestADamagedFolderIsExplained(t *testing.T) {
	config, weights := realFile(t, "config.json"), realFile(t, "model.safetensors")[:100_000]
	for _, test := range []struct{ file, content, want string }{
		{"config.json", "", "config.json"},
		{"config.json", "<html>", "config.json: invalid character"},
		{"config.json", strings.Replace(config, `"bert"`, `"xlm-roberta"`, 1), `"xlm-roberta" with "gelu", not "bert"`},
		{"config.json", strings.Replace(config, `heads": 12`, `heads": 0`, 1), "out of range"},
		{"config.json", strings.Replace(config, `heads": 12`, `heads": 5`, 1), "not supported"},
		{"config.json", strings.Replace(config, `layers": 6`, `layers": 7`, 1), "layer.6.attention.self.query.weight is missing"},
		{"config.json", strings.Replace(config, "384", "768", 1), "not F32 [30522 768]"},
		{"model.safetensors", "", "model.safetensors"},
		{"model.safetensors", "version https://git-lfs.github.com/spec/v1", "not in the safetensors format"},
		{"model.safetensors", weights[:500], "header is damaged"},
		{"model.safetensors", weights, "cut short"},
		{"vocab.txt", "", "vocab.txt or tokenizer.json"},
		{"vocab.txt", "[CLS]\n", "has 1 tokens"},
	} {
		_, err := Load(modelFolder(t, EnglishRanker, map[string]string{test.file: test.content}))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("Load = %v, want %q", err, test.want)
		}
	}
}

func TestEitherFormOfTheVocabularyWillDo(t *testing.T) {
	original, _ := realModel(t)
	lines, numbers := realFile(t, "vocab.txt"), map[string]int{}
	for i, piece := range strings.Split(strings.TrimSuffix(lines, "\n"), "\n") {
		numbers[piece] = i
	}
	vocab, err := json.Marshal(numbers)
	check(t, err)
	for name, changes := range map[string]map[string]string{
		"tokenizer.json":    {"vocab.txt": "", "tokenizer.json": `{"model": {"vocab": ` + string(vocab) + `}}`},
		"Windows line ends": {"vocab.txt": strings.ReplaceAll(lines, "\n", "\r\n")},
	} {
		c, err := Load(modelFolder(t, EnglishRanker, changes))
		check(t, err)
		if got, want := score(t, c, "sluices", "A weir."), score(t, original, "sluices", "A weir."); got[0] != want[0] {
			t.Errorf("%s: score = %v, want %v", name, got, want)
		}
	}
}

func BenchmarkScore(b *testing.B) {
	c, _ := realModel(b)
	query, passages := typicalCall()
	for b.Loop() {
		score(b, c, query, passages...)
	}
}

func BenchmarkLoad(b *testing.B) {
	_, dir := realModel(b)
	b.ReportAllocs()
	for b.Loop() {
		_, err := Load(dir)
		check(b, err)
	}
}
