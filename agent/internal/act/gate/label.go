package gate

import (
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/browser"
)

// Risk is what a label says that an action does: "pay", "send", "delete", or "" for anything else.
type Risk string

// The risks.
const (
	Pays    Risk = "pay"
	Sends   Risk = "send"
	Deletes Risk = "delete"
)

// longestCommand is in words. A longer link is a title, such as that of a page about deleting.
const longestCommand = 4

// RiskIn gives the first risk that text names.
func RiskIn(text string) Risk {
	return riskBy(func(p language.Pattern) bool { return p.In(text) })
}

// RiskOf gives the risk of clicking a control.
func RiskOf(control browser.Control) Risk {
	switch control.Role {
	case browser.Button, browser.Clickable:
		if control.Name == "" {
			return RiskIn(control.Hints)
		}
		if control.Folded || words.Label.Searches.In(control.Name) && !words.Label.Pays.In(control.Name) {
			return ""
		}
		return RiskIn(control.Name)
	case browser.Link, browser.Option:
		isShort := len(strings.Fields(control.Name)) <= longestCommand
		return riskBy(func(p language.Pattern) bool { return isShort && p.Starts(control.Name) })
	}
	return ""
}

func riskBy(matches func(language.Pattern) bool) Risk {
	switch {
	case matches(words.Label.Deletes):
		return Deletes
	case matches(words.Label.Pays):
		return Pays
	case matches(words.Label.Sends):
		return Sends
	}
	return ""
}
