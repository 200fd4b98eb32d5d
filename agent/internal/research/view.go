package research

import (
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/prompts"
)

const (
	// groundsWords is the room for findings in the prompt of a view.
	groundsWords = 240
	mostOptions  = 8
)

// formView has the model choose among the subjects of the findings, and give a reason that their quotes bear out.
func (r *Run) formView(ctx context.Context, t *task) evidence.Finding {
	var grounds evidence.Finding
	for _, earlier := range r.tasks {
		if !earlier.IsView() {
			grounds.Claims = append(grounds.Claims, earlier.finding.Claims...)
		}
	}
	if len(grounds.Claims) == 0 {
		return evidence.Finding{State: checklist.NotFound}
	}
	claim, passages := evidence.Claim{Support: grounds.Quotes()}, groundsText(grounds)
	if options := first(grounds.Subjects(), mostOptions); len(options) > 0 {
		index, isPicked := r.pick(ctx, t.Question, options, passages)
		if !isPicked {
			return evidence.Finding{State: checklist.Unchecked}
		}
		claim.Subject = options[index]
		grounds.Claims = slices.DeleteFunc(grounds.Claims, func(c evidence.Claim) bool { return c.Subject != claim.Subject })
		claim.Support = grounds.Quotes()
	}
	r.giveReason(ctx, t, passages, &claim)
	if claim.Subject == "" && claim.Reason == "" {
		return evidence.Finding{State: checklist.Unchecked}
	}
	return evidence.Finding{State: checklist.Answered, Claims: []evidence.Claim{claim}}
}

// groundsText gives a line for each claim, short enough for all to fit.
func groundsText(grounds evidence.Finding) []string {
	var lines []string
	for _, claim := range first(grounds.Claims, 2*mostOptions) {
		quotes := claim.Quotes
		if len(quotes) == 0 && !slices.ContainsFunc(grounds.Claims, func(c evidence.Claim) bool { return c.Subject == claim.Subject && len(c.Quotes) > 0 }) {
			quotes = claim.Support
		}
		if len(quotes) > 0 {
			lines = append(lines, strings.TrimPrefix(claim.Subject+": "+quotes[0].Text(), ": "))
		}
	}
	for i, line := range lines {
		lines[i] = capped(clip(line, groundsWords/len(lines)))
	}
	return lines
}

// giveReason sets the claim's reason when the model's sentence passes the checks. Else the finding that fits the
// question best speaks for itself.
func (r *Run) giveReason(ctx context.Context, t *task, passages []string, claim *evidence.Claim) {
	texts := make([]string, len(claim.Support))
	for i, quote := range claim.Support {
		texts[i] = quote.Text()
	}
	reply, ok := r.write(ctx, "reason", prompts.Fields{Passages: passages, Question: t.Question, Subject: claim.Subject}, sentenceTokens+10)
	if written, isSound := r.checked(reply.Text, claim.Support, r.Objective+" "+claim.Subject, check.ForOpinion); ok && isSound && (!reply.Cut || written.Reason != reply.Text) {
		claim.Reason, claim.Support = written.Reason, written.Support
		return
	}
	scores := r.score(ctx, t.Question, texts)
	best := slices.Index(scores, slices.Max(scores))
	claim.Quotes, claim.Support = []evidence.Quote{claim.Support[best]}, nil
}
