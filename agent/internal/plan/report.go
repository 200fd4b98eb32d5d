package plan

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/internal/rank"
)

var reportKinds = map[purpose]checklist.Kind{
	forSummary: checklist.Summary, forTimeline: checklist.Timeline, forProsCons: checklist.ProsCons,
	forChanges: checklist.Changes, forConflicts: checklist.Conflicts, forMentions: checklist.Mentions,
}

const pages = "pages"

var units = map[string]string{
	"word": checklist.Words, "bullet": checklist.Bullets, "point": checklist.Bullets, "sentence": checklist.Sentences,
	"paragraph": checklist.Paragraphs, "page": pages,
}

// address matches a web address, or a file's name.
var address = regexp.MustCompile(`://|\.[a-z]{2,4}$`)

// weekday matches the capitalised word that says when a report is due, and names nothing.
var weekday = regexp.MustCompile(`^(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day$`)

type reportParts struct {
	Kind   string   `json:"kind" enum:"question,summary,briefing,timeline,pros_cons,changes,conflicts,which_files"`
	Topic  string   `json:"topic"`
	Parts  []string `json:"parts,omitempty"`
	Length int      `json:"length,omitempty"`
	Unit   string   `json:"unit,omitempty" enum:"words,bullets,sentences,paragraphs,pages"`
	Reader string   `json:"reader,omitempty"`
}

// whole gives the item for a report or a table of documents, which a plan would cut into questions. Else it reports false.
func (p Planner) whole(ctx context.Context, request string) (checklist.Item, bool) {
	if item, isReport := p.report(ctx, request); isReport {
		return item, true
	}
	return p.ForEachFile(ctx, request)
}

// report gives the item for a request that orders a report. Else it reports false.
func (p Planner) report(ctx context.Context, request string) (checklist.Item, bool) {
	item := checklist.Item{ID: 1, Kind: reportKinds[p.purposeOf(ctx, request)], Question: request}
	isOnChoice := p.ordersBriefingOnChoice(ctx, request)
	if item.Kind == "" && p.ordersSummaryAfterChat(ctx, request) {
		item.Kind = checklist.Summary
	}
	if item.Kind == "" && !isOnChoice {
		return item, false
	}
	parts, _ := llm.Fill[reportParts](ctx, p.Model, "report_parts", prompts.Fields{Question: request}, partsTokens)
	if parts.Kind == "briefing" &&
		(isOnChoice || item.Kind == checklist.Summary || item.Kind == checklist.ProsCons && p.leadOfFirst(ctx, request, prompts.Scopes) > 0) {
		item.Kind = checklist.Overview
	}
	return p.withParts(ctx, item, parts)
}

// leadOfFirst gives by how much the first of two purposes is the likelier, from -1 to 1. It asks in both orders, since
// in doubt a small model takes the second.
func (p Planner) leadOfFirst(ctx context.Context, request string, two []string) float64 {
	usual, _ := p.Model.Letters(ctx, "purpose", prompts.Fields{Question: request, Options: two})
	turned, _ := p.Model.Letters(ctx, "purpose", prompts.Fields{Question: request, Options: []string{two[1], two[0]}})
	return (usual[0] + turned[1] - usual[1] - turned[0]) / 2
}

// ordersSummaryAfterChat asks again of a request without a question mark. Among many purposes, what comes before an
// order makes a small model take it for a question.
func (p Planner) ordersSummaryAfterChat(ctx context.Context, request string) bool {
	const clearLead = 0.7
	return len(sentencesOf(request)) > 1 && !strings.ContainsAny(request, "?？؟") && p.purposeOf(ctx, request) == forAnswer &&
		p.leadOfFirst(ctx, request, prompts.Breadths) >= clearLead
}

// ordersBriefingOnChoice reports whether a request that is about a choice ends by ordering a summary.
func (p Planner) ordersBriefingOnChoice(ctx context.Context, request string) bool {
	sentences := sentencesOf(request)
	return len(sentences) > 1 && p.purposeOf(ctx, request) == forComparison && p.purposeOf(ctx, sentences[len(sentences)-1]) == forSummary
}

// withParts gives a report the parts that the user typed. It reports false where they make it no report.
func (p Planner) withParts(ctx context.Context, item checklist.Item, parts reportParts) (checklist.Item, bool) {
	request := item.Question
	hasAddress := strings.Contains(request, "://")
	if item.Kind == "" || parts.Kind == "question" || item.ComparesDocuments() && !p.HasFiles && !hasAddress {
		return item, false
	}
	item.Theme = p.theme(strings.TrimSuffix(parts.Topic, " "+parts.Kind), request)
	item.Audience = cmp.Or(p.spans([]string{parts.Reader}, request)...)
	if item.Kind == checklist.Mentions && item.Theme == "" {
		return item, false
	}
	item.Aspects = aspectsOf(item, parts.Parts)
	item.Length, item.Unit = p.length(parts, request)
	if !hasAddress && !p.HasFiles {
		item.Maker = p.source(ctx, "", request)
		item.Official, item.Theme = item.Maker != "", p.withNames(item)
	}
	return item, true
}

// aspectsOf keeps the parts of a briefing that the user typed.
func aspectsOf(item checklist.Item, parts []string) (aspects []string) {
	for _, part := range parts {
		if aspect := check.Spelling(part, item.Question); aspect != "" && aspect != item.Theme && item.Kind == checklist.Overview {
			aspects = append(aspects, aspect)
		}
	}
	return aspects
}

// theme keeps the topic's words that the user typed, unless they are only those of an address or of a file's name.
func (p Planner) theme(topic, request string) string {
	prose := slices.DeleteFunc(strings.Fields(request), func(word string) bool { return address.MatchString(language.Bare(word)) })
	words := slices.DeleteFunc(strings.Fields(strings.ReplaceAll(topic, "_", " ")), func(word string) bool {
		return !p.Language.IsStop(word) && p.spans([]string{word}, strings.Join(prose, " ")) == nil
	})
	if len(p.Language.Keywords(strings.Join(words, " "))) == 0 {
		return ""
	}
	return strings.Join(words, " ")
}

// withNames gives a theme with the request's names that the model left out, without which a search finds something else.
func (p Planner) withNames(item checklist.Item) string {
	theme := item.Theme
	for _, name := range check.Particulars(item.Question, p.Language) {
		known := rank.Terms(strings.Join(append([]string{theme, item.Maker, item.Audience}, item.Aspects...), " "))
		if theme != "" && language.IsCapitalised(name) && !strings.ContainsAny(name, "'’") && !weekday.MatchString(name) &&
			check.Coverage(rank.Terms(name), known) < 1 {
			theme += " " + name
		}
	}
	return theme
}

// length takes only a length that the user typed, since the model gives one for most requests.
func (p Planner) length(parts reportParts, request string) (int, string) {
	const pageWords = 450
	count, unit := p.typedLength(parts, request)
	switch isUnitTyped := p.spans([]string{parts.Unit}, request) != nil; {
	case unit == pages:
		return min(count*pageWords, checklist.LongestReport), checklist.Words
	case unit != "":
		return min(count, checklist.LongestReport), unit
	case isUnitTyped && parts.Unit == checklist.Bullets:
		return 0, checklist.Bullets
	case isUnitTyped && parts.Length == 1 && (parts.Unit == checklist.Sentences || parts.Unit == checklist.Paragraphs):
		return 1, parts.Unit
	}
	return 0, ""
}

// typedLength gives the first number that stands before a unit, and is the model's or small. A large one may be the
// length of the document. In other languages than English, the model names the unit.
func (p Planner) typedLength(parts reportParts, request string) (count int, unit string) {
	const reach = 2
	small := map[string]int{pages: 2, checklist.Paragraphs: 10, checklist.Sentences: 20, checklist.Bullets: 20}
	words := language.Words(strings.NewReplacer("-", " ", ",", "").Replace(strings.ToLower(request)))
	for i, word := range words {
		if count, _ = p.Language.Number(word); count <= 0 {
			continue
		} else if !p.Language.IsEnglish() && count == parts.Length {
			return count, parts.Unit
		}
		for _, next := range words[i+1 : min(i+1+reach, len(words))] {
			if unit = units[strings.TrimSuffix(next, "s")]; unit != "" && (count == parts.Length || count <= small[unit]) {
				return count, unit
			}
		}
	}
	return 0, ""
}
