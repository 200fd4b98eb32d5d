package research

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/prompts"
	"github.com/localbrowse/localbrowse/tools/page"
	"github.com/localbrowse/localbrowse/tools/rank"
)

const (
	// mostEntries bounds a list that has no count.
	mostEntries = 40
	// longestEntry is in words. Of a longer item of a page's list, the first sentence is shown.
	longestEntry = 40
)

// enumeration is one place where a page gives the members of a list.
type enumeration struct {
	summary string
	score   float64
	// entries are the items of a page's list. Without them, sentence names the members.
	entries  []*evidence.Passage
	sentence *evidence.Passage
	isWhole  bool
}

// enumerate gives all the members that the best source does, and says whether that source is whole.
func (r *Run) enumerate(ctx context.Context, t *task) evidence.Finding {
	question := r.listQuestion(t)
	r.gatherFor(ctx, t, question)
	offers := slices.Concat(r.changeLists(ctx, t), r.pageLists(ctx, question), r.namingSentences(ctx, question))
	// To the ranker, one version's number is as good as another's.
	offers = slices.DeleteFunc(offers, func(o enumeration) bool { return check.Coverage(numbersIn(t.Topic), rank.Terms(o.summary)) < 1 })
	slices.SortStableFunc(offers, func(a, b enumeration) int { return cmp.Compare(b.score, a.score) })
	var summaries []string
	for _, o := range offers {
		if o.score >= plausible {
			summaries = append(summaries, capped(clip(o.summary, passageWords*2/3)))
		}
	}
	index, state := r.choose(ctx, question, summaries)
	if state == checklist.NotFound {
		return r.findFact(ctx, t)
	}
	chosen, finding := offers[index], evidence.Finding{State: state}
	extent := evidence.Claim{Reason: r.Language.Notes.Part}
	if chosen.isWhole {
		extent.Reason = r.Language.Notes.Whole
	}
	if chosen.sentence == nil {
		extent.Support = byPage(chosen.entries)
		for _, quote := range extent.Support {
			finding.Claims = append(finding.Claims, evidence.Claim{Quotes: []evidence.Quote{quote}, Verbatim: true})
		}
		finding.Extent = &extent
		return finding
	}
	var members []member
	for _, name := range r.seriesIn(ctx, t, chosen.sentence) {
		members = append(members, member{name: name, named: chosen.sentence, state: state})
	}
	if len(members) < 2 {
		return r.findFact(ctx, t)
	}
	states := []checklist.State{state}
	for _, m := range members {
		states = append(states, r.describe(ctx, t, m, members, &finding))
	}
	extent.Quotes = []evidence.Quote{{chosen.sentence}}
	finding.State, finding.Extent = weakest(states), &extent
	return finding
}

// pageLists offers each list or table by what stands above it.
func (r *Run) pageLists(ctx context.Context, question string) []enumeration {
	var offers []enumeration
	var texts []string
	asked := r.Language.Terms(question)
	for _, doc := range r.citable() {
		for _, table := range doc.Tables() {
			opening := table.Records[0]
			above := strings.TrimSuffix(opening.InContext(), opening.Reading()) + opening.Lead
			isAbout := check.Coverage(asked, rank.Terms(above)) >= 0.75 && !r.Language.Apparatus.Is(opening.Heading())
			if len(table.Records) < 2 || !isAbout || r.missingFrom(question, doc) != "" || len(offers) == shortlist {
				continue
			}
			offer := enumeration{entries: entriesShown(first(table.Records, mostEntries))}
			offer.isWhole = len(table.Records) <= mostEntries && doc.Next+doc.Previous == "" && !r.Language.Some.In(above)
			offer.summary = above + " " + evidence.Quote(first(table.Records, 4)).Text()
			offers, texts = append(offers, offer), append(texts, clip(offer.summary, passageWords))
		}
	}
	for i, score := range r.score(ctx, question, texts) {
		offers[i].score = score
	}
	return offers
}

func entriesShown(records []*evidence.Passage) []*evidence.Passage {
	shown := slices.Clone(records)
	for i, record := range shown {
		if whole := record.Whole(); len(strings.Fields(whole.Text)) <= longestEntry {
			shown[i] = whole
		}
	}
	return shown
}

// changeLists offers, for "what changed in X", the lists that open a page or a section on the changes in X.
func (r *Run) changeLists(ctx context.Context, t *task) []enumeration {
	if t.Topic == "" || !r.Language.Changes.In(t.Question) {
		return nil
	}
	r.gather(ctx, t.Topic+" "+r.Language.Notes.News, fewPages)
	// A title has the name and the number of a version, and may do without the word "version".
	words := r.Language.Keywords(t.Topic)
	if named := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == strings.ToLower(word) && len(check.Quantities(word)) == 0 }); len(named) > 0 {
		words = named
	}
	wanted, news := rank.Terms(strings.Join(words, " ")), r.Language.Terms(r.Language.Notes.News)
	r.follow(ctx, 1, func(_ *evidence.Document, text string) float64 {
		if r.Language.Changes.In(text) && check.Coverage(wanted, rank.Terms(text)) == 1 {
			return 1
		}
		return 0
	})
	var offers []enumeration
	for _, doc := range r.citable() {
		var entries []*evidence.Passage
		hasAllLists := true
		for _, table := range doc.Tables() {
			opening := table.Records[0]
			above := doc.Subject + " " + strings.Join(opening.Headings, " ")
			isOnChanges := r.Language.Changes.In(above) || check.Coverage(news, rank.Terms(above)) > 0.5
			if table.Columns != nil || !isOnChanges || check.Coverage(wanted, rank.Terms(above)) < 1 || !namesVersionOf(t.Topic, doc.Subject, opening.Headings) {
				continue
			}
			if len(entries) < mostEntries/3 {
				entries = append(entries, entriesShown(table.Records)...)
			} else {
				hasAllLists = false
			}
		}
		if len(entries) > 0 {
			offers = append(offers, enumeration{
				summary: t.Topic + ", " + entries[0].InContext(), entries: first(entries, mostEntries), score: 2*convincing + r.breadth(doc.Subject, t.Question+" "+r.Language.Notes.News),
				isWhole: hasAllLists && len(entries) <= mostEntries && !r.Language.Some.In(entries[0].Heading()),
			})
		}
	}
	return offers
}

func numbersIn(text string) []string {
	return slices.DeleteFunc(rank.Terms(text), func(term string) bool { return len(check.Quantities(term)) == 0 })
}

// namesVersionOf reports whether the nearest heading or title with a number has the topic's numbers.
func namesVersionOf(topic, title string, headings []string) bool {
	numbers := numbersIn(topic)
	for _, heading := range slices.Backward(append([]string{title}, headings...)) {
		if len(numbers) > 0 && len(check.Quantities(heading)) > 0 {
			return check.Coverage(numbers, rank.Terms(heading)) == 1
		}
	}
	return true
}

// namingSentences offers the sentences and rows that have a series, the longer series first.
func (r *Run) namingSentences(ctx context.Context, question string) []enumeration {
	joints := func(p *evidence.Passage) int {
		return len(separator.FindAllString(p.Text, -1)) + len(r.Language.And.Split(p.Text)) - 1
	}
	var offers []enumeration
	for _, c := range r.onSubject(question, r.rank(ctx, ranking{
		question: question,
		keep:     func(p *evidence.Passage) bool { return isProse(p) && joints(p) > 0 },
		bonus:    func(p *evidence.Passage) float64 { return float64(min(joints(p), 6)) / 3 },
	})) {
		offers = append(offers, enumeration{summary: c.InContext(), score: c.score, sentence: c.Passage, isWhole: !r.Language.Some.In(c.Text)})
	}
	return offers
}

// seriesIn gives the members that a sentence names. Code finds the names, since a small model drops some when it
// copies, and the model strikes out those of another kind.
func (r *Run) seriesIn(ctx context.Context, t *task, sentence *evidence.Passage) []string {
	names := slices.DeleteFunc(r.Language.AllNames(sentence.Text), func(name string) bool {
		isOpener := sentence.Kind != page.Row && sentence.Lead == "" && strings.HasPrefix(sentence.Text, name)
		return isOpener || !r.couldBeMember(name, t.asked()) || check.Mentions(name, sentence.Doc.Name(), r.Language) || r.Language.Month.Is(name)
	})
	if len(names) < 2 || r.Language.CapitalNouns {
		return r.namesIn(ctx, t, sentence)
	}
	return slices.DeleteFunc(names, func(name string) bool { return r.isOtherKind(ctx, name, r.kindOf(t), 0.55) })
}

// isOtherKind reports whether the model's probability of yes is below least.
func (r *Run) isOtherKind(ctx context.Context, thing, kind string, least float64) bool {
	odds, ok := r.odds(ctx, "kind", prompts.Fields{Subject: thing, Question: kind}, labelYes, labelNo)
	if ok && odds[labelYes] < least {
		r.refuse("other_kind", thing, "the model does not take it for one of the "+kind)
	}
	return ok && odds[labelYes] < least
}
