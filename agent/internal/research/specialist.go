package research

import (
	"context"

	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

// chooseSpecialist has the model say which of the specialised sites on offer suits the objective, if any does.
func (r *Run) chooseSpecialist(ctx context.Context) {
	sites := r.Store.Specialists
	if len(sites) == 0 {
		return
	}
	fields := prompts.Fields{Question: r.asked}
	for _, site := range sites {
		fields.Options = append(fields.Options, prompts.FieldOfSite[site])
	}
	fields.Options = append(fields.Options, prompts.NoField)
	odds, ok := r.planning.Model.Letters(ctx, "specialist", fields)
	if best := llm.Likeliest(odds); ok && best < len(sites) && odds[best] >= reader.Doubtful {
		r.Store.Specialist = sites[best]
		r.planning.log("choose", "search "+sites[best]+" too", "it is about "+fields.Options[best])
	}
}
