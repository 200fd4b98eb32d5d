package research

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
)

const (
	// fullAnswer is how many words an explanation is filled up to, and briefAnswer one whose lead has a fact.
	fullAnswer, briefAnswer = 90, 30
	// fewestNews is how many keywords make more than a fact. A further sentence with fewer repeats, or only points elsewhere.
	fewestNews = 5
	// saidShare of a sentence's keywords in the answer make it nothing new.
	saidShare = 0.6
)

// detailed goes on from an answer's lead with what bears on the question: the model's later sentences, and then the
// pages' own. Those cost no tokens and cannot be invented.
func (w *worker) detailed(ctx context.Context, brief reader.Brief, claim evidence.Claim) []evidence.Statement {
	if !w.pages.HasCrossEncoder() || len(brief.Later) > 0 {
		return claim.Statements
	}
	ranked := w.pages.Order(ctx, brief.Question, sentencesIn(brief.Quotes))
	text := w.elaborate(brief.Question, claim.Statements[0], ranked)
	// The quote that has most words of a failed lead may have least to do with the question.
	if lead := claim.Statements[0]; lead.IsQuote && text.scores[lead.Quotes[0][0]] < text.best-farBelow/2 {
		if best, isThere := w.bestSentence(ctx, brief); isThere {
			text.Statements[0], claim.Statements = best, append([]evidence.Statement{best}, claim.Statements...)
		}
	}
	room := text.room(claim, w.Kind)
	for _, statement := range claim.Statements[1:] {
		if isLaidOut(statement) {
			text.Statements = append(text.Statements, statement)
		} else if text.takes(statement) {
			text.leadUpTo(statement)
			text.Statements = append(text.Statements, statement)
		}
	}
	text.goOn(room)
	written := len(text.Statements)
	for _, window := range ranked {
		if p := window.Quote[0]; text.invites(p) && text.add(p, room) {
			text.goOn(room)
		}
	}
	passages := slices.Concat(brief.Quotes...)
	slices.SortFunc(text.Statements[written:], func(a, b evidence.Statement) int {
		return slices.Index(passages, a.Quotes[0][0]) - slices.Index(passages, b.Quotes[0][0])
	})
	return attributed(text.Statements)
}

// attributed puts a page's subject before its sentence where that follows one on another subject, of which it would
// seem to speak.
func attributed(statements []evidence.Statement) []evidence.Statement {
	for i := 1; i < len(statements); i++ {
		p, before := statements[i].Quotes[0][0], statements[i-1].Quotes[0].Doc()
		subject := rank.Terms(p.Doc.Subject)
		isOther := check.Coverage(subject, rank.Terms(before.Subject)) < 1 && check.Coverage(subject, p.Terms()) < 1
		if isOther && statements[i].Text == p.Text && !statements[i].IsItem && !p.Doc.Private && len(subject) <= reader.LongestName/2 {
			statements[i].Text = p.Doc.Subject + ": " + p.Text
		}
	}
	return statements
}

// elaboration is an answer that grows by a sentence at a time.
type elaboration struct {
	evidence.Claim
	lang *language.Language
	// before is what the items that it builds on have said.
	question, before string
	// scores are those of the brief's sentences for the question, and best is the highest.
	scores map[*evidence.Passage]float64
	best   float64
}

func (w *worker) elaborate(question string, lead evidence.Statement, ranked []evidence.Window) elaboration {
	text := elaboration{lang: w.Language, question: question, scores: map[*evidence.Passage]float64{}}
	text.Statements = []evidence.Statement{lead}
	for _, finding := range w.earlier {
		for _, earlier := range finding.Claims {
			text.before += " " + earlier.Text()
		}
	}
	for _, window := range ranked {
		text.scores[window.Quote[0]], text.best = window.Score, ranked[0].Score
	}
	return text
}

// room is how many words the pages' sentences may fill a written answer up to.
func (e elaboration) room(written evidence.Claim, kind checklist.Kind) int {
	switch lead := written.Statements[0]; {
	case slices.ContainsFunc(written.Statements, isEntry):
		return 0 // A sentence after a list would read as part of its last entry.
	case written.Value == "" && !lead.IsQuote && kind != checklist.Explanation && e.news(lead.Text, "") < fewestNews:
		return briefAnswer
	}
	return fullAnswer
}

// isLaidOut reports whether a statement is code, or a part of a list, and not a sentence that could be left out.
func isLaidOut(s evidence.Statement) bool {
	return s.Text == "" || s.IsItem || strings.HasSuffix(s.Text, ":")
}

func isEntry(s evidence.Statement) bool {
	return s.IsItem || s.Text == "" && s.Quotes[0][0].Kind == page.ListItem
}

// news counts the keywords of a sentence that are in neither the question nor what was said.
func (e elaboration) news(sentence, said string) float64 {
	terms := e.lang.Terms(sentence)
	return math.Round((1 - check.Coverage(terms, rank.Terms(e.question+" "+said))) * float64(len(terms)))
}

func (e elaboration) goesOn(p *evidence.Passage) bool {
	return slices.Contains(slices.Concat(e.Grounds()...), p.Previous())
}

// takes reports whether a statement says something new, and either goes on from a cited sentence or scores well.
func (e elaboration) takes(statement evidence.Statement) bool {
	if check.Coverage(e.lang.Terms(statement.Text), rank.Terms(e.Text()+e.before)) >= saidShare {
		return false
	}
	return slices.ContainsFunc(slices.Concat(statement.Quotes...), func(p *evidence.Passage) bool {
		score, isScored := e.scores[p]
		return !isScored || score > e.best-2*farBelow && (score > e.best-1.5*farBelow || e.goesOn(p))
	})
}

// add appends a page's own sentence if there is room for it and it has enough to say.
func (e *elaboration) add(p *evidence.Passage, room int) bool {
	statement := evidence.Statement{Text: p.Text, Quotes: []evidence.Quote{{p}}}
	_, isShown := e.scores[p]
	if !isShown || !p.IsSentence() || len(strings.Fields(e.Text())) >= room ||
		e.news(p.Text, e.Text()+" "+p.Doc.Subject) < fewestNews || !e.takes(statement) {
		return false
	}
	e.Statements = append(e.Statements, statement)
	return true
}

// leadUpTo adds the sentence on which a page's own one may lean.
func (e *elaboration) leadUpTo(statement evidence.Statement) {
	p := statement.Quotes[0][0]
	if before := p.Previous(); statement.Text == p.Text && before != nil && before.IsSentence() && !e.standsAlone(p) && !e.goesOn(p) {
		e.Statements = append(e.Statements, evidence.Statement{Text: before.Text, Quotes: []evidence.Quote{{before}}})
	}
}

// goOn adds what the page says next, where the answer ends on one page. Anywhere else, such a sentence would
// seem to lean on the wrong one.
func (e *elaboration) goOn(room int) {
	const most = 2
	for range most {
		quotes := e.Statements[len(e.Statements)-1].Quotes
		last := quotes[len(quotes)-1]
		next := last[len(last)-1].Next()
		if quotes[0].Doc() != last.Doc() || next == nil || !e.add(next, room) {
			return
		}
	}
}

// invites is the bar for a sentence that neither the model chose nor the answer leads up to. One from another section
// must be nearly the best.
func (e elaboration) invites(p *evidence.Passage) bool {
	leeway := farBelow / 3.0
	if slices.ContainsFunc(e.Grounds(), func(quote evidence.Quote) bool { return quote[0].Section().Holds(p) }) {
		leeway = farBelow
	}
	return e.standsAlone(p) && e.scores[p] > max(0, e.best-leeway)
}

// standsAlone reports whether a sentence opens on the question's subject.
func (e elaboration) standsAlone(p *evidence.Passage) bool {
	const subjectWords = 6
	asked, opening := e.lang.Terms(e.question), strings.Join(first(strings.Fields(p.Text), subjectWords), " ")
	return !leans(p, asked) && check.Coverage(asked, rank.Terms(opening)) > 0
}

// leans reports whether a sentence within a paragraph sets off a word or two, other than the asked ones, with a comma.
// Those tie it to the sentence before.
func leans(p *evidence.Passage, asked []string) bool {
	const linkingWords = 2
	link, _, isSetOff := strings.Cut(p.Text, ", ")
	return isSetOff && p.Previous() != nil && len(strings.Fields(link)) <= linkingWords && check.Coverage(asked, rank.Terms(link)) == 0
}

// bestSentence gives the brief's whole sentence that scores best, or without a cross-encoder the model's choice.
func (w *worker) bestSentence(ctx context.Context, brief reader.Brief) (evidence.Statement, bool) {
	ranked := w.pages.Order(ctx, brief.Question, sentencesIn(brief.Quotes))
	if !w.pages.HasCrossEncoder() {
		return w.point(ctx, brief.Question, ranked)
	}
	for _, window := range ranked {
		if p := window.Quote[0]; p.IsSentence() && window.Score > 0 {
			return evidence.Statement{Text: p.Text, Quotes: []evidence.Quote{window.Quote}, IsQuote: true}, true
		}
	}
	return evidence.Statement{}, false
}

// point has the model choose among the first of some sentences and rows. Its choice stands as it is.
func (w *worker) point(ctx context.Context, question string, ranked []evidence.Window) (evidence.Statement, bool) {
	const mostOptions = 4
	var options []evidence.Quote
	for _, window := range first(ranked, mostOptions) {
		options = append(options, window.Quote)
	}
	picked, isPicked := w.picker.Sentence(ctx, question, options)
	return evidence.Statement{Text: picked.Text(), Quotes: []evidence.Quote{picked}}, isPicked
}

// sentencesIn gives a window for each passage of the quotes that can be shown by itself.
func sentencesIn(quotes []evidence.Quote) (windows []evidence.Window) {
	const longest, fewestTerms = 400, 3
	for _, p := range slices.Concat(quotes...) {
		isOpen := strings.HasSuffix(p.Text, ":") || strings.HasSuffix(p.Text, "?")
		if p.Kind != page.Code && p.Kind != page.Heading && len(p.Reading()) <= longest && !isOpen && len(p.Terms()) >= fewestTerms {
			windows = append(windows, evidence.Window{Quote: evidence.Quote{p}})
		}
	}
	return windows
}
