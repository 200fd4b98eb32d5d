package plan

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

var (
	// partsMark opens a list of the things wanted.
	partsMark = regexp.MustCompile(`: | [-–—] | \(`)
	ampersand = strings.NewReplacer(" + ", ", ", " & ", ", ")
)

// cutParts splits "Explain X: a, b and c" and "Explain X, including a and b" into a head and its parts.
func (p *planner) cutParts(sentence string) (head string, parts []string) {
	head, _, tail, found := p.Cues.Include.Cut(sentence)
	isBroad := func() bool { return p.Cues.Explain.Starts(head) || p.Cues.HowTo.In(head) }
	if at := partsMark.FindStringIndex(sentence); at != nil {
		head, tail = sentence[:at[0]], tidy(strings.Replace(sentence[at[1]:], ")", ",", 1))
		isCount := p.isBareCount(tail)
		isSeries := strings.Contains(tail, ",") && (isBroad() || !language.IsCapitalised(tail) && !p.Auxiliary.In(tail)) ||
			p.And.In(tail) && isBroad() && (p.CapitalNouns || !language.IsCapitalised(tail))
		isChoice := p.Or.In(tail) && !p.And.In(tail) && !isCount
		found = p.isRequest(head) && !isChoice && (isSeries || isCount || p.opensRequest(tail))
	} else if found = found && isBroad() && (strings.HasSuffix(head, ", ") || !p.Verb.Starts(tail) && p.And.In(tail)); !found && p.task != "" {
		// "Tell me what I need, the steps and ..." goes on from a task.
		head, tail = "", p.Cues.Include.Trim(p.Command.Trim(sentence))
		found = p.Cues.Include.Starts(sentence) || p.Cues.Needs.Starts(tail) || slices.ContainsFunc(p.series(tail), p.isDetail)
	}
	if !found {
		return sentence, nil
	}
	pieces := strings.Split(ampersand.Replace(tail), ",")
	for i, piece := range pieces {
		if i == len(pieces)-1 && !p.And.Starts(piece) && (!p.isRequest(tidy(piece)) || p.Cues.Needs.Starts(piece)) {
			parts = append(parts, p.series(piece)...)
		} else {
			parts = append(parts, p.clauses(tidy(p.And.Trim(piece)))...)
		}
	}
	return head, parts
}

// addPart adds one of the things listed after a head, which may be a bare noun.
func (p *planner) addPart(part string) {
	steps := slices.IndexFunc(p.items, isInstruction)
	switch {
	case language.Bare(part) == "":
	case p.isRequest(part) || p.continuesLast(part) || p.Cues.Needs.Starts(part) || p.task != "" && p.Cues.Aftercare.Is(part):
		p.addClause(part)
	case steps >= 0:
		p.items[steps].Aspects = append(p.items[steps].Aspects, part)
	case p.last().Kind == checklist.List:
		p.last().Each = append(p.last().Each, fmt.Sprintf(p.Labels.Of, p.Possessive.Trim(p.Article.Trim(part)), checklist.Slot))
	default:
		p.addClause(p.questionFor(part))
	}
}

// questionFor asks for a part of the topic that a bare noun names.
func (p *planner) questionFor(noun string) string {
	question := p.Labels.Define
	if p.Plural.In(p.Possessive.Trim(noun)) {
		question = p.Labels.WhatIs
	}
	if p.topic != "" && !p.hasPronoun(noun) && !p.Preposition.In(noun) {
		noun = fmt.Sprintf(p.Labels.Of, p.Article.Trim(noun), p.topic)
	}
	return fmt.Sprintf(question, noun)
}

// series splits "a, b and c". With an "and" after a comma, any other "and" is inside a member.
func (p *planner) series(text string) []string {
	pieces := strings.Split(ampersand.Replace(text), ",")
	last := len(pieces) - 1
	if !p.And.Starts(pieces[last]) || last == 0 {
		pieces = append(pieces[:last:last], p.And.Split(pieces[last])...)
	}
	for i := range pieces {
		pieces[i] = tidy(p.And.Trim(pieces[i]))
	}
	return slices.DeleteFunc(pieces, func(piece string) bool { return language.Bare(piece) == "" })
}
