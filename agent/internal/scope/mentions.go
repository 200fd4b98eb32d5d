package scope

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/internal/stem"
)

const (
	// sameMeaning is the cosine from which a few words of a question may be another wording of a phrase.
	sameMeaning = 0.86
	// mostSpans bounds the spans of a question that are encoded.
	mostSpans = 120
)

// mentioned gives the phrases that a question has, in their own words or, with an encoder, in others or in another language.
// That they limit anything is for the model to say.
func mentioned(ctx context.Context, encoder *library.Encoder, question string, phrases []string) []string {
	spans, terms := spansOf(question), rank.Terms(question)
	var vectors [][]float32
	if encoder != nil {
		vectors, _ = encoder.Embed(ctx, slices.Concat(phrases, spans)) // Without them there are still the words.
	}
	var found []string
	for i, phrase := range phrases {
		isSame := func(span []float32) bool { return library.Similarity(vectors[i], span) >= sameMeaning }
		if evidence.Holds(terms, rank.Terms(phrase)) || vectors != nil && slices.ContainsFunc(vectors[len(phrases):], isSame) {
			found = append(found, phrase)
		}
	}
	return found
}

// spansOf gives each word of a text and each pair of neighbours, or each two and three characters of a script without spaces.
func spansOf(text string) (spans []string) {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
	for i, word := range words {
		if letters := []rune(word); slices.ContainsFunc(letters, stem.IsUnspaced) {
			for at := range len(letters) - 1 {
				spans = append(spans, string(letters[at:at+2]), string(letters[at:min(at+3, len(letters))]))
			}
		} else if spans = append(spans, word); i > 0 {
			spans = append(spans, words[i-1]+" "+word)
		}
	}
	return spans[:min(len(spans), mostSpans)]
}

// named gives the paths of the files whose whole names a question has, and of the folders whose words it has, by those names.
func named(question string, files []sources.File) (byFile, byFolder map[string][]string) {
	byFile, byFolder = map[string][]string{}, map[string][]string{}
	lower, terms, seen := strings.ToLower(question), rank.Terms(question), map[string]bool{}
	for _, file := range files {
		path, _ := page.FilePath(file.URL)
		if name := filepath.Base(path); filepath.Ext(name) != "" && hasName(lower, strings.ToLower(name)) {
			byFile[name] = append(byFile[name], path)
		}
		for range strings.Count(file.Name, "/") {
			if path = filepath.Dir(path); seen[path] {
				break
			}
			seen[path] = true
			if name := filepath.Base(path); evidence.Holds(terms, rank.Terms(name)) {
				byFolder[name] = append(byFolder[name], path)
			}
		}
	}
	return byFile, byFolder
}

// hasName reports whether a file's name stands in text, and not as the end or the start of a longer one.
func hasName(text, name string) bool {
	continues := func(r rune) bool {
		return r == '-' || r == '_' || (unicode.IsLetter(r) || unicode.IsDigit(r)) && !stem.IsUnspaced(r)
	}
	for before, after, found := strings.Cut(text, name); found; before, after, found = strings.Cut(after, name) {
		previous, _ := utf8.DecodeLastRuneInString(before)
		if next, _ := utf8.DecodeRuneInString(after); !continues(previous) && !continues(next) {
			return true
		}
	}
	return false
}
