package research

import (
	"context"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/tools/page"
)

// How many parts of a page an overview covers: in the first answer, and in the end.
const (
	firstSections = 3
	mostSections  = 9
)

// overview sums up the opening of the page that is most about the topic, and then its longest sections.
func overview(ctx context.Context, w *worker) (finding evidence.Finding) {
	docs := w.pages.Gather(ctx, w.Question, corpus.ManyPages)
	var openings []evidence.Window
	for _, doc := range docs {
		openings = append(openings, first(prose(doc.Windows()), 1)...)
	}
	openings = w.pages.Order(ctx, w.Question, openings)
	if w.preview(openings); len(openings) == 0 {
		return evidence.Finding{State: checklist.NotFound}
	}
	lead := reader.NewBrief(w.Question, fit(prose(openings[0].Doc().Windows()), w.budget.Bytes)...)
	if odds, _ := w.Answers(ctx, lead); odds < reader.Doubtful {
		return evidence.Finding{State: checklist.NotFound}
	}
	if written := w.Gist(ctx, lead, w.budget.Sentences); len(written.Statements) > 0 {
		finding.Claims = []evidence.Claim{{Statements: written.Statements}}
	}
	for _, p := range slices.Concat(lead.Quotes...) {
		w.shown[shownWindow{w.Question, p}] = true
	}
	for len(finding.Claims) > 0 && len(finding.Claims) < firstSections && addSection(ctx, w, &finding) {
	}
	finding.State = stateOf(finding)
	return finding
}

// prose drops tables and lists, which hold a page's boxes and references.
func prose(windows []evidence.Window) []evidence.Window {
	const fewestBytes = 80
	return slices.DeleteFunc(slices.Clone(windows), func(window evidence.Window) bool {
		return window.Quote[len(window.Quote)-1].Kind != page.Paragraph || len(window.Text()) < fewestBytes
	})
}

// addSection sums up the longest part of the overview's page that has not been read. It reports false when none is left.
func addSection(ctx context.Context, w *worker, finding *evidence.Finding) bool {
	in := inquiry{question: w.Question}
	parts := partsOf(finding.Claims[0].Grounds()[0].Doc())
	parts = slices.DeleteFunc(parts, func(part []evidence.Window) bool { return len(w.unread(in, part[:1])) == 0 })
	if len(parts) == 0 || len(finding.Claims) >= mostSections || ctx.Err() != nil || !w.Model.Available() {
		return false
	}
	part := slices.MaxFunc(parts, func(a, b []evidence.Window) int { return len(a) - len(b) })
	w.shown[shownWindow{w.Question, part[0].Quote[0]}] = true
	if written := w.Gist(ctx, reader.NewBrief(w.Question, fit(part, w.budget.Bytes)...), 2); len(written.Statements) > 0 {
		finding.Claims = append(slices.Clone(finding.Claims), evidence.Claim{Aspect: topHeading(part[0]), Statements: written.Statements})
		slices.SortStableFunc(finding.Claims[1:], func(a, b evidence.Claim) int { return a.Grounds()[0][0].Block - b.Grounds()[0][0].Block })
	}
	return true
}

// partsOf groups a page's prose under its outermost headings. A page without any is cut into equal parts.
func partsOf(doc *evidence.Document) (parts [][]evidence.Window) {
	windows := prose(doc.Windows())
	for i, window := range windows {
		if i == 0 || topHeading(window) != topHeading(windows[i-1]) {
			parts = append(parts, nil)
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], window)
	}
	if len(parts) == 1 {
		return slices.Collect(slices.Chunk(windows, max(len(windows)/mostSections, 3)))
	}
	return parts
}

func topHeading(window evidence.Window) string {
	for _, heading := range window.Quote[0].Headings {
		if heading != window.Doc().Subject && heading != window.Doc().Title {
			return heading
		}
	}
	return ""
}
