package digest

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/rank"
)

const (
	// leastRelevance keeps a sentence in the running.
	leastRelevance = 0.3
	// passingMention is the most relevance of a window in a document on something else.
	passingMention = 0.7
	// longPage is in sentences.
	longPage = 40
	// scoreScale is how far below the best a cross-encoder's score is worth 1/e of it.
	scoreScale = 5
	// rankedAtOnce is how many windows the corpus scores in one call.
	rankedAtOnce = 30
)

// focus sets each point's relevance: that of its document as a whole, or more where its own window speaks of the theme.
func (m *material) focus(ctx context.Context) {
	theme, docs := m.Pages.Language.Terms(m.Theme), runsOf(m.points, docOf)
	var openings []evidence.Window
	for _, doc := range docs {
		openings = append(openings, windowOf(doc[0].Passage))
	}
	closeness, best := m.closeness(ctx, m.Theme, openings), math.SmallestNonzeroFloat64
	m.aboutness = map[*evidence.Document]float64{}
	for _, doc := range docs {
		m.aboutness[doc[0].Doc] = m.about(doc, closeness)
	}
	for _, doc := range docs {
		whole, mention := m.aboutness[doc[0].Doc], passingMention
		if m.isSearched { // A page on something else may use the same words of that.
			mention *= math.Sqrt(whole)
		}
		for _, p := range doc {
			own := closeness[p.Passage] * (1 + check.Coverage(theme, p.Terms())) / 2
			p.relevance = max(whole, mention*own) + mention*own/3
			best = max(best, p.relevance)
		}
	}
	if m.isSearched && len(m.points) > longPage { // A page of a few lines, such as a chapter's contents, sets no standard.
		byRelevance := func(a, b *point) int { return cmp.Compare(b.relevance, a.relevance) }
		best = max(sorted(m.points, byRelevance)[longPage].relevance, best*leastRelevance)
	}
	for _, p := range m.points {
		p.relevance = min(p.relevance/best, 1)
	}
}

// about says how far a document is on the theme, by its title and its opening. So is a short file that speaks of it anywhere.
func (m *material) about(doc []*point, closeness map[*evidence.Passage]float64) float64 {
	theme, source := m.Pages.Language.Terms(m.Theme), doc[0].Doc
	titled := math.Pow(check.Coverage(theme, rank.Terms(m.names[source.URL]+" "+source.Subject)), 2)
	if !m.isSearched && len(m.docs) == 1 { // Its opening sums up the other themes too.
		return titled
	}
	if m.isSearched && m.isOnOneSubject(doc) {
		return 1
	}
	whole := max(closeness[doc[0].Passage], titled)
	if m.isSearched && doc[0].lang == m.Pages.Language {
		if names := namesIn(m.Theme, m.Pages.Language); len(names) > 0 {
			whole *= math.Pow(source.Share(names), 4)
		}
		return math.Sqrt(whole * density(doc, theme))
	}
	if len(doc) < longPage && len(m.docs) > 1 {
		for _, p := range doc {
			whole = max(whole, passingMention*closeness[p.Passage])
		}
	}
	return whole
}

// byWorth puts first the pages that are most on the theme, unless they have little to say.
func (m *material) byWorth(a, b []*point) int { return cmp.Compare(m.worth(b), m.worth(a)) }

func (m *material) worth(doc []*point) float64 {
	prose := 0.0
	for _, p := range doc {
		if !p.isDetail {
			prose++
		}
	}
	return m.aboutness[doc[0].Doc] * math.Sqrt(min(prose/longPage, 1)*prose/float64(len(doc)))
}

// isMain reports whether a page is long, and has the theme for its title.
func (m *material) isMain(doc []*point) bool {
	title := doc[0].lang.Terms(doc[0].Doc.Subject)
	return len(doc) >= longPage && check.Coverage(m.Pages.Language.Terms(m.Theme), title) > 0.5 &&
		check.Coverage(title, rank.Terms(m.Theme)) == 1
}

// density is how much of a page is on the theme: the harmonic mean, over the theme's terms, of the windows that have
// each. An encoder alone favours any page whose opening is full of them.
func density(doc []*point, theme []string) float64 {
	const stray = 0.02
	windows, counts := windowsOf(doc), make([]float64, len(theme))
	for _, window := range windows {
		terms := rank.Terms(window.Doc().Title + " " + window.Shown())
		for i, term := range theme {
			if slices.Contains(terms, term) {
				counts[i]++
			}
		}
	}
	rarity := 0.0
	for _, count := range counts {
		rarity += 1 / max(count/float64(len(windows)), stray)
	}
	return float64(len(theme)) / max(rarity, 1)
}

// closeness ranks the windows of all points for a query, and scores the given ones besides. It has a value from 0 to 1
// for each passage of a window that was scored.
func (m *material) closeness(ctx context.Context, query string, besides []evidence.Window) map[*evidence.Passage]float64 {
	// The scores of a cross-encoder and the others are on different scales, and each ranking may be of either kind.
	scored, best := map[bool][]evidence.Window{}, map[bool]float64{true: math.Inf(-1), false: math.SmallestNonzeroFloat64}
	for _, windows := range slices.AppendSeq([][]evidence.Window{windowsOf(m.points)}, slices.Chunk(besides, rankedAtOnce)) {
		for _, window := range m.Pages.Order(ctx, query, windows) {
			isCross := m.Pages.HasCrossEncoder()
			scored[isCross], best[isCross] = append(scored[isCross], window), max(best[isCross], window.Score)
		}
	}
	closeness := map[*evidence.Passage]float64{}
	for isCross, windows := range scored {
		for _, window := range windows {
			value := window.Score / best[false]
			if isCross {
				value = math.Exp((window.Score - best[true]) / scoreScale)
			}
			for _, p := range window.Quote {
				closeness[p] = max(closeness[p], value)
			}
		}
	}
	return closeness
}

// favour raises the merit of the points that are close to a query.
func (m *material) favour(ctx context.Context, query string) {
	closeness := m.closeness(ctx, query, nil)
	for _, p := range m.points {
		p.merit = max(p.merit, 1+closeness[p.Passage])
	}
}

// isCovered reports whether the documents speak of the theme at all, since a ranking has a best even when they do not.
// It favours what they say of each aspect, and notes as a gap one of which they say nothing.
func (m *material) isCovered(ctx context.Context) bool {
	isMissing := func(subject string) bool { return !m.speaksOf(ctx, subject, subject) }
	if m.Theme != "" && isMissing(m.Theme) && (m.subjects() == nil || slices.ContainsFunc(m.subjects(), isMissing)) {
		return false
	}
	for _, aspect := range m.Aspects {
		if m.favour(ctx, m.Theme+" "+aspect); !m.speaksOf(ctx, aspect, m.Theme+" "+aspect) {
			m.gaps = append(m.gaps, aspect)
		}
	}
	return true
}

// speaksOf asks the model only when the best windows for the query lack many of the subject's words, or their pages any.
func (m *material) speaksOf(ctx context.Context, subject, query string) bool {
	ranked := m.Pages.Order(ctx, query, windowsOf(m.relevant()))
	if len(ranked) == 0 {
		return false
	}
	lang := m.Pages.Language
	for _, window := range first(ranked, 3) {
		share := check.Coverage(lang.Terms(subject), rank.Terms(m.names[window.Doc().URL]+" "+window.Shown()))
		if share == 1 || share > 0.5 && m.Pages.IsRelated(window) && window.Doc().Share(lang.Terms(subject)) == 1 {
			return true
		}
	}
	if names := namesIn(subject, lang); m.isSearched && lang.IsEnglish() && len(names) > 0 && ranked[0].Doc().Share(names) < 1 {
		return false
	}
	odds, isKnown := m.model.speaksOf(ctx, ranked[0].Shown(), subject)
	return odds >= doubtful || !isKnown
}

// namesIn gives the terms of a phrase's names and numbers. A phrase is no sentence, so its first capital counts too.
func namesIn(phrase string, lang *language.Language) []string {
	return rank.Terms(strings.Join(check.Particulars("and "+phrase, lang), " "))
}

func windowOf(p *evidence.Passage) evidence.Window {
	windows := p.Doc.Windows()
	at, _ := slices.BinarySearchFunc(windows, p.Index, func(w evidence.Window, index int) int { return w.Quote[len(w.Quote)-1].Index - index })
	return windows[at]
}

func windowsOf(points []*point) (windows []evidence.Window) {
	for _, p := range points {
		if window := windowOf(p.Passage); len(windows) == 0 || windows[len(windows)-1].Quote[0] != window.Quote[0] {
			windows = append(windows, window)
		}
	}
	return windows
}
