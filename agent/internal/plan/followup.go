package plan

import (
	"context"
	"strings"

	"github.com/localbrowse/localbrowse/internal/prompts"
)

const (
	// mostTurns is how far back the model is shown a conversation. It always sees how that began.
	mostTurns      = 6
	followUpTokens = 80
	// fragmentWords is the most keywords of a follow-up that says too little to be searched for by itself.
	fragmentWords = 3
)

// FollowUp gives a message as an objective that stands alone. The turns hold the earlier questions and their short
// answers, never a page's sentences. Without a usable rewording, a fragment gets the first question in brackets.
func (p Planner) FollowUp(ctx context.Context, turns []prompts.Turn, message string) string {
	if len(turns) == 0 {
		return message
	}
	fields := p.fields(strings.Join(strings.Fields(message), " "))
	if fields.Turns = turns; len(turns) > mostTurns {
		fields.Turns = append(turns[:1:1], turns[len(turns)-mostTurns+1:]...)
	}
	given := message
	for _, turn := range fields.Turns {
		given += "\n" + turn.Question + "\n" + turn.Answer
	}
	if question, ok := p.Model.Line(ctx, "follow_up", fields, followUpTokens); ok {
		fault := p.invented(question, given)
		if lost := Uncovered(message, question, p.Language); len(lost) > 0 {
			fault = "the rewording has lost " + strings.Join(lost, ", ")
		}
		if fault == "" {
			return question
		}
		p.Refuse("plan", message, fault)
	}
	if len(p.Language.Keywords(message)) > fragmentWords {
		return message
	}
	return strings.TrimRight(message, "?.!") + " (" + strings.TrimRight(turns[0].Question, "?.") + ")"
}
