package digest

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/page"
)

// The priors on a sentence's place. Writers say first what matters most.
const (
	opensParagraph = 1.2
	opensSection   = 1.3
	inIntroduction = 1.7
	// fragment is for a piece that goes on from another sentence.
	fragment = 0.5
)

// weigh sets each point's salience: how near it is to the middle of its section and of its document, and its place.
func weigh(points []*point) {
	const floor, shortSection = 0.5, 5
	for _, doc := range runsOf(points, docOf) {
		inDoc, opening := centralities(doc, doc), introduction(doc)
		if len(opening) > 0 { // What the writer chose to open with is the better measure of what matters.
			for i, echo := range centralities(doc[len(opening):], opening) {
				inDoc[len(opening)+i] = echo
			}
		}
		for _, section := range runsOf(doc, headingsKey) {
			for i, central := range centralities(section, section) {
				p := section[i]
				p.salience = floor + (central+inDoc[p.order-doc[0].order])/2
				if p.Previous() == nil {
					p.salience *= opensParagraph
				}
				if p.isDetail = len(doc) >= longPage && len(section) < shortSection; p.isDetail {
					p.salience *= float64(len(section)) / shortSection
				} else if i == 0 {
					p.salience *= opensSection
				}
			}
		}
		hasChapter := len(doc[0].headings) > 0
		for _, p := range opening {
			p.isIntroduction, p.salience = true, (floor+1+p.salience)/2*inIntroduction
			if hasChapter && headingsKey(p) != headingsKey(opening[len(opening)-1]) {
				p.salience = 0
			}
		}
	}
	for _, p := range points {
		p.salience *= wholeness(p)
	}
}

// wholeness is 1 for a full sentence, and less for a short one or a piece of one.
func wholeness(p *point) float64 {
	const fullSentence = 8 // keywords
	share := math.Sqrt(min(float64(len(p.vector))/fullSentence, 1))
	switch opener, _, _ := strings.Cut(p.text, " "); {
	case strings.HasSuffix(p.text, ":"): // It says nothing without what follows.
		return 0
	case isTechnical(p):
		if !sentenceEnd.MatchString(p.text) && len(p.quote) == 1 && p.Kind == page.ListItem {
			return 0
		}
		return share * fragment
	case p.context == nil && !language.IsCapitalised(opener) && (p.lang.IsStop(opener) || strings.ContainsAny(opener, "()")),
		p.context == nil && linkingPhrase.MatchString(p.text):
		return share * fragment
	}
	return share
}

// linkingPhrase matches a few opening words that are set off, and are no name or date. They lean on what came before.
var linkingPhrase = regexp.MustCompile(`^\p{Lu}\p{Ll}*(?: \p{Ll}+){0,2}, \p{Ll}`)

// identifier matches a name from program code, an address or an index in brackets.
var identifier = regexp.MustCompile(`\pL_\pL|\w@\w|\[\d+\]|\w\(\)`)

// isTechnical reports whether a point in a long document has the form of a reference or of a note on program code.
func isTechnical(p *point) bool {
	const mostCapitalised = 0.75
	if len(p.Doc.Passages) <= longestNotes {
		return false
	}
	words := p.lang.Keywords(p.text)
	isTitle := !p.lang.CapitalNouns && float64(len(where(words, language.IsCapitalised))) > mostCapitalised*float64(len(words))
	return isTitle || identifier.MatchString(p.text)
}

// introduction gives what a long document says before its first heading. Without any, it gives the first paragraphs.
func introduction(doc []*point) []*point {
	const shortestDocument, mostShare, usualShare, usualSentences = 20, 0.25, 0.1, 15
	end := slices.IndexFunc(doc, func(p *point) bool { return len(p.headings) > 0 })
	if end == 0 {
		end = firstChapterEnd(doc)
	}
	if end < 0 || float64(end) > mostShare*float64(len(doc)) {
		end = min(int(usualShare*float64(len(doc))), usualSentences)
		for end < len(doc) && doc[end].Previous() != nil {
			end++
		}
	}
	if len(doc) < shortestDocument || float64(end) > mostShare*float64(len(doc)) {
		return nil
	}
	return doc[:end]
}

// firstChapterEnd is for a long document that opens with a heading. Of its first sections, the one that is nearest to
// the whole introduces it, and any before that hold a licence or the like. It gives 0 for a short document.
func firstChapterEnd(doc []*point) (end int) {
	const candidates, longest = 3, 25
	if len(doc) < 2*longPage {
		return 0
	}
	scores, at, best := centralities(doc, doc), 0, 0.0
	for _, section := range first(runsOf(doc, headingsKey), candidates) {
		at += len(section)
		score := slices.Max(scores[at-len(section):at]) / math.Sqrt(float64(max(at, longest/2)))
		if score > best && at <= longest {
			end, best = at, score
		}
	}
	return end
}

func headingsKey(p *point) string { return strings.Join(p.headings, "\n") }

// centralities say how near each point is to the middle of the others, and are 1 for the nearest. A word counts by the
// root of its uses, or the sentences that only name the subject would win.
func centralities(points, others []*point) []float64 {
	middle, scores := centroid(others), make([]float64, len(points))
	for term, weight := range middle {
		middle[term] = math.Sqrt(weight)
	}
	for i, p := range points {
		scores[i] = middle.dot(p.vector)
	}
	best := math.Max(slices.Max(scores), math.SmallestNonzeroFloat64)
	for i := range scores {
		scores[i] /= best
	}
	return scores
}
