package plan

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

// addByForm recognises the kinds that the language's phrases give a form for. Only a whole sentence asks for an
// overview: one with parts has named its own sections.
func (p *planner) addByForm(text string, isSentence bool) bool {
	text = tidy(text)
	for _, form := range p.Forms {
		groups := form.Match.Groups(text)
		if groups == nil {
			continue
		}
		item, fits := checklist.Item{Kind: checklist.Kind(form.Kind), Question: text}, false
		switch item.Kind {
		case checklist.EachDocument:
			fits = p.fillDocuments(&item, groups)
		case checklist.Derived:
			fits = p.asksOneThing(text) && p.fillDerived(&item, form, groups)
		case checklist.Overview:
			item.Topic = tidy(groups["topic"])
			fits = isSentence && p.asksOneThing(text) && !p.Ask.In(item.Topic) && !p.hasPronoun(item.Topic) && !p.isCounted(text) && !p.Cues.Compare.In(text)
		case checklist.List:
			fits = p.asksOneThing(text) && p.fillOpenList(&item, groups)
		}
		if fits {
			item.ID, p.topic, p.setting = len(p.items)+1, p.subjectOf(text), ""
			p.items = append(p.items, item)
			return true
		}
	}
	return false
}

// deriveLast looks again at a question whose pronoun has been replaced, since it may now have the form of a derived one.
func (p *planner) deriveLast() {
	for _, form := range p.Forms {
		item := *p.last()
		groups := form.Match.Groups(item.Question)
		if item.Kind = checklist.Derived; form.Kind == string(item.Kind) && groups != nil && item.After == 0 && item.Topic == "" && p.fillDerived(&item, form, groups) {
			*p.last() = item
			return
		}
	}
}

// asksOneThing reports whether text is a single request that leans on no other.
func (p *planner) asksOneThing(text string) bool {
	return len(p.clauses(text)) == 1 && (len(p.items) == 0 || !p.hasPronoun(text) && p.standsAlone(text)) && p.setting == "" && p.task == ""
}

func (p *planner) fillDocuments(item *checklist.Item, groups map[string]string) bool {
	item.Members = p.Article.Trim(groups["members"])
	asked := tidy(p.Command.Trim(groups["aspects"]))
	if rest, isQuestion := p.Cues.Which.CutPrefix(asked); isQuestion && p.Article.Starts(p.Auxiliary.Trim(rest)) {
		asked = p.Auxiliary.Trim(rest)
	}
	for _, aspect := range p.series(asked) {
		item.Aspects = append(item.Aspects, p.Possessive.Trim(p.Article.Trim(aspect)))
	}
	return len(item.Aspects) > 0
}

func (p *planner) fillDerived(item *checklist.Item, form language.Form, groups map[string]string) bool {
	item.Operation, item.Unit = checklist.Operation(form.Operation), strings.ToLower(groups["unit"])
	for _, operand := range form.Operands {
		item.Operands = append(item.Operands, os.Expand(operand, func(name string) string { return groups[name] }))
	}
	if len(form.Operands) > 0 {
		return true
	}
	things := []string{groups["a"], groups["b"]}
	if groups["things"] != "" {
		things = p.series(groups["things"])
	}
	measure := p.MeasureIn(groups["measure"])
	isRecords := p.Records.In(item.Question) && len(p.Names(item.Question)) < len(things)
	if isRecords || measure == nil && item.Operation == checklist.Difference && !p.Plural.Is(groups["measure"]) {
		return false
	}
	if measure != nil && measure.Less.In(groups["measure"]) {
		slices.Reverse(things)
	}
	for _, thing := range things {
		question := fmt.Sprintf(p.Labels.Define, fmt.Sprintf(p.Labels.Of, groups["measure"], thing))
		if measure != nil {
			question = fmt.Sprintf(measure.Ask, thing)
		}
		item.Operands = append(item.Operands, question)
	}
	return len(things) >= 2
}

// fillOpenList makes a list of all members. A question that picks one out, or names its options, is none.
func (p *planner) fillOpenList(item *checklist.Item, groups map[string]string) bool {
	if item.Topic = tidy(groups["topic"]); item.Topic != "" {
		item.Members = item.Topic
		return true
	}
	item.Members = groups["members"]
	found := counted{}
	found.things, found.rest = p.cutNounPhrase(strings.Fields(item.Members))
	if p.isCounted(item.Question) || p.Or.In(item.Members) && len(check.Bounds(item.Members, p.Language)) == 0 || !p.Plural.In(found.things) || p.isView(item.Question) ||
		p.Cues.HowTo.In(item.Question) || p.Cues.Needs.In(item.Question) || p.Cues.Each.In(item.Members) || p.isDetail(found.things) {
		return false
	}
	item.Conditions = p.boundsIn(found.rest)
	return len(item.Conditions) > 0 || !p.isCompound(strings.Fields(found.rest))
}

// isCompound reports whether the words after a plural are another noun and its verb, as in "physics teacher won".
func (p *planner) isCompound(words []string) bool {
	if len(words) < 2 || p.IsStop(words[0]) || p.Participle.Is(words[0]) {
		return false
	}
	return p.Auxiliary.Is(words[1]) || !p.IsStop(words[1]) && !language.IsCapitalised(words[1]) && (p.Participle.Is(words[1]) || len(words) > 2 && p.Article.Is(words[2]))
}

// boundsIn gives each demand of "weigh under 2 kg and cost at most 50 euros", if any has a number.
func (p *planner) boundsIn(demands string) []string {
	var conditions []string
	bounds := check.Bounds(demands, p.Language)
	bounds = slices.CompactFunc(bounds, func(a, b check.Bound) bool { return a.Text == b.Text })
	for _, bound := range bounds {
		lead, rest, _ := strings.Cut(demands, bound.Text)
		pieces := p.series(lead + " " + checklist.Slot + "0")
		for _, piece := range pieces[:len(pieces)-1] {
			if len(conditions) > 0 || p.Adjective.In(piece) {
				conditions = append(conditions, p.Auxiliary.Trim(p.Relative.Trim(piece)))
			}
		}
		// Of the words before the bound, only the last few can say what it limits.
		verb := strings.Fields(strings.TrimSuffix(pieces[len(pieces)-1], checklist.Slot+"0"))
		verb = strings.Fields(p.Auxiliary.Trim(p.Relative.Trim(p.Records.Remove(strings.Join(verb, " ")))))
		conditions, demands = append(conditions, strings.Join(append(verb[max(len(verb)-3, 0):], bound.Text), " ")), rest
	}
	if _, _, further, found := p.And.Cut(demands); found && len(bounds) > 0 {
		for _, demand := range p.series(further) {
			conditions = append(conditions, p.Auxiliary.Trim(demand))
		}
	}
	return conditions
}
