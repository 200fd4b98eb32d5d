package index

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/internal/stem"
)

// Document is what the index is told about one file or web page.
type Document struct {
	// Key identifies the document: a path or a URL.
	Key string
	// Scopes are the names that a search can be limited to in order to see it, such as its folders.
	Scopes []string
	// Stamp is stored for the caller, to tell whether the document has changed.
	Stamp string
	// Problem says why the document has no text. Such a document is remembered and never found.
	Problem           string
	Title, Name, Text string
	// Payload is stored for the caller.
	Payload []byte
}

// Entry is a Document that is ready to be stored.
type Entry struct {
	Document
	language stem.Language
	tokens   string
	weights  weights
}

// Size is about the number of bytes that the entry takes.
func (e Entry) Size() int { return len(e.Text) + len(e.Payload) + len(e.tokens) + len(e.weights) }

// These are part of the stored format.
const (
	titleBoost, nameBoost, openingBoost = 6, 2, 3
	openingBytes                        = 400
	// BM25's constants. The usual length is fixed, so that a weight depends on its own document alone.
	k1, lengthShare, usualLength = 1.2, 0.75, 1000.0
	// maxStoredText is how much of a text is stored for snippets. All of it is indexed.
	maxStoredText = 256 << 10
)

// tierFloors are the least weights of each tier, heaviest first.
var tierFloors = [...]byte{245, 232, 210, 175, 120, 0}

// termToken and scopeToken cannot collide: the first ends in a digit, the second in a letter.
func termToken(term string, tier int) string { return term + strconv.Itoa(tier) }

func scopeToken(scope string) string { return strconv.FormatUint(hash(scope), 36) + "x" }

func hash(text string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(text))
	return h.Sum64()
}

// weights holds a record for each term of a document, sorted: four bytes of its hash, and its weight.
type weights []byte

const recordBytes = 5

func (w weights) of(term string) byte {
	wanted := uint32(hash(term))
	at, found := sort.Find(len(w)/recordBytes, func(i int) int {
		return cmp.Compare(wanted, binary.BigEndian.Uint32(w[i*recordBytes:]))
	})
	if !found {
		return 0
	}
	return w[at*recordBytes+4]
}

// Analyser turns documents into entries. The zero value is ready, for one goroutine.
type Analyser struct{ known map[wordIn][]string }

type wordIn struct {
	word     string
	language stem.Language
}

const maxCachedStems = 60_000

func (a *Analyser) terms(word string, language stem.Language) []string {
	terms, ok := a.known[wordIn{word, language}]
	if !ok {
		if a.known == nil || len(a.known) >= maxCachedStems {
			a.known = map[wordIn][]string{}
		}
		word = strings.Clone(word) // or the cache would hold on to the whole text
		terms = termsOf(word, language)
		a.known[wordIn{word, language}] = terms
	}
	return terms
}

// Analyse does the costly part of indexing, and needs no database.
func (a *Analyser) Analyse(doc Document) Entry {
	if doc.Problem != "" {
		return Entry{Document: doc}
	}
	language := stem.Detect(doc.Text)
	counts := make(map[string]int, min(len(doc.Text)/24, 4096))
	count := func(text string, boost int) (length int) {
		for _, word := range words(text) {
			for _, term := range a.terms(word, language) {
				counts[term] += boost
			}
			length++
		}
		return length
	}
	length := count(doc.Text, 1)
	count(clip(doc.Text, openingBytes), openingBoost)
	count(doc.Title, titleBoost)
	count(doc.Name, nameBoost)

	damping := k1 * (1 - lengthShare + lengthShare*float64(length)/usualLength)
	var tokens strings.Builder
	records := make([]uint64, 0, len(counts))
	for term, n := range counts {
		weight := byte(math.Ceil(255 * float64(n) / (float64(n) + damping)))
		tier := slices.IndexFunc(tierFloors[:], func(floor byte) bool { return weight >= floor })
		tokens.WriteString(termToken(term, tier))
		tokens.WriteByte(' ')
		records = append(records, uint64(uint32(hash(term)))<<8|uint64(weight))
	}
	for _, scope := range doc.Scopes {
		tokens.WriteString(scopeToken(scope) + " ")
	}
	slices.Sort(records)
	packed := make(weights, 0, len(records)*recordBytes)
	for _, record := range records {
		packed = append(binary.BigEndian.AppendUint32(packed, uint32(record>>8)), byte(record))
	}
	doc.Text = strings.Clone(clip(doc.Text, maxStoredText))
	return Entry{Document: doc, language: language, tokens: tokens.String(), weights: packed}
}

// clip shortens text to at most limit bytes, at a space when one is near.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if space := strings.LastIndexAny(text[:limit+1], " \n"); space > 0 && space >= limit-maxWordBytes {
		return text[:space]
	}
	return strings.ToValidUTF8(text[:limit], "")
}
