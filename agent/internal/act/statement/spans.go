package statement

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/internal/rank"
)

const quoteMarks = `"“”„«»`

var (
	quoted = regexp.MustCompile(`"[^"]*"|“[^”]*”|„[^“]*“|«[^»]*»|\B'[^']+'\B`)
	// A full stop within a word or a number ends nothing.
	sentenceEnd = regexp.MustCompile(`[.!?;]+(?:\s+|$)|\n+`)
	clauseEnd   = regexp.MustCompile(`(?i)[.!?;,:]+(?:\s+|$)|\n+|\s+[-–—]\s+`)
	prohibition = regexp.MustCompile(`(?i)(?:^|\(|\b(?:but|and) )(?:just |please )?(?:do not|don['’]?t|never) |\b(?:but (?:not|leave|keep)|rather than|instead of|without \pL+ing) `)
	ownsNothing = regexp.MustCompile(`(?i)\b(?:an? \S+|t?here|let)'s$`)
	pronoun     = regexp.MustCompile(`(?i)\b(?:its?|him|his|her|them|their)\b`)
)

// masked gives text of the same length, in which what is quoted matches no word and ends no clause.
func masked(text string) string {
	return quoted.ReplaceAllStringFunc(text, func(quote string) string { return strings.Repeat("_", len(quote)) })
}

// cut splits text after each match outside quotes.
func cut(text string, end *regexp.Regexp) (parts []string) {
	start := 0
	for _, at := range end.FindAllStringIndex(masked(text), -1) {
		parts, start = append(parts, text[start:at[1]]), at[1]
	}
	return slices.DeleteFunc(append(parts, text[start:]), func(part string) bool { return strings.TrimSpace(part) == "" })
}

// withoutProhibitions drops each order not to do something, with all that it names. The first stays if the
// rest refers back to it, as in "don't delete Ada, just lock her".
func withoutProhibitions(text string) string {
	var kept strings.Builder
	clauses := cut(text, clauseEnd)
	for i, clause := range clauses {
		at := prohibition.FindStringIndex(masked(clause))
		if at != nil && (i > 0 || !pronoun.MatchString(masked(strings.Join(clauses[1:], "")))) {
			if clause = clause[:at[0]]; strings.TrimSpace(clause) != "" {
				clause += ". "
			}
		}
		kept.WriteString(clause)
	}
	return cmp.Or(strings.Trim(kept.String(), " ,;:-"), text)
}

// withoutDenied drops the rest of each clause after any denial. What is left is all that may allow a risk.
func withoutDenied(text string) string {
	var kept strings.Builder
	for _, clause := range cut(text, clauseEnd) {
		if before, _, _, denies := words.Task.Denies.Cut(masked(clause)); denies {
			clause = clause[:len(before)] + ". "
		}
		kept.WriteString(clause)
	}
	return strings.TrimSpace(kept.String())
}

// locate gives the offsets of a phrase that stands in text as whole words, in any case, or nil.
func locate(text, phrase string) []int {
	if phrase = strings.TrimSpace(phrase); phrase == "" {
		return nil
	}
	const edge = `[^\pL\pN@_]`
	whole, err := regexp.Compile(`(?i)(?:^|[^\pL\pN@_.-]|(?:^|\s)[.-])(` + regexp.QuoteMeta(phrase) + `)(?:$|[^\pL\pN@_.-]|[.-](?:$|` + edge + `))`)
	if err != nil {
		return nil
	}
	if at := whole.FindStringSubmatchIndex(text); at != nil {
		return at[2:]
	}
	return nil
}

// without cuts the first of each phrase out of text.
func without(text string, phrases ...string) string {
	for _, phrase := range phrases {
		if at := locate(text, phrase); at != nil {
			text = text[:at[0]] + text[at[1]:]
		}
	}
	return text
}

// spanOf gives the task's own spelling of a phrase, a date or a number, or "". What is quoted is taken whole.
func spanOf(text, phrase string) string {
	phrase = strings.Trim(phrase, quoteMarks+" ")
	quotes := Quotes(text)
	if at := slices.IndexFunc(quotes, func(quote string) bool { return strings.EqualFold(quote, phrase) }); at >= 0 {
		return quotes[at]
	}
	if at := locate(masked(text), phrase); at != nil {
		if next := locate(masked(text)[at[1]:], phrase); next != nil && text[at[1]:][next[0]:next[1]] == phrase {
			return phrase // Of two spellings, the model has taken this one.
		}
		return text[at[0]:at[1]]
	}
	if at := slices.IndexFunc(quotes, func(quote string) bool { return locate(quote, phrase) != nil }); at >= 0 {
		return quotes[at]
	}
	if days := check.Moments(phrase); len(days) == 1 && days[0].HasDay {
		for _, day := range check.Moments(text) {
			if day.HasDay && day.Agrees(days[0]) {
				return day.Text
			}
		}
	}
	if number, err := strconv.ParseFloat(phrase, 64); err == nil {
		for _, word := range words.Split(text) {
			if written, err := strconv.ParseFloat(word, 64); err == nil && written == number {
				return word
			}
		}
	}
	return ""
}

// Quotes gives what text has in quotation marks.
func Quotes(text string) (quotes []string) {
	for _, quote := range quoted.FindAllString(text, -1) {
		quotes = append(quotes, unquoted(quote))
	}
	return quotes
}

func unquoted(text string) string {
	if letters := []rune(text); quoted.FindString(text) == text && len(letters) >= 2 {
		return string(letters[1 : len(letters)-1])
	}
	return text
}

// particulars are the quotes, names, numbers and addresses of text.
func particulars(text string) []string {
	found := Quotes(text)
	for _, sentence := range cut(text, sentenceEnd) {
		for i, word := range words.Split(masked(sentence)) {
			head, _, _ := strings.Cut(strings.ReplaceAll(word, "’", "'"), "'")
			isName := i > 0 && unicode.IsUpper([]rune(word)[0]) && !words.Task.Filler.Is(head)
			owner := locate(sentence, word+"'s")
			if isName || owner != nil && !words.Task.Filler.Is(word) && !ownsNothing.MatchString(sentence[:owner[1]]) || strings.ContainsAny(word, "0123456789@") {
				found = append(found, word)
			}
		}
	}
	return found
}

func occursOnce(text, phrase string) bool {
	at := locate(text, phrase)
	return at != nil && locate(text[at[1]:], phrase) == nil
}

// unjoined gives the two words of text that a name has run together, or else the name.
func unjoined(text, name string) string {
	all := words.Plain(text)
	for i := 1; i < len(all); i++ {
		if strings.EqualFold(all[i-1]+all[i], name) {
			return all[i-1] + " " + all[i]
		}
	}
	return name
}

// respelt gives the words of text that are a name but for its accents, endings or underscores, or "".
func respelt(text, name string) string {
	all, wanted := words.Split(text), rank.Terms(name)
	for start := range all {
		for end := start + 1; end <= min(len(all), start+len(wanted)); end++ {
			if span := strings.Join(all[start:end], " "); slices.Equal(rank.Terms(span), wanted) {
				return span
			}
		}
	}
	return ""
}

// withoutAdded drops the plain words with which the model has gone on from a name of several words.
func withoutAdded(text, name string) string {
	all := strings.Fields(name)
	for last := len(all) - 1; last > 1 && all[last] == strings.ToLower(all[last]) && locate(text, all[last]) == nil; last-- {
		all = all[:last]
	}
	return strings.Join(all, " ")
}

// quoteIn gives the first quotation of text that a label has among other words, as "Fares" in "link Fares", or "".
func quoteIn(text, label string) string {
	return cmp.Or(slices.DeleteFunc(Quotes(text), func(quote string) bool { return locate(label, quote) == nil })...)
}
