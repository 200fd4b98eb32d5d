package research

import (
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/plan"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

// standalone rewords the given questions that name nothing, such as "How long is it?", as follow-ups to those above them.
func standalone(ctx context.Context, planner plan.Planner, given []checklist.Item) []checklist.Item {
	items := slices.Clone(given)
	var above []prompts.Turn
	for i, item := range items {
		isUnplanned := item.Kind == "" && item.After == 0 && item.Field == ""
		if isUnplanned && planner.Model.Available() && len(check.Particulars(item.Question, planner.Language)) == 0 {
			items[i].Question = planner.FollowUp(ctx, above, item.Question)
		}
		above = append(above, prompts.Turn{Question: strings.ReplaceAll(items[i].Question, checklist.Slot, "…")})
	}
	return items
}
