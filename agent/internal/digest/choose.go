package digest

import (
	"cmp"
	"math"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
)

const (
	// A report of no asked length grows with the root of what there is to say, between these numbers of words.
	fewestWords, mostWords = 200, 800
	// sameThing is the cosine from which a sentence only repeats another.
	sameThing = 0.6
	// sentenceWords and paragraphWords are the usual lengths.
	sentenceWords, paragraphWords = 25, 80
	// leftOver is the part of a length that may stay unused.
	leftOver = 20
	// mostCandidates is how many of a part's best points compete.
	mostCandidates = 150
)

// part is a section of a report's outline.
type part struct {
	heading string
	points  []*point
	// share is its claim on the report's length, relative to the other parts'.
	share float64
}

// newPart gives a part whose share grows with the root of its weight, so that a short one is still heard.
func newPart(heading string, points []*point) *part {
	total := 0.0
	for _, p := range points {
		total += p.weight()
	}
	return &part{heading, points, math.Sqrt(total)}
}

// length is how much a report may say. Of picks and sentences, 0 is no limit.
type length struct{ words, picks, sentences int }

// expected is in words.
func (l length) expected() float64 {
	return float64(cmp.Or((l.picks+l.sentences)*sentenceWords, l.words))
}

// length gives the one that was asked for, or else one that suits the points.
func (m *material) length(points []*point) length {
	const growth, quickShare, longestAllowed = 16, 3, 4
	switch {
	case m.Length == 0:
	case m.Unit == checklist.Bullets:
		return length{words: m.Length * sentenceWords * longestAllowed, picks: m.Length}
	case m.Unit == checklist.Sentences:
		return length{words: m.Length * sentenceWords * longestAllowed, sentences: m.Length}
	case m.Unit == checklist.Paragraphs:
		return length{words: m.Length * paragraphWords}
	default:
		return length{words: m.Length}
	}
	total := 0
	for _, p := range points {
		total += len(p.Terms())
	}
	words := min(int(growth*math.Sqrt(float64(total))), mostWords)
	if m.IsQuick {
		words /= quickShare
	}
	return length{words: max(words, fewestWords)}
}

// grown gives a length that nobody asked for room for what the model has read since, so that more reading adds to a
// report and does not only exchange its sentences.
func (m *material) grown(room length) length {
	const wordsForEach, longest = 4, 1200
	if m.Length == 0 && !m.IsQuick {
		read := len(where(m.points, func(p *point) bool { return p.isRead }))
		room.words = min(room.words+wordsForEach*read, 2*room.words, longest)
	}
	return room
}

// selection is the points that a report makes. It is true for a pick, and false for one that is only a pick's context.
type selection map[*point]bool

type candidate struct {
	*point
	part int
	// overlap is the cosine with the nearest point that has been picked.
	overlap float64
}

// choose picks, until the length is used up, the weightiest point that is new and whose part has had least of its share.
func choose(parts []*part, room length) selection {
	var candidates []*candidate
	shares, used := 0.0, make([]float64, len(parts))
	for i, part := range parts {
		shares += part.share
		for _, p := range first(sorted(part.points, byWeight), max(mostCandidates, room.words/sentenceWords)) {
			candidates = append(candidates, &candidate{point: p, part: i})
		}
	}
	chosen, left := selection{}, room.words
	// What would fit in the last few words is seldom worth saying.
	for picks := 0; (room.picks == 0 || picks < room.picks) && left > min(sentenceWords, room.words/leftOver); picks++ {
		var best *candidate
		most := 0.0
		for _, c := range candidates {
			words, sentences := chosen.cost(c.point)
			if sentences == 0 || c.overlap >= sameThing || words > left || room.sentences > 0 && len(chosen)+sentences > room.sentences {
				continue
			}
			filled := (used[c.part] + float64(words)/2) / (room.expected() * parts[c.part].share / shares)
			gain := c.weight() * chosen.flow(c.point) * (1 - c.overlap) * (1 - c.overlap)
			if score := gain / (1 + filled*filled) / math.Cbrt(float64(max(words, sentenceWords))); score > most {
				best, most = c, score
			}
		}
		if best == nil {
			break
		}
		words, _ := chosen.cost(best.point)
		left, used[best.part] = left-words, used[best.part]+float64(words)
		chosen.add(best.point, candidates)
	}
	return chosen
}

// shown gives a point after the context that the report does not have yet, or nothing if it has the point.
func (s selection) shown(p *point) []*point {
	if _, has := s[p]; has {
		return nil
	} else if p.context == nil {
		return []*point{p}
	}
	return append(s.shown(p.context), p)
}

// flow favours the sentence that goes on from one in the report, since the two read as a paragraph.
func (s selection) flow(p *point) float64 {
	const goesOn = 1.15
	if _, has := s[p.previous]; has {
		return goesOn
	}
	return 1
}

func (s selection) cost(p *point) (words, sentences int) {
	for _, shown := range s.shown(p) {
		words, sentences = words+shown.words(), sentences+1
	}
	return words, sentences
}

func (s selection) add(p *point, candidates []*candidate) {
	for _, shown := range s.shown(p) {
		s[shown] = shown == p
		for _, c := range candidates {
			// In the user's files, the same words with another amount are news.
			overlap := c.vector.dot(shown.vector)
			if overlap >= sameThing && c.Doc.Private && differInAmounts(c.point, shown) {
				overlap = sameThing / 2
			}
			c.overlap = max(c.overlap, overlap)
		}
	}
}

// picks gives those of the points that were picked, in the same order.
func (s selection) picks(points []*point) []*point {
	return where(points, func(p *point) bool { return s[p] })
}

// statements gives a pick after its context, which is given only once. So a selection serves for one layout.
func (s selection) statements(p *point) (statements []evidence.Statement) {
	if isPick, has := s[p.context]; has && !isPick {
		delete(s, p.context)
		statements = s.statements(p.context)
	}
	return append(statements, p.statement())
}

// items gives an entry of a list for each of the picks.
func (s selection) items(heading string, picks []*point, label func(*point) string) (claims []evidence.Claim) {
	for _, p := range picks {
		claims = append(claims, evidence.Claim{Aspect: heading, Label: label(p), IsItem: true, Statements: s.statements(p)})
	}
	return claims
}

// paragraphs breaks the picks where their document does, once a paragraph has a few sentences.
func (s selection) paragraphs(heading string, picks []*point) (claims []evidence.Claim) {
	const fewestSentences = 3
	for i, p := range picks {
		isApart := i > 0 && (p.Doc != picks[i-1].Doc || p.Block != picks[i-1].Block && p.context == nil && i < len(picks)-1)
		if i == 0 || isApart && len(claims[len(claims)-1].Statements) >= fewestSentences {
			claims = append(claims, evidence.Claim{Aspect: heading})
		}
		last := &claims[len(claims)-1]
		last.Statements = append(last.Statements, s.statements(p)...)
	}
	return claims
}

func unlabelled(*point) string { return "" }

// repeats reports whether a point says the same as one of the others.
func (p *point) repeats(others []*point) bool {
	return slices.ContainsFunc(others, func(other *point) bool { return p.vector.dot(other.vector) >= sameThing })
}

// batch gives the weightiest points that the model has not read, none like another, in their own order.
func batch(points []*point, bytes int) (taken []*point) {
	for _, p := range sorted(where(points, func(p *point) bool { return !p.isRead && p.weight() > 0 }), byWeight) {
		if p.repeats(taken) {
			continue
		} else if bytes -= len(p.text); bytes < 0 && len(taken) > 0 {
			break
		}
		taken = append(taken, p)
	}
	return sorted(taken, byOrder)
}
