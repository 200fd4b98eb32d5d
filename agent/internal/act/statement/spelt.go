package statement

import (
	"regexp"
	"slices"
	"strings"
)

// The forms of a task that spells out its steps. The docs list them.
var (
	joint     = regexp.MustCompile(`(?i),?\s+(?:and\s+then|and|then|-)\s+|[,:]\s+`)
	stepEnd   = regexp.MustCompile(joint.String() + `|` + sentenceEnd.String())
	signsIn   = regexp.MustCompile(`(?i)^(?:sign|log) ?in(?: as (\S+|"[^"]+"))?(?: with (?:the|my) password)?$`)
	stepForms = []struct {
		do   string
		form *regexp.Regexp
	}{
		{Type, regexp.MustCompile(`(?i)^(?:type|enter) (?P<text>"[^"]*"|“[^”]*”) in(?:to)? (?P<on>.+)$`)},
		{Select, regexp.MustCompile(`(?i)^(?:select|choose) (?P<text>"[^"]*"|“[^”]*”) (?:in|from) (?P<on>.+)$`)},
		{Select, regexp.MustCompile(`(?i)^(?:select|choose|tick) (?P<on>.+)$`)},
		{Untick, regexp.MustCompile(`(?i)^untick (?P<on>.+)$`)},
		{Hover, regexp.MustCompile(`(?i)^hover (?:over )?(?P<on>.+)$`)},
		{Drag, regexp.MustCompile(`(?i)^drag (?P<on>"[^"]*") (?:on)?to (?P<text>.+)$`)},
		{Click, regexp.MustCompile(`(?i)^(?:click|press) (?:on )?(?P<on>.+)$`)},
		{Confirm, regexp.MustCompile(`(?i)^confirm$`)},
	}
)

// parse reads a task that is only a sign-in, steps and closing questions. isQuoted says that no model could read it
// otherwise: every label is in quotes, and nothing is asked.
func parse(text string) (task Task, isSpelt, isQuoted bool) {
	task, isQuoted = Task{stated: stated{Do: SignIn}, Text: text, Own: text}, true
	var orders string
	for _, sentence := range cut(text, sentenceEnd) {
		if strings.Contains(masked(sentence), "?") {
			task.Do, task.Ask, isQuoted = Look, task.Ask+sentence, false
		} else {
			orders += sentence
		}
	}
	for _, clause := range cut(orders, stepEnd) {
		if at := stepEnd.FindStringIndex(masked(clause)); at != nil {
			clause = clause[:at[0]]
		}
		clause = strings.TrimPrefix(strings.TrimSpace(clause), "Then ")
		if found := signsIn.FindStringSubmatch(clause); found != nil {
			task.SignsIn, task.User = true, unquoted(found[1])
			continue
		}
		step, isStep := parseStep(clause)
		if !isStep {
			return Task{}, false, false
		}
		isQuoted = isQuoted && (step.On == "" || unquoted(step.On) != step.On)
		task.Do, task.Steps = Steps, append(task.Steps, Step{step.Do, unquoted(step.On), unquoted(step.Text)})
	}
	return task, task.Do != SignIn || task.SignsIn, isQuoted
}

var (
	opensWithSignIn = regexp.MustCompile(`(?i)^\s*(?:please )?(?:(?:sign|log) ?(?:in|on)(?:to\b|\s+(?:as|to|with|and|then|using)\b|[.,:;!]|$)|as \S+,)`)
	toPlace         = regexp.MustCompile(`(?i)\b(?:sign|log) ?(?:in|on) ?to (?:the \S+ )?("[^"]+"|\S+)$`)
	asUser          = regexp.MustCompile(`(?i)\bas ("[^"]+"|\S*[^\s,])(?: with .*|,)?$`)
)

// cutSignIn takes a clause that opens with "sign in as NAME" out of a task, since a small model loses track of the rest beside it.
func cutSignIn(text string) (opening, user, rest string) {
	var before string
	for _, clause := range cut(text, clauseEnd) {
		if opensWithSignIn.MatchString(masked(clause)) && (before == "" || !strings.HasPrefix(strings.ToLower(clause), "as ")) {
			opening = text[len(before):]
			break
		}
		before += clause
	}
	if opening == "" {
		return "", "", text
	}
	if at := stepEnd.FindStringIndex(masked(opening)); at != nil {
		opening, rest = opening[:at[0]], opening[at[1]:]
	}
	rest = strings.TrimSpace(before + rest)
	if found := asUser.FindStringSubmatch(opening); found != nil {
		user = unquoted(found[1])
	}
	return opening, user, rest
}

func parseStep(clause string) (Step, bool) {
	for _, known := range stepForms {
		if found := known.form.FindStringSubmatch(clause); found != nil {
			part := func(name string) string {
				if at := slices.Index(known.form.SubexpNames(), name); at >= 0 {
					return found[at]
				}
				return ""
			}
			return Step{known.do, part("on"), part("text")}, true
		}
	}
	return Step{}, false
}
