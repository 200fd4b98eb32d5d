package rank

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "",
		"The barges were MOORING": "the barg were moor",
		"Dvořák, cafe\u0301; Straße in Łódź": "dvorak cafe strass in lodz",
		"the keeper's dog’s O'Shea":          "the keeper dog o shea",
		"5,895 and 1,234,567.80m.":           "5895 and 1234567.80 m",
		"1,2,30 in 1999, 200 of v2 3.12.1":   "1 2 30 in 1999 200 of v2 3.12.1",
		"CO₂ ﬁlter ＡＢＣ wa\u00adter":          "co2 filter abc water",
		"snake_case well-kept a@b[c]":        "snake case well kept a b c",
		"京都市の人口は146万":                        "京都 都市 市の の人 人口 口は 146 万",
		"Goのガイド 서울은":                         "go のガ ガイ イド 서울 울은",
		"Столица नमस्ते":                     "столиц नमस्ते",
		"ภาษา":                               "ภา าษ ษา",
		"bad\xffbyte 🙂 7,":                   "bad byte 7",
	} {
		for range 2 { // the second time, from the memo
			if got := Terms(text); !slices.Equal(got, strings.Fields(want)) {
				t.Errorf("Terms(%q) = %q, want %q", text, got, want)
			}
		}
	}
}

func TestRareWordsAndShortPassagesScoreHigher(t *testing.T) {
	scores := NewIndex([]string{
		"Herons nest.",
		"Herons nest in tall trees beside the water.",
		"Rooks nest.",
		"Wrens sing.",
		"",
	}).Scores("nesting heron")
	ordered := scores[0] > scores[1] && scores[1] > scores[2] && scores[2] > 0
	if !ordered || scores[3] != 0 || scores[4] != 0 {
		t.Errorf("scores = %v", scores)
	}
}

func TestEachDocumentIsStemmedInItsOwnLanguage(t *testing.T) {
	index := NewIndex([]string{
		"Die Häuser sind von der Stadt.", "Les chevaux sont dans le pré.", "La información es de la ciudad.", "The horses are in the houses.",
	})
	for query, want := range map[string]int{"Haus": 0, "cheval": 1, "informacion": 2, "informaciones": 2, "house": 3} {
		for i, score := range index.Scores(query) {
			if score > 0 != (i == want) {
				t.Errorf("%s scores %v in document %d", query, score, i)
			}
		}
	}
}

func TestAShareIsSmallWhereMostOfTheQueryIsMissing(t *testing.T) {
	index := NewIndex([]string{"Herons nest.", "Rooks sing."})
	if whole, part := index.Shares("heron nest"), index.Shares("heron baut sein Heim"); whole[0] < 0.4 || whole[0] > 1 || part[0] > 0.1 || part[0] == 0 {
		t.Errorf("shares are %v and %v", whole, part)
	}
}

func TestScoresFollowTheFormula(t *testing.T) {
	// One of two documents has the term, twice, and is 1.5 times the mean length.
	want := math.Log(2) * 2 * 2.2 / (2 + 1.2*(0.25+0.75*1.5))
	if got := NewIndex([]string{"gate Gates lock", "weir"}).Scores("gate gate")[0]; math.Abs(got-want) > 1e-12 {
		t.Errorf("score = %v, want %v", got, want)
	}
}

func TestAnIndexWithNoWordsScoresZero(t *testing.T) {
	for _, documents := range [][]string{nil, {"", "?"}} {
		if got := NewIndex(documents).Scores("gate"); !slices.Equal(got, make([]float64, len(documents))) {
			t.Errorf("scores of %q = %v", documents, got)
		}
	}
}

// BenchmarkNewIndex indexes passages of 20 words, whose frequencies fall off as those of real words do.
func BenchmarkNewIndex(b *testing.B) {
	words := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.1, 2, 40_000)
	documents := make([]string, 50_000)
	for i := range documents {
		for range 20 {
			documents[i] += fmt.Sprintf("wor%x ", words.Uint64())
		}
	}
	for _, count := range []int{2_000, 50_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				NewIndex(documents[:count])
			}
		})
	}
}
