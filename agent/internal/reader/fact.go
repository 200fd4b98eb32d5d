package reader

import (
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// fact answers with a name or a value. A small model judges a value far better than a whole sentence, so a value that it
// confirms stands with the page's own sentence wherever its own fails.
func (r Reader) fact(ctx context.Context, short string, brief Brief, fields prompts.Fields) Written {
	span, isCopied := r.locateValue(short, brief)
	isConfirmed := isCopied && r.confirms(ctx, span, brief)
	if isConfirmed && r.speaksForItself(span, brief) {
		return stated(span)
	}
	fields.Sentences = min(fields.Sentences, 2)
	written := r.write(ctx, "state", brief, fields, piece{isLead: true, gist: short})
	switch written.IsFact = true; {
	case written.IsWhole && (isConfirmed || !isCopied || len(brief.Later) > 0):
		if written.Value = valueIn(short, written.Statements[0].Text); written.Value == "" && isConfirmed {
			written.Value = reworded(span, written.Statements[0])
		}
		written.IsConfirmed = isConfirmed && written.Value != ""
	case isConfirmed && len(brief.current([]evidence.Quote{span.Quote})) > 0:
		return stated(span)
	case !written.IsWhole && isCopied: // The quote that stands in would seem to give the value that was denied.
		written.Statements = nil
	}
	return written
}

// locateValue also finds the one amount of a short answer that goes on in the model's own words.
func (r Reader) locateValue(short string, brief Brief) (Span, bool) {
	span, isCopied := r.locate(short, brief)
	if amounts := check.Quantities(short); !isCopied && len(amounts) == 1 && amounts[0].Unit != (check.Unit{}) {
		return r.locate(short[amounts[0].Start:amounts[0].End], brief)
	}
	return span, isCopied
}

// reworded gives a value whose passage a sentence rests on and has in other words, and else "".
func reworded(value Span, lead evidence.Statement) string {
	if check.Spelling(value.Text, lead.Text) != "" || !slices.Contains(slices.Concat(lead.Quotes...), value.Quote[0]) {
		return ""
	}
	return value.Text
}

// confirms reports whether the model stands by a value when it is asked about that alone.
func (r Reader) confirms(ctx context.Context, value Span, brief Brief) bool {
	fields := r.fields(brief)
	fields.Subject = value.Text
	odds, _ := r.oddsOfYes(ctx, "confirm", fields)
	return odds >= Likely && r.IsCritical(ctx)
}

// speaksForItself reports whether a value's sentence has the question's names and most of its words around it, so that
// the model could only say the same again.
func (r Reader) speaksForItself(value Span, brief Brief) bool {
	const leastShare = 0.6
	if len(brief.Later) > 0 || (verifier{r, brief}).isTranslation([]evidence.Quote{value.Quote}) {
		return false
	}
	p, asked, shown := value.Quote[0], r.Language.Terms(brief.Question), rank.Terms(value.Quote.Shown())
	names := rank.Terms(strings.Join(check.Particulars(brief.Question, r.Language), " "))
	return p.IsSentence() && strings.Contains(p.Text, value.Text) && check.Coverage(rank.Terms(value.Text), asked) < 1 &&
		check.Coverage(asked, p.Terms()) > 0 && check.Coverage(asked, shown) >= leastShare && len(shared(names, shown)) == len(names)
}

func stated(value Span) Written {
	written := Written{Value: value.Text, IsWhole: true, IsFact: true, IsConfirmed: true}
	written.Statements = standIn([]evidence.Quote{value.Quote}, nil)
	if opening := &written.Statements[0]; language.Bare(opening.Text) == language.Bare(value.Text) {
		written.Value, opening.IsLead = "", true
	}
	return written
}
