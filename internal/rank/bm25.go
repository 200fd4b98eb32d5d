package rank

import (
	"math"
	"slices"

	"github.com/localbrowse/localbrowse/internal/stem"
)

// BM25's usual k1 and b.
const (
	saturation   = 1.2
	lengthWeight = 0.75
)

// An Index scores documents by the words that they share with a query (BM25). It is safe for concurrent use.
type Index struct {
	postings    map[indexTerm]*postingList
	languages   []stem.Language // of the documents
	lengths     []int32         // in terms, by document
	totalLength int
}

// indexTerm is one of [Terms], or with a language a stem of that language.
type indexTerm struct {
	text     string
	language stem.Language
}

type postingList []posting

type posting struct{ document, count int32 }

// add counts one use of the term. Documents must come in order.
func (l *postingList) add(document int32) {
	if last := len(*l) - 1; last >= 0 && (*l)[last].document == document {
		(*l)[last].count++
		return
	}
	*l = append(*l, posting{document, 1})
}

// NewIndex indexes the [Terms] of documents, and the stems of each in its own language.
func NewIndex(documents []string) *Index {
	x := &Index{postings: map[indexTerm]*postingList{}, lengths: make([]int32, len(documents))}
	known := map[stem.Language]map[string][]*postingList{} // so that a word seen before costs one look-up
	for i, document := range documents {
		language := stem.Detect(document)
		if known[language] == nil {
			known[language], x.languages = map[string][]*postingList{}, append(x.languages, language)
		}
		byWord := known[language]
		eachWord(document, func(word string) {
			lists := byWord[word]
			if lists == nil {
				for _, term := range termsOf(word, language) {
					lists = append(lists, x.listFor(term))
				}
				byWord[word] = lists
			}
			for _, list := range lists {
				list.add(int32(i))
			}
			x.lengths[i]++
			x.totalLength++
		})
	}
	return x
}

// termsOf gives a word's term, and then its stem in each of the languages that has a stemmer.
func termsOf(word string, languages ...stem.Language) []indexTerm {
	terms := []indexTerm{{text: termOf(word)}}
	for _, language := range languages {
		if own, by := language.Own(word); by == language {
			terms = append(terms, indexTerm{own, language})
		}
	}
	return terms
}

func (x *Index) listFor(term indexTerm) *postingList {
	if x.postings[term] == nil {
		x.postings[term] = new(postingList)
	}
	return x.postings[term]
}

// Scores gives one score for each document: positive if it shares a term with the query, else zero.
// A term counts once, however often the query has it. Stop words count like any other.
func (x *Index) Scores(query string) []float64 {
	scores, _ := x.score(query)
	return scores
}

// Shares gives the scores as shares, from 0 to 1, of the most that the query could score. So all are small where most of
// its words are in no document, as when it is in another language.
func (x *Index) Shares(query string) []float64 {
	scores, ceiling := x.score(query)
	for i, score := range scores {
		if score > 0 {
			scores[i] = score / ceiling
		}
	}
	return scores
}

func (x *Index) score(query string) (scores []float64, ceiling float64) {
	scores = make([]float64, len(x.lengths))
	documents := float64(len(x.lengths))
	meanLength := float64(x.totalLength) / documents
	var seen []indexTerm
	eachWord(query, func(word string) {
		terms := termsOf(word, x.languages...)
		if slices.Contains(seen, terms[0]) {
			return
		}
		seen = append(seen, terms[0])
		counts := x.counts(terms)
		holders := float64(len(counts))
		rarity := math.Log1p((documents - holders + 0.5) / (holders + 0.5))
		ceiling += rarity * (saturation + 1)
		for document, count := range counts {
			length := 1 - lengthWeight + lengthWeight*float64(x.lengths[document])/meanLength
			scores[document] += rarity * count * (saturation + 1) / (count + saturation*length)
		}
	})
	return scores, ceiling
}

// counts gives how often each document has a word, by the commonest of the word's terms there.
func (x *Index) counts(terms []indexTerm) map[int32]float64 {
	counts := map[int32]float64{}
	for _, term := range terms {
		if list := x.postings[term]; list != nil {
			for _, p := range *list {
				counts[p.document] = max(counts[p.document], float64(p.count))
			}
		}
	}
	return counts
}
