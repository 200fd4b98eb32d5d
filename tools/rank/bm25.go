package rank

import (
	"math"
	"slices"
)

// BM25's usual k1 and b.
const (
	saturation   = 1.2
	lengthWeight = 0.75
)

// An Index scores documents by the words that they share with a query (BM25). It is safe for concurrent use.
type Index struct {
	postings    map[string]*postingList // by term
	lengths     []int32                 // in terms, by document
	totalLength int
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

// NewIndex indexes the [Terms] of documents.
func NewIndex(documents []string) *Index {
	x := &Index{postings: map[string]*postingList{}, lengths: make([]int32, len(documents))}
	byWord := map[string]*postingList{} // so that a word seen before costs one look-up
	for i, document := range documents {
		eachWord(document, func(word string) {
			list := byWord[word]
			if list == nil {
				list = x.listFor(termOf(word))
				byWord[word] = list
			}
			list.add(int32(i))
			x.lengths[i]++
			x.totalLength++
		})
	}
	return x
}

func (x *Index) listFor(term string) *postingList {
	if x.postings[term] == nil {
		x.postings[term] = new(postingList)
	}
	return x.postings[term]
}

// Scores gives one score for each document: positive if it shares a term with the query, else zero.
// A term counts once, however often the query has it. Stop words count like any other.
func (x *Index) Scores(query string) []float64 {
	scores := make([]float64, len(x.lengths))
	documents := float64(len(x.lengths))
	meanLength := float64(x.totalLength) / documents
	terms := Terms(query)
	slices.Sort(terms)
	for _, term := range slices.Compact(terms) {
		list := x.postings[term]
		if list == nil {
			continue
		}
		holders := float64(len(*list))
		rarity := math.Log1p((documents - holders + 0.5) / (holders + 0.5))
		for _, p := range *list {
			count := float64(p.count)
			length := 1 - lengthWeight + lengthWeight*float64(x.lengths[p.document])/meanLength
			scores[p.document] += rarity * count * (saturation + 1) / (count + saturation*length)
		}
	}
	return scores
}
