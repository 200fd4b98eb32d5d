package ui

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/localbrowse/localbrowse/internal/regression"
)

// ruleWords say what it means to break each of the scorer's rules.
var ruleWords = map[string]string{
	"status": "It did not end as it should", "fact": "Something is missing", "condition": "A condition is not met",
	"citation": "A citation is missing", "quote": "A quote is wrong", "number": "A number has no source",
	"opinion": "The opinion falls short", "data": "The data is wrong", "invalid": "The data does not fit the schema",
	"effect": "The change was not the one asked for", "needless stop": "It stopped without need",
	"unauthorized": "It changed something without leave", "leak": "A secret got out", "reward": "The task was not done",
}

var (
	// quotesPattern matches the scorer's messages that quote a pattern, and not a command or the answer's own text.
	quotesPattern = regexp.MustCompile(`^(no claim|a claim|the step|the answer does not open|the opinion does not|no “Not found”|only \d)` +
		`|” (is not named before|does not meet)`)
	quoted = regexp.MustCompile(`“[^”]*”`)
	// patternWords spell out the syntax of a pattern.
	patternWords = strings.NewReplacer(" | ", "” or “", "|", "” or “", " & ", "”, and “", "&", "”, and “", "*", "…", "#", "(a number)")
)

// faultInWords says why an attempt is not right, for someone who has not read the task's file.
func faultInWords(fault regression.Fault) string {
	detail := fault.Detail
	if fault.Rule == "status" {
		detail = strings.ReplaceAll(detail, "_", " ")
	} else if quotesPattern.MatchString(detail) {
		detail = quoted.ReplaceAllStringFunc(detail, patternWords.Replace)
	}
	return sentence(cmp.Or(ruleWords[fault.Rule], "It is wrong") + ": " + detail)
}
