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
	span, isCopied := brief.locateValue(short, r.Language)
	isConfirmed := isCopied && r.confirms(ctx, span, brief, Likely)
	if isConfirmed && (verifier{r, brief}).speaksForItself(span) {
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

// reworded gives a value whose passage a sentence rests on and has in other words, and else "".
func reworded(value Span, lead evidence.Statement) string {
	if check.Spelling(value.Text, lead.Text) != "" || !slices.Contains(slices.Concat(lead.Quotes...), value.Quote[0]) {
		return ""
	}
	return value.Text
}

// confirms reports whether the model stands by a value with the least odds, when it is asked about that alone.
func (r Reader) confirms(ctx context.Context, value Span, brief Brief, least float64) bool {
	fields := r.fields(brief)
	fields.Subject = value.Text
	odds, _ := r.oddsOfYes(ctx, "confirm", fields)
	return odds >= least && r.IsCritical(ctx)
}

// speaksForItself reports whether a value's sentence has the question's names and most of its words around it, so that
// the model could only say the same again.
func (v verifier) speaksForItself(value Span) bool {
	const leastShare = 0.6
	brief, lang := v.brief, v.reader.Language
	if len(brief.Later) > 0 || v.isTranslation([]evidence.Quote{value.Quote}) {
		return false
	}
	p, asked, shown := value.Quote[0], lang.Terms(brief.Question), rank.Terms(value.Quote.Shown())
	names := rank.Terms(strings.Join(check.Particulars(brief.Question, lang), " "))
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
