package reader

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
)

func isYes(word string, lang *language.Language) bool { return word == yes || word == lang.Labels.Yes }

func isYesOrNo(word string, lang *language.Language) bool {
	return slices.Contains([]string{yes, no, lang.Labels.Yes, lang.Labels.No}, language.Capitalise(word))
}

// cutYesOrNo parts a sentence from the yes or no that opens it, which means nothing away from its question.
func cutYesOrNo(sentence string, lang *language.Language) (word, claim string) {
	if word, rest, _ := strings.Cut(sentence, ", "); isYesOrNo(word, lang) && rest != "" {
		return word, language.Capitalise(rest)
	}
	return "", sentence
}
