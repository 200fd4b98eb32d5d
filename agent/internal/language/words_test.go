package language

import (
	"slices"
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		`Is "C++" (or C#) 50% faster?`: "Is C++ or C# 50% faster",
		"¿Qué - es\tNode.js?":          "Qué es Node.js",
		"हिन्दी, it's 3.5":             "हिन्दी it's 3.5",
		" ... ":                        "",
	} {
		if got := Words(text); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%q has the words %q, want %q", text, got, want)
		}
	}
}

func TestKeywords(t *testing.T) {
	for _, c := range []struct{ code, text, want string }{
		{"en", "What’s the budget of the WHO?", "budget WHO"},
		{"en", "WHO IS THE MAYOR", "MAYOR"},
		{"fr", "Qu'est-ce que l'eau lourde ?", "eau lourde"},
		{"it", "Qual è la capitale dell'Austria?", "capitale Austria"},
		{"pt", "É azul?", "azul"},
	} {
		if got := strings.Join(packFor(t, c.code).Keywords(c.text), " "); got != c.want {
			t.Errorf("%q has the keywords %q, want %q", c.text, got, c.want)
		}
	}
}

func TestNumber(t *testing.T) {
	portuguese := packFor(t, "pt")
	for word, want := range map[string]int{"Três": 3, "dois": 2, "duas": 2, "17": 17, "three": 0, "": 0} {
		if got, isNumber := portuguese.Number(word); got != want || isNumber != (want > 0) {
			t.Errorf("%q is %d (%v), want %d", word, got, isNumber, want)
		}
	}
}

func TestCapitalise(t *testing.T) {
	for text, want := range map[string]string{"été chaud": "Été chaud", "iOS apps": "iOS apps", "3 ways": "3 ways", "": ""} {
		if got := Capitalise(text); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}
