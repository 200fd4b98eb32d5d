package research

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/run"
)

// list finds members, tests each against the conditions, and asks the item's questions of those that pass.
func list(ctx context.Context, w *worker) (finding evidence.Finding) {
	w.pages.Gather(ctx, w.Question, corpus.ManyPages)
	ranked := w.pages.Rank(ctx, w.Question, w.pages.Docs())
	if subject, label, isOfSubject := strings.Cut(w.Question, ": "); w.Field != "" && isOfSubject {
		ranked = interleave(nearLabel(ctx, w, label, pagesOn(ctx, w, subject, true)), ranked)
	}
	w.preview(ranked)
	var tried []string
	isFull := func() bool { return w.Count > 0 && len(finding.Subjects()) >= w.Count }
	for round := 0; round <= w.budget.Briefs && !isFull(); round++ {
		brief := w.compose(ctx, inquiry{question: w.Question}, withOutline(ranked, round))
		if len(brief.Quotes) == 0 {
			break
		}
		for _, name := range candidates(ctx, w, brief, &tried) {
			if !isFull() {
				admit(ctx, w, name, &finding)
			}
		}
		// Without a count or conditions, the first brief that names members gives the list.
		if w.Count == 0 && len(w.Conditions) == 0 && len(finding.Claims) > 0 {
			break
		}
	}
	found := len(finding.Subjects())
	if found < w.Count {
		finding.Gaps = append(finding.Gaps, cmp.Or(w.Members, w.Question)+": "+fmt.Sprintf(w.Language.Labels.Shortfall, found, w.Count))
	}
	finding.State, finding.MayLackMembers = stateOf(finding), w.Count == 0 && found > 0
	return fuller(w, finding)
}

// fuller gives more than bare names where nothing else is asked of the members.
func fuller(w *worker, finding evidence.Finding) evidence.Finding {
	if w.Field != "" || len(w.Each) > 0 {
		return finding
	}
	switch whole, isListed := listOf(finding.Claims); {
	case isListed && w.Count == 0 && w.isTitleOf(whole):
		copied := evidence.Statement{Quotes: []evidence.Quote{whole.Quote()}}
		finding.Claims, finding.Candidates = []evidence.Claim{{Statements: []evidence.Statement{copied}}}, nil
	case len(w.Conditions) == 0:
		finding.Claims = described(finding.Claims)
	}
	return finding
}

// hasLimit reports whether one of the item's conditions has an amount.
func (w *worker) hasLimit() bool { return len(check.Amounts(strings.Join(w.Conditions, ", "), "")) > 0 }

// isTitleOf reports whether the item's conditions, if it has any, only say what a list's page is about.
func (w *worker) isTitleOf(list evidence.Section) bool {
	conditions := strings.Join(w.Conditions, ", ")
	return !w.hasLimit() && check.Coverage(w.Language.Terms(conditions), rank.Terms(list.Doc.Subject)) > 0.5
}

// described shows each member's sentence, where that is its own. A bare name seldom answers what was asked of it.
func described(members []evidence.Claim) []evidence.Claim {
	uses := map[*evidence.Passage]int{}
	for _, member := range members {
		uses[member.Support[0][0]]++
	}
	for i, member := range members {
		if p := member.Support[0][0]; uses[p] == 1 && p.IsSentence() && strings.Contains(p.Text, member.Subject) {
			sentence := evidence.Statement{Text: strings.TrimPrefix(p.Text, member.Subject+": "), Quotes: member.Support}
			members[i].Support, members[i].Statements = nil, []evidence.Statement{sentence}
		}
	}
	return members
}

// listOf gives the page's own list that has most of the members. The model is shown a part of it, and names fewer still.
func listOf(members []evidence.Claim) (evidence.Section, bool) {
	const longest = 30 // blocks
	for _, member := range members {
		for _, list := range member.Grounds()[0].Doc().Lists() {
			others := slices.DeleteFunc(slices.Clone(members), func(other evidence.Claim) bool { return list.Holds(other.Grounds()[0][0]) })
			if len(members)-len(others) > max(1, len(others)) && list.End-list.Start <= longest {
				return list, true
			}
		}
	}
	return evidence.Section{}, false
}

// stateOf is that of a finding whose claims have all been verified.
func stateOf(finding evidence.Finding) checklist.State {
	switch {
	case len(finding.Claims) == 0:
		return checklist.NotFound
	case len(finding.Gaps) > 0:
		return checklist.Partial
	}
	return checklist.Answered
}

// withOutline puts the best page's headings first in the second round, since many pages give each member a section.
func withOutline(ranked []evidence.Window, round int) []evidence.Window {
	const mostHeadings = 16
	if round != 1 || len(ranked) == 0 {
		return ranked
	}
	var headings evidence.Quote
	for i, block := range ranked[0].Doc().Blocks {
		if block.Kind == page.Heading && len(headings) < mostHeadings {
			headings = append(headings, evidence.Section{Doc: ranked[0].Doc(), Start: i, End: i + 1}.Quote()...)
		}
	}
	if len(headings) == 0 {
		return ranked
	}
	return slices.Insert(slices.Clone(ranked), 0, evidence.Window{Quote: headings, Score: ranked[0].Score})
}

// candidates gives the new names in a brief. Where nothing else will test them, the model is asked of each whether it belongs.
func candidates(ctx context.Context, w *worker, brief reader.Brief, tried *[]string) (names []reader.Span) {
	if w.hasLimit() && w.Members != "" {
		brief.Question = w.Members + "?" // Shown a limit, the model leaves out some that are within it.
	}
	for _, name := range w.Names(ctx, brief, cmp.Or(w.Members, "answers")) {
		terms := rank.Terms(name.Text)
		isTried := slices.ContainsFunc(*tried, func(other string) bool { return slices.Equal(terms, rank.Terms(other)) })
		isAsked := check.Coverage(terms, rank.Terms(w.Question)) == 1
		if *tried = append(*tried, name.Text); isTried || isAsked {
			continue
		}
		if len(w.Conditions)+len(w.Each) > 0 || w.IsMember(ctx, brief, name.Text) {
			names = append(names, name)
		} else {
			w.refuse("member", name.Text, "the model does not take it for one of the answers")
		}
	}
	return names
}

// admit adds a candidate to the finding if it meets every condition, and if the first question about it has an answer.
func admit(ctx context.Context, w *worker, name reader.Span, finding *evidence.Finding) {
	member := evidence.Claim{Subject: name.Text, Support: []evidence.Quote{name.Quote}}
	candidate := evidence.Candidate{Name: name.Text}
	var values []string
	for _, condition := range w.Conditions {
		verdict := test(ctx, w, name, condition)
		if candidate.Verdicts = append(candidate.Verdicts, verdict); verdict.Finding != run.Met {
			break
		}
		if member.Support = append(member.Support, verdict.Quote); verdict.Value != "" {
			values = append(values, verdict.Value)
		}
	}
	if len(w.Conditions) > 0 {
		finding.Candidates = append(finding.Candidates, candidate)
	}
	if obstacle := candidate.Obstacle(); obstacle != nil {
		w.refuse("condition", name.Text, string(obstacle.Finding)+": "+obstacle.Condition)
		return
	}
	member.Working = strings.Join(values, ", ")
	claims := []evidence.Claim{member}
	for i, each := range w.Each {
		question := strings.ReplaceAll(each, checklist.Slot, name.Text)
		if claim, isFound := cell(ctx, w, question, question, about(ctx, w, name.Text, question)); isFound {
			claim.Subject = name.Text
			claims = append(claims, claim)
		} else if i == 0 && w.Count > 0 {
			return
		} else {
			finding.Gaps = append(finding.Gaps, question)
		}
	}
	finding.Claims = append(finding.Claims, claims...)
}

// about ranks the windows that name a thing, or that stand under its name.
func about(ctx context.Context, w *worker, name, question string) []evidence.Window {
	terms := w.Language.Terms(name)
	return w.pages.Order(ctx, question, slices.DeleteFunc(corpus.WindowsOf(w.pages.Docs()), func(window evidence.Window) bool {
		return check.Coverage(terms, rank.Terms(window.Shown())) < 1
	}))
}

// cell fills a place in a list or a table with a page's own sentence. Asked to write one, a small model makes whatever
// it is shown fit the question. A cell is read by itself, so a sentence that leans on another is offered last.
func cell(ctx context.Context, w *worker, question, query string, ranked []evidence.Window) (evidence.Claim, bool) {
	const windowsAtOnce = 5
	for _, windows := range first(slices.Collect(slices.Chunk(ranked, windowsAtOnce)), w.budget.Briefs) {
		var whole, leaning []evidence.Window
		for _, sentence := range w.pages.Order(ctx, query, sentencesIn(reader.NewBrief(question, windows...).Quotes)) {
			if leans(sentence.Quote[0], w.Language.Terms(question)) {
				leaning = append(leaning, sentence)
			} else {
				whole = append(whole, sentence)
			}
		}
		if statement, isPicked := w.point(ctx, question, append(whole, leaning...)); isPicked {
			return evidence.Claim{Question: question, Statements: []evidence.Statement{statement}}, true
		}
	}
	return evidence.Claim{}, false
}
