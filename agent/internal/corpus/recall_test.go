package corpus_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/internal/encoder"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/internal/testkit"
	"github.com/localbrowse/localbrowse/run"
)

var workFolder = flag.String("work", "", "keep BenchmarkRecall's documents, questions and index in this folder")

type labelled struct {
	Set, Question string
	Files         []string
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

func helpQuestions(b *testing.B, folder string) (questions []labelled) {
	file := filepath.Join(folder, "questions.jsonl")
	if _, err := os.Stat(file); err != nil {
		must(exec.Command("tar", "-xf", testkit.Data(b, "exam", "practice.tar.xz"), "-C", folder).Output())(b)
	}
	for row := range bytes.Lines(must(os.ReadFile(file))(b)) {
		var q labelled
		if must(0, json.Unmarshal(row, &q))(b); q.Set == "help" {
			questions = append(questions, q)
		}
	}
	return questions
}

// BenchmarkRecall gives the share of the questions for which a labelled file is behind one of the best four passages.
// It needs the models that `localbrowse setup` fetches.
func BenchmarkRecall(b *testing.B) {
	const best = 4
	folder := cmp.Or(*workFolder, b.TempDir())
	questions, documents := helpQuestions(b, folder), []string{filepath.Join(folder, "help")}
	b.Setenv("XDG_DATA_HOME", filepath.Join(folder, "data"))
	meaning, ranker := must(encoder.Load())(b), must(rank.Load(must(rank.Fetch(b.Context(), nil))(b)))(b)
	all, saved := must(sources.New(sources.Config{Library: documents, Offline: true}))(b), must(library.Open())(b)
	defer func() { _, _ = all.Close(), saved.Close() }()
	must(all.Prepare(b.Context(), nil))(b)
	must(0, saved.Encode(b.Context(), *meaning, documents, nil))(b)

	ranking := func(encoder *library.Encoder, ranker corpus.Ranker) func(string) []string {
		return func(question string) (addresses []string) {
			found := all.ForRun(func(run.Event) {})
			found.Encoder = encoder
			store := &corpus.Store{Sources: found, Ranker: ranker, Encoder: encoder, Journal: journal.Discard(), Language: language.Detect(question)}
			c := corpus.New(store, func(string, string, string) {})
			for _, window := range c.Rank(b.Context(), question, c.Gather(b.Context(), question, corpus.ManyPages)) {
				addresses = append(addresses, window.Doc().URL)
			}
			return addresses
		}
	}
	for name, search := range map[string]func(string) []string{
		"words": ranking(nil, nil), "words,ranker": ranking(nil, ranker), "both": ranking(meaning, nil), "both,ranker": ranking(meaning, ranker),
		"meaning": func(question string) (addresses []string) {
			for _, p := range must(saved.Find(b.Context(), library.Query{Text: question, Limit: 100, Encoder: meaning}))(b).Passages {
				addresses = append(addresses, p.URL)
			}
			return addresses
		},
	} {
		b.Run(name, func(b *testing.B) {
			found := 0
			for _, q := range questions {
				addresses := search(q.Question)
				joined := strings.Join(addresses[:min(len(addresses), best)], " ")
				if slices.ContainsFunc(q.Files, func(file string) bool { return strings.Contains(joined, file) }) {
					found++
				}
			}
			b.ReportMetric(float64(found), "found")
			b.ReportMetric(100*float64(found)/float64(len(questions)), "percent")
		})
	}
}
