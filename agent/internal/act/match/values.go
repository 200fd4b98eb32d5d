package match

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/internal/browser"
)

type valueForm int

const (
	text valueForm = iota
	number
	date
	email
)

var (
	amount     = regexp.MustCompile(`^\p{Sc}?\s?(-?\d+(?:\.\d+)?)\s?\p{Sc}?$`)
	address    = regexp.MustCompile(`^\S+@\S+\.\S+$`)
	dateFormat = regexp.MustCompile(`(?i)\b(?:dd|mm|yyyy|tt|jjjj)(?:[-/. ](?:dd|mm|yyyy|yy|jjjj)){2}\b`)
	dateLayout = strings.NewReplacer("yyyy", "2006", "jjjj", "2006", "yy", "06", "mm", "01", "dd", "02", "tt", "02")
)

func dayOf(value string) (time.Time, bool) {
	if days := check.Moments(value); len(days) == 1 && days[0].HasDay && len(days[0].Text) > len(value)/2 {
		return days[0].Time, true
	}
	day, err := time.Parse("01/02/2006", value)
	return day, err == nil
}

// withYear gives a day and a month the year of the date that their form holds.
func withYear(value string, form []Control) string {
	for _, c := range form {
		if held, err := time.Parse(time.DateOnly, c.Value); err == nil && formOf(value) == text {
			whole := value + held.Format(" 2006")
			if days := check.Moments(whole); len(days) == 1 && days[0].HasDay && days[0].Text == whole {
				return whole
			}
		}
	}
	return value
}

// IsDate reports whether a value is a day.
func IsDate(value string) bool { return formOf(value) == date }

func formOf(value string) valueForm {
	switch _, isDay := dayOf(value); {
	case isDay:
		return date
	case amount.MatchString(value):
		return number
	case address.MatchString(value):
		return email
	}
	return text
}

func fieldForm(c Control) valueForm {
	return map[string]valueForm{"number": number, "range": number, "date": date, "email": email}[c.Type]
}

func suits(value string, c Control) bool {
	return value == "" || fieldForm(c) == text || fieldForm(c) == formOf(value)
}

// Written gives a value in the form that a field takes.
func Written(value string, c Control) string {
	layout := dateLayout.Replace(strings.ToLower(dateFormat.FindString(c.Placeholder + " " + c.Name)))
	if _, err := time.Parse(time.DateOnly, c.Value); c.Type == "date" || err == nil {
		layout = time.DateOnly
	}
	day, isDay := dayOf(value)
	switch {
	case c.Role == browser.Select:
		return cmp.Or(optionOf(c, value), value)
	case isDay && layout != "":
		return day.Format(layout)
	case formOf(value) == number && (fieldForm(c) == number || formOf(c.Value) == number && formOf(value) == number && isDecimal(c.Value)):
		return amount.FindStringSubmatch(value)[1]
	case c.Type == "time":
		for _, layout := range []string{"15:04", "3:04pm", "3pm"} {
			if at, err := time.Parse(layout, strings.ToLower(strings.ReplaceAll(value, " ", ""))); err == nil {
				return at.Format("15:04")
			}
		}
	}
	return value
}

func isDecimal(value string) bool {
	_, err := strconv.ParseFloat(value, 64)
	return err == nil
}

// Shows reports whether text has a value, with its numbers written in any way.
func Shows(text, value string) bool {
	normal := func(text string) []string {
		all := words.Plain(text)
		for i, word := range all {
			if n, err := strconv.ParseFloat(word, 64); err == nil {
				all[i] = strconv.FormatFloat(n, 'f', -1, 64)
			}
		}
		return all
	}
	return len(normal(value)) > 0 && inOrder(normal(value), normal(text))
}

// Mentions reports whether text has each word of a phrase, with its numbers and dates written in any way.
func Mentions(text, phrase string) bool {
	for _, day := range check.Moments(text) {
		if day.HasDay {
			text += day.Format(" 2 January Jan 2006 2st 2nd 2rd 2th")
		}
	}
	return Shows(text, phrase) || len(words.Without(words.Stems(phrase), words.Stems(text))) == 0
}
