package plan

import (
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
)

// takeSourceCondition removes a demand for official pages, if there is one.
func (p *planner) takeSourceCondition(objective string) (rest, demand string) {
	before, demand, after, official := p.Cues.Source.Cut(objective)
	if !official || len(p.Keywords(before+after)) == 0 || p.asksFor(before, demand) {
		return objective, ""
	}
	return before + " " + strings.TrimLeft(after, ",:"), demand
}

// asksFor reports whether the official pages are what is sought, as in "what is the official site of".
func (p *planner) asksFor(before, demand string) bool {
	words := language.Words(before)
	return len(words) > 0 && !strings.HasSuffix(strings.TrimSpace(before), "?") && p.Article.Starts(demand) && (p.Auxiliary.Is(words[len(words)-1]) || p.Ask.Is(words[len(words)-1]))
}
