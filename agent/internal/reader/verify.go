package reader

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// The shares of a sentence's keywords that must stand in its quotes.
const (
	// leastShare, of those that the question lacks, shows that it was written from the text at all.
	leastShare = 0.55
	// faithfulShare of them lets it keep the model's wording.
	faithfulShare = 0.8
	// askedShare, of them all, keeps it from only saying the question again.
	askedShare = 0.55
	// retoldShare in one passage make it a retelling of that passage.
	retoldShare = 0.65
)

// looseWording is the fault of a sentence that adds too many words of its own.
const looseWording = "wording"

// mostQuoted is how many passages one sentence may rest on.
const mostQuoted = 4

// verifier checks what the model has written from one brief.
type verifier struct {
	reader Reader
	brief  Brief
}

// verdict is what is left of a piece: itself with its quotes, the quote that it was made from, or nothing.
type verdict struct {
	statements []evidence.Statement
	// isLoose marks a piece that was written from the text, though too freely to stand.
	stands, isLoose bool
}

// credit is what the piece shows of the model: that it wrote from the text, 1, or from memory, -1.
func (v verdict) credit() int {
	switch {
	case v.stands:
		return 1
	case v.isLoose:
		return 0
	}
	return -1
}

func (v verifier) verify(ctx context.Context, written piece) verdict {
	if written.isCode {
		return v.copyCode(written.text)
	}
	list, isRetoldWhole := v.enumeration(written.text)
	if list == nil || len(v.brief.Later) > 0 {
		return v.verifySentence(ctx, written)
	}
	if written.isLead {
		if given := v.verifySentence(ctx, written); given.stands && isRetoldWhole {
			return given
		} else if given.stands && given.statements[0].Text != list[0].Text {
			list = append(given.statements, list...)
		}
	}
	return verdict{statements: list, stands: true}
}

func (v verifier) verifySentence(ctx context.Context, written piece) verdict {
	text, quotes := strings.ReplaceAll(written.text, "`", ""), v.attribute(written.text, v.translated(ctx, written.text))
	if len(quotes) == 0 || v.strays(text, quotes, leastShare) || v.lacksGist(written, quotes) || v.echoes(ctx, written, quotes) {
		v.reader.Refuse("support", written.text, "too few of its words are in the text")
		return verdict{}
	}
	isLoose := v.reader.Language.HasPack() && v.strays(text, quotes, faithfulShare)
	// A lead stays the model's where it can, since it has to fit the question.
	if own, isRetold := v.retold(written, quotes); isRetold && (!written.isLead || isLoose || own[0].Text == "") {
		return verdict{statements: own, stands: true}
	}
	fault, isJudged := v.fault(ctx, written, quotes, isLoose)
	switch {
	case !isJudged:
		return verdict{}
	case fault == "":
		return verdict{statements: withCode(evidence.Statement{Text: text, Quotes: quotes, IsItem: written.isItem}), stands: true}
	}
	v.reader.Refuse(fault, written.text, "its quotes were not seen to bear it out")
	if own := sentencesOf(v.brief.current(quotes)); fault == looseWording && own != nil {
		return verdict{statements: own, isLoose: true}
	}
	return verdict{statements: standIn(v.brief.current(quotes), rank.Terms(text)), isLoose: fault == looseWording}
}

// sentencesOf gives the quotes a sentence at a time, or nil unless they are a few whole sentences.
func sentencesOf(quotes []evidence.Quote) (statements []evidence.Statement) {
	passages := slices.Concat(quotes...)
	if len(passages) >= mostQuoted || slices.ContainsFunc(passages, func(p *evidence.Passage) bool { return !p.IsSentence() }) {
		return nil
	}
	for _, p := range passages {
		statements = append(statements, evidence.Statement{Text: p.Text, Quotes: []evidence.Quote{{p}}, IsQuote: true})
	}
	return statements
}

// fault names the check that a sentence fails, or is "". Code goes first, and the model has the last word.
func (v verifier) fault(ctx context.Context, written piece, quotes []evidence.Quote, isLoose bool) (fault string, isJudged bool) {
	fields := v.reader.fields(v.brief)
	_, fields.Claim = cutYesOrNo(strings.ReplaceAll(written.text, "`", ""), v.reader.Language)
	switch fault := check.Unfounded(written.text, sourceOf(quotes), v.brief.Question, v.reader.Language); {
	case written.isCut:
		return "cut", true
	case fault == "name" && v.isTranslation(quotes) && !language.SharesScript(written.text, quotes[0].Text()):
		// A name is spelt anew in another script, so only the model can tell whether it is the same.
	case fault != "" || isCopy(fields.Claim, quotes):
		return fault, true
	case (isLoose || isPatchwork(fields.Claim, quotes)) && (!written.isLead || len(v.brief.Later) == 0): // Amendments are not retold.
		return looseWording, true
	}
	// Offered only Yes and No, a small model says Yes to whatever the text leaves open.
	odds, ok := v.reader.Model.Choose(ctx, "supports", fields, yes, no, unknown)
	least := supported
	// Texts that override each other leave it unsure of any sentence, and a yes or a no has had a check of its own.
	if fields.Amended || isYesOrNo(written.gist, v.reader.Language) {
		least = Likely
	}
	if odds[yes] < least || !v.reader.IsCritical(ctx) {
		return "meaning", ok
	}
	return "", ok
}

// retold gives the page's own code or sentence for a piece that retells it. That costs no call, and mends what a model
// is worst at seeing: the right words in the wrong roles.
func (v verifier) retold(written piece, quotes []evidence.Quote) ([]evidence.Statement, bool) {
	if lone := quotes[0][0]; len(quotes) == 1 && lone.Kind == page.Code && evidence.Holds(lone.Terms(), rank.Terms(written.text)) {
		return []evidence.Statement{copyOf(lone)}, true
	}
	terms := v.reader.Language.Terms(written.text)
	best := closest(quotes, terms)
	if len(v.brief.Later) > 0 || !best.IsSentence() || check.Coverage(terms, best.Terms()) < retoldShare {
		return nil, false
	}
	return withCode(evidence.Statement{Text: best.Text, Quotes: []evidence.Quote{{best}}, IsItem: written.isItem}), true
}

// current leaves out the quotes that a later text may have replaced, which must not stand alone.
func (b Brief) current(quotes []evidence.Quote) []evidence.Quote {
	return slices.DeleteFunc(slices.Clone(quotes), func(quote evidence.Quote) bool {
		return len(b.Later) > 0 && !slices.Contains(b.Later, quote.Doc())
	})
}

func closest(quotes []evidence.Quote, terms []string) *evidence.Passage {
	return slices.MaxFunc(slices.Concat(quotes...), func(a, b *evidence.Passage) int {
		return len(shared(terms, a.Terms())) - len(shared(terms, b.Terms()))
	})
}

// standIn gives the passage that has most of the terms, in its own words.
func standIn(quotes []evidence.Quote, terms []string) []evidence.Statement {
	if len(quotes) == 0 {
		return nil
	}
	best := closest(quotes, terms)
	if quote := (evidence.Quote{best}); best.Kind != page.Code {
		text := quote.Text()
		if best.Kind == page.ListItem { // What stands above a list may turn it around.
			text = strings.TrimPrefix(strings.TrimSuffix(cmp.Or(best.Lead, best.Heading()), ":")+": "+best.Text, ": ")
		}
		return withCode(evidence.Statement{Text: text, Quotes: []evidence.Quote{quote}, IsQuote: true})
	}
	return []evidence.Statement{copyOf(best)}
}

func copyOf(p *evidence.Passage) evidence.Statement {
	return evidence.Statement{Quotes: []evidence.Quote{{p}}}
}

// withCode puts after a statement the code that its quotes introduce.
func withCode(statement evidence.Statement) []evidence.Statement {
	statements := []evidence.Statement{statement}
	for _, p := range slices.Concat(statement.Quotes...) {
		later := p.Doc.Passages[p.Index+1:]
		if p.Index >= 0 && len(later) > 0 && later[0].Kind == page.Code && strings.HasSuffix(p.Text, ":") {
			statements = append(statements, copyOf(later[0]))
		}
	}
	return statements
}

// copyCode takes the model's code only as a pointer to the page's own.
func (v verifier) copyCode(code string) verdict {
	var best *evidence.Passage
	terms, most := rank.Terms(code), leastShare
	for _, p := range v.brief.passages() {
		share := check.Coverage(terms, p.Terms())
		if p.Kind == page.Code {
			share += check.Coverage(p.Terms(), terms) / 10 // Of blocks that hold it all, the one that adds least.
		}
		if share > most {
			best, most = p, share
		}
	}
	if best == nil {
		v.reader.Refuse("command", code, "the text has no such code")
		return verdict{}
	}
	return verdict{statements: standIn([]evidence.Quote{{best}}, terms), stands: true}
}

// attribute gives the fewest passages that have most of a sentence's words, in the brief's order. A sentence that
// was translated from a passage has that, and others only for the numbers and names that it lacks.
func (v verifier) attribute(sentence string, original *evidence.Passage) (quotes []evidence.Quote) {
	passages, wanted := v.brief.passages(), v.reader.Language.Terms(sentence)
	exact := rank.Terms(strings.Join(check.Particulars(sentence, v.reader.Language), " "))
	var chosen []*evidence.Passage
	if original != nil {
		covered := rank.Terms(sourceOf([]evidence.Quote{{original}}))
		chosen = append(chosen, original)
		wanted = slices.DeleteFunc(slices.Clone(exact), func(term string) bool { return slices.Contains(covered, term) })
	}
	for len(chosen) < mostQuoted {
		var best *evidence.Passage
		most := 0.0
		for _, p := range passages {
			held := shared(wanted, rank.Terms(p.Reading()))
			// A further passage must bring two words, or one that has to be exact.
			if gain := float64(len(held) + len(shared(held, exact))); gain > most && (len(chosen) == 0 || gain >= 2) {
				best, most = p, gain
			}
		}
		if best == nil {
			break
		}
		covered := rank.Terms(sourceOf([]evidence.Quote{{best}}))
		chosen, wanted = append(chosen, best), slices.DeleteFunc(wanted, func(term string) bool { return slices.Contains(covered, term) })
	}
	for _, p := range passages {
		// An amendment says what it changes in other words than the answer does, so its whole paragraph is quoted.
		isBeside := func(other *evidence.Passage) bool { return other.Doc == p.Doc && other.Block == p.Block }
		if slices.Contains(chosen, p) || slices.Contains(v.brief.Later, p.Doc) && slices.ContainsFunc(chosen, isBeside) {
			quotes = joined(quotes, evidence.Quote{p})
		}
	}
	return quotes
}

func shared(these, those []string) []string {
	return slices.DeleteFunc(slices.Clone(these), func(term string) bool { return !slices.Contains(those, term) })
}

func sourceOf(quotes []evidence.Quote) string {
	var text strings.Builder
	for _, quote := range quotes {
		text.WriteString(quote.Doc().Title + "\n" + quote.Label() + "\n" + quote[0].Lead + "\n" + quote.Text() + "\n")
	}
	return text.String()
}

// strays reports whether the quotes have less than a share of the keywords that a sentence adds to the question.
// One may always be missing.
func (v verifier) strays(sentence string, quotes []evidence.Quote, least float64) bool {
	lang := v.reader.Language
	asked := rank.Terms(v.brief.Question + " " + yes + " " + lang.Labels.Yes)
	news := slices.DeleteFunc(lang.Terms(sentence), func(term string) bool { return slices.Contains(asked, term) })
	held := len(shared(news, rank.Terms(sourceOf(quotes))))
	return len(news)-held > 1 && float64(held) < least*float64(len(news)) && !v.isTranslation(quotes)
}

// isPatchwork reports whether a long sentence draws on many places, of which a small model makes one event.
func isPatchwork(sentence string, quotes []evidence.Quote) bool {
	const mostPlaces, mostWords = 2, 16
	return len(quotes) > mostPlaces && len(strings.Fields(sentence)) > mostWords
}

// isCopy reports whether the sentence is one whole passage, word for word.
func isCopy(sentence string, quotes []evidence.Quote) bool {
	return len(quotes) == 1 && len(quotes[0]) == 1 && slices.Equal(rank.Terms(sentence), quotes[0][0].Terms())
}

// Confirm verifies a sentence against another brief than the one that it was written from.
func (r Reader) Confirm(ctx context.Context, brief Brief, sentence string) (evidence.Statement, bool) {
	r.Refuse = func(string, string, string) {} // That another page says less turns nothing down.
	given := verifier{r, brief}.verifySentence(ctx, piece{text: sentence, isLead: true})
	if !given.stands {
		return evidence.Statement{}, false
	}
	return given.statements[0], true
}
