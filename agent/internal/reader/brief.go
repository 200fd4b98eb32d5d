package reader

import (
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// Brief is what the model is shown for one question. All calls on one brief share their start, so its text is paid for once.
type Brief struct {
	Question string
	Quotes   []evidence.Quote
	// Later are those of its documents that may change what the others say.
	Later []*evidence.Document
}

// NewBrief keeps the windows of each document together and in its order, and joins those that follow each other.
func NewBrief(question string, windows ...evidence.Window) Brief {
	var docs []*evidence.Document
	for _, window := range windows {
		if !slices.Contains(docs, window.Doc()) {
			docs = append(docs, window.Doc())
		}
	}
	windows = slices.Clone(windows)
	slices.SortStableFunc(windows, func(a, b evidence.Window) int {
		if a.Doc() != b.Doc() {
			return slices.Index(docs, a.Doc()) - slices.Index(docs, b.Doc())
		}
		return a.Quote[0].Index - b.Quote[0].Index
	})
	brief, isOther := Brief{Question: question}, otherRows(question, windows)
	for _, window := range windows {
		if quote := slices.DeleteFunc(slices.Clone(window.Quote), isOther); len(quote) == len(window.Quote) {
			brief.Quotes = joined(brief.Quotes, quote)
		} else {
			for _, p := range quote {
				brief.Quotes = joined(brief.Quotes, evidence.Quote{p})
			}
		}
	}
	return brief
}

// otherRows tells the rows beside one that opens with a code of the question. A small model slips a row.
func otherRows(question string, windows []evidence.Window) func(*evidence.Passage) bool {
	codes := check.Codes(question)
	isAsked := func(p *evidence.Passage) bool {
		opens := func(code string) bool { return evidence.IndexOf(p.Terms(), rank.Terms(code)) == 0 }
		return p.Kind == page.Row && slices.ContainsFunc(codes, opens)
	}
	var asked []*evidence.Passage
	for _, window := range windows {
		asked = append(asked, slices.DeleteFunc(slices.Clone(window.Quote), func(p *evidence.Passage) bool { return !isAsked(p) })...)
	}
	return func(p *evidence.Passage) bool {
		isBeside := func(row *evidence.Passage) bool { return row.Doc == p.Doc && row.Lead == p.Lead }
		return p.Kind == page.Row && !isAsked(p) && slices.ContainsFunc(asked, isBeside)
	}
}

// joined adds a quote, to the last one if it goes on from that under the same heading.
func joined(quotes []evidence.Quote, next evidence.Quote) []evidence.Quote {
	if len(quotes) > 0 {
		last := quotes[len(quotes)-1]
		end := last[len(last)-1]
		if end.Doc == next.Doc() && end.Index >= 0 && end.Index+1 == next[0].Index && end.Heading() == next[0].Heading() {
			return append(quotes[:len(quotes)-1], slices.Concat(last, next))
		}
	}
	return append(quotes, next)
}

// And gives a brief that goes on with another's text, so that the prompt cache still holds its own.
func (b Brief) And(other Brief) Brief {
	quotes := slices.Clone(b.Quotes)
	for _, quote := range other.Quotes {
		if !slices.Contains(b.passages(), quote[0]) || !slices.Contains(b.passages(), quote[len(quote)-1]) {
			quotes = append(quotes, quote)
		}
	}
	return Brief{b.Question, quotes, slices.Concat(b.Later, other.Later)}
}

// Windows gives the windows of its documents that the brief draws on, or else its own quotes.
func (b Brief) Windows() (windows []evidence.Window) {
	for _, quote := range b.Quotes {
		count := len(windows)
		for _, window := range quote.Doc().Windows() {
			if slices.Contains(quote, window.Quote[0]) {
				windows = append(windows, window)
			}
		}
		if len(windows) == count {
			windows = append(windows, evidence.Window{Quote: quote})
		}
	}
	return windows
}

func (b Brief) passages() []*evidence.Passage { return slices.Concat(b.Quotes...) }
