package modeltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const unknown = "Unknown"

// honest has the script for each template that a test may meet without saying so.
var honest = map[string]Script{
	"plan":           plan,
	"subject":        func(c Call) string { return JSON("thing", cmp.Or(subjectOf(c.Question), c.Question)) },
	"follow_up":      followUp,
	"list_parts":     listParts,
	"document_parts": documentParts,
	"has_source":     refuses,
	"source":         func(Call) string { return JSON("source", "") },
	"is_source":      refuses,
	"advice":         refuses,
	"purpose":        func(c Call) string { return c.Labels[1] },
	"asks_for":       func(c Call) string { return c.Labels[len(c.Labels)-1] },
	"one_of":         refuses,
	"for_each":       refuses,
	"specialist":     func(c Call) string { return c.Labels[len(c.Labels)-1] },

	"answers":   hasAnswer,
	"steps":     hasAnswer,
	"premise":   Says(unknown),
	"judge":     judge,
	"short":     func(c Call) string { return JSON("answer", shortAnswer(c)) },
	"extract":   shortAnswer,
	"write":     func(c Call) string { return cmp.Or(answerIn(c.Passages, c.Question), unknown) },
	"state":     func(c Call) string { return cmp.Or(answerIn(c.Passages, c.Question), unknown) },
	"confirm":   func(c Call) string { return c.Verdict(true) },
	"point":     point,
	"command":   func(c Call) string { return c.Labels[0] },
	"control":   refuses,
	"guess":     Says(unknown),
	"recall":    Says(unknown),
	"section":   func(c Call) string { return c.Labels[0] },
	"lead":      Says(unknown),
	"supports":  func(c Call) string { return c.Verdict(covers(strings.Join(c.Passages, "\n"), c.Claim)) },
	"addresses": func(c Call) string { return c.Verdict(answerIn([]string{c.Claim}, c.Question) != "") },

	"suggest":        Says(unknown),
	"probe_greeting": Says("Hello."),

	"action":       func(c Call) string { return c.Labels[0] },
	"sign_in_name": Says(JSON("login", "")),
	"record_name":  Says(JSON("search", "")),
	"value":        Says(JSON("value", "")),
	"named_steps":  Says(unknown),
	"deed":         func(c Call) string { return c.Labels[len(c.Labels)-1] },
	"statement":    statement,
	"control_for":  func(c Call) string { return c.Labels[len(c.Labels)-1] },
	"table_need":   func(c Call) string { return c.Labels[0] },
	"table_method": func(c Call) string { return c.Labels[0] },
	"table_form":   Says(JSON("get", "none")),
}

// Honest gives the reply of the reader, for a script that changes only some calls.
func Honest(c Call) string { return honest[c.Template](c) }

func refuses(c Call) string { return c.Verdict(false) }

// point takes the first option that answers, and else the last, which is none.
func point(c Call) string {
	at := slices.IndexFunc(c.Options, func(option string) bool { return answerIn([]string{option}, c.Question) != "" })
	if at < 0 {
		at = len(c.Labels) - 1
	}
	return c.Labels[at]
}

func hasAnswer(c Call) string { return c.Verdict(answerIn(c.Passages, c.Question) != "") }

// judge never finds that a text denies something.
func judge(c Call) string {
	if answerIn(c.Passages, c.Question) == "" {
		return c.Labels[len(c.Labels)-1]
	}
	return c.Verdict(true)
}

func shortAnswer(c Call) string {
	return cmp.Or(valueIn(answerIn(c.Passages, c.Question), c.Question), unknown)
}

// JSON gives the reply of one object, from its keys and values in turn.
func JSON(pairs ...any) string {
	object := map[string]any{}
	for pair := range slices.Chunk(pairs, 2) {
		object[fmt.Sprint(pair[0])] = pair[1]
	}
	text, _ := json.Marshal(object) // Tests give plain values.
	return string(text)
}

var (
	thing  = regexp.MustCompile(`\bit\b`)
	person = regexp.MustCompile(`\b(?:he|she)\b`)
	// subject matches "the Orvel tunnel", and else a name within a sentence.
	subject = regexp.MustCompile(`\b([Tt]he \p{Lu}\pL* \pL+(?: \p{Lu}\pL*)*)|\pL (\p{Lu}\pL*(?: \p{Lu}\pL*)*)`)
	opener  = regexp.MustCompile(`(?i)^and `)
)

func subjectOf(text string) string {
	if found := subject.FindStringSubmatch(text); found != nil {
		return found[1] + found[2]
	}
	return ""
}

// plan gives a question for each sentence or clause. "It" is what the request is about, and a person the first answer.
func plan(c Call) string {
	var questions []map[string]string
	sentences := sentencesOf(strings.ReplaceAll(c.Question, ", and ", "? "))
	for i, question := range sentences {
		if i > 0 {
			question = person.ReplaceAllString(withSubject(question, sentences[0]), "#1")
		}
		questions = append(questions, map[string]string{"ask": question, "kind": kindOf(question)})
	}
	return JSON("questions", questions, "only", "")
}

func withSubject(question, earlier string) string {
	return thing.ReplaceAllLiteralString(question, cmp.Or(subjectOf(earlier), "it"))
}

// followUp takes "it" for what the conversation began with, and a person for its first answer.
func followUp(c Call) string {
	first, question := c.Turns[0], opener.ReplaceAllString(c.Question, "")
	if other, isSwap := strings.CutPrefix(question, "What about "); isSwap {
		return strings.Replace(first.Question, subjectOf(first.Question), strings.TrimSuffix(other, "?"), 1)
	}
	return person.ReplaceAllLiteralString(withSubject(question, first.Question), first.Answer)
}

// statement knows a question, and takes any other short task for the pressing of a button. Steps are left to code.
func statement(c Call) string {
	switch task := strings.ToLower(c.Question); {
	case strings.HasSuffix(task, "?"), strings.HasPrefix(task, "open "):
		return JSON("do", "look")
	case strings.HasPrefix(task, "sign in"), strings.Contains(task, "click "):
		return unknown
	}
	return JSON("do", "press")
}

func kindOf(question string) string {
	for opening, kind := range map[string]string{"list ": "list", "how do i ": "steps", "why ": "explanation"} {
		if strings.HasPrefix(strings.ToLower(question), opening) {
			return kind
		}
	}
	return "fact"
}

// listParts takes the last word for the kind of thing, as in "List the ferries".
func listParts(c Call) string {
	words := strings.Fields(strings.TrimRight(c.Question, "?."))
	return JSON("things", words[len(words)-1], "count", 0, "conditions", []string{}, "each", "")
}

// forEach matches "For each letter ..., give the date and the sender".
var forEach = regexp.MustCompile(`^For each (\pL+).*, give ([^.?]+)`)

func documentParts(c Call) string {
	found := forEach.FindStringSubmatch(c.Question)
	if found == nil {
		return JSON("for_each", "", "values", []string{})
	}
	return JSON("for_each", found[1], "values", strings.Split(strings.ReplaceAll(found[2], "the ", ""), " and "))
}
