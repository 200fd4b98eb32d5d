package research

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
)

const (
	mostCommands = 4
	// longestCommand is in bytes. More is a listing.
	longestCommand = 500
)

// command has the model point at one of the documents' blocks of code, which is copied with the words that introduce it.
func command(ctx context.Context, w *worker, docs []*evidence.Document, earlier string) evidence.Finding {
	question := strings.Replace(w.Question, w.Maker, "", 1)
	ranked := w.pages.Order(ctx, question, codeWindows(docs, earlier))
	// The words before a command seldom say what it does, so the runners-up are offered too. A small model takes a lone option.
	resembles := func(window evidence.Window) bool { return w.resembles(question, window) }
	if ranked = first(ranked, mostCommands); !slices.ContainsFunc(ranked, resembles) {
		ranked = nil
	}
	if earlier != "" && w.pages.HasCrossEncoder() && len(ranked) > 0 { // The earlier command's page may lack this one.
		if best := w.pages.Order(ctx, question, codeWindows(w.pages.Docs(), earlier)); best[0].Score > ranked[0].Score+farBelow/2 {
			ranked = nil
		}
	}
	var options []evidence.Quote
	for _, window := range ranked {
		options = append(options, window.Quote)
	}
	if len(options) == 0 {
		return evidence.Finding{State: checklist.NotFound}
	}
	w.log("choose", question, "the command that answers it")
	plausible := w.picker.Commands(ctx, question, options)
	if len(plausible) == 0 {
		return evidence.Finding{State: checklist.NotFound}
	}
	picked := fitting(earlier, plausible, options)
	claim := evidence.Claim{Statements: []evidence.Statement{{Quotes: []evidence.Quote{picked[len(picked)-1:]}}}}
	return evidence.Finding{State: checklist.Answered, Claims: []evidence.Claim{claim}}
}

// fitting gives the plausible command that is most like the earlier one, since commands that work together name the
// same files. Another program that takes all of its arguments is its counterpart, whatever the model made of that.
func fitting(earlier string, plausible, options []evidence.Quote) evidence.Quote {
	program, arguments, _ := strings.Cut(earlier, " ")
	terms := rank.Terms(arguments)
	likeness := func(quote evidence.Quote) float64 { return check.Coverage(terms, quote[len(quote)-1].Terms()) }
	for _, quote := range options {
		if len(terms) > 1 && likeness(quote) == 1 && !strings.Contains(quote[len(quote)-1].Text, program) {
			plausible = append(plausible, quote)
		}
	}
	return slices.MaxFunc(plausible, func(a, b evidence.Quote) int { return cmp.Compare(likeness(a), likeness(b)) })
}

// codeWindows gives each short block of code but the earlier one, after the sentence before it.
func codeWindows(docs []*evidence.Document, earlier string) (windows []evidence.Window) {
	for _, doc := range docs {
		for i, p := range doc.Passages {
			if p.Kind != page.Code || len(p.Text) > longestCommand || p.Text == earlier {
				continue
			}
			start := i
			if i > 0 && doc.Passages[i-1].Kind != page.Code && doc.Passages[i-1].Heading() == p.Heading() {
				start--
			}
			windows = append(windows, evidence.Window{Quote: doc.Passages[start : i+1 : i+1]})
		}
	}
	return windows
}

// codeIn gives the first code that a finding quotes, or "".
func codeIn(finding evidence.Finding) string {
	for _, p := range slices.Concat(finding.Grounds()...) {
		if p.Kind == page.Code {
			return p.Text
		}
	}
	return ""
}
