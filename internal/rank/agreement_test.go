package rank

import (
	"encoding/json"
	"math"
	"os"
	"path"
	"slices"
	"testing"
)

// BenchmarkSameBestPassage counts how often 8 bits choose the passage that floats do:
//
//	python internal/rank/testdata/best_passages.py FOLDER SEED > /tmp/best.json
//	FLOAT_SCORES=/tmp/best.json go test ./internal/rank -run '^$' -bench SameBest -benchtime 1x
func BenchmarkSameBestPassage(b *testing.B) {
	data, err := os.ReadFile(os.Getenv("FLOAT_SCORES"))
	if err != nil {
		b.Skipf("skipped: FLOAT_SCORES must name the output of testdata/best_passages.py: %v", err)
	}
	var cases map[string][]floatScores
	check(b, json.Unmarshal(data, &cases))
	b.Run(path.Base(EnglishRanker.Name), func(b *testing.B) {
		c, _ := realModel(b)
		compare(b, cases[EnglishRanker.Name], func(f floatScores) []float64 { return score(b, c, f.Question, f.Passages...) })
	})
	b.Run(path.Base(SearchEmbedder.Name), func(b *testing.B) {
		e, vectors := realEmbedder(b), map[string][]float32{}
		compare(b, cases[SearchEmbedder.Name], func(f floatScores) (scores []float64) {
			question := embed(b, e, f.Question)[0]
			for _, passage := range f.Passages {
				if vectors[passage] == nil {
					vectors[passage] = embed(b, e, passage)[0]
				}
				scores = append(scores, dot(question, vectors[passage]))
			}
			return scores
		})
	})
}

type floatScores struct {
	Question string
	Passages []string
	Scores   []float64
}

func compare(b *testing.B, cases []floatScores, scoresOf func(floatScores) []float64) {
	var same, squares, pairs, worstLoss float64
	for _, want := range cases {
		got := scoresOf(want)
		loss := slices.Max(want.Scores) - want.Scores[slices.Index(got, slices.Max(got))]
		if worstLoss = max(worstLoss, loss); loss == 0 {
			same++
		}
		for i := range got {
			squares, pairs = squares+(got[i]-want.Scores[i])*(got[i]-want.Scores[i]), pairs+1
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(cases)), "questions")
	b.ReportMetric(same, "same-best")
	b.ReportMetric(math.Sqrt(squares/pairs), "rms-error")
	b.ReportMetric(worstLoss, "worst-loss")
}
