package language

import (
	"slices"
	"testing"
)

func patternOf(t *testing.T, source string) Pattern {
	t.Helper()
	var pattern Pattern
	if err := pattern.UnmarshalText([]byte(source)); err != nil {
		t.Fatal(err)
	}
	return pattern
}

func TestPatternMatchesWholeWords(t *testing.T) {
	pattern := patternOf(t, `how | how many | été | l['’]`)
	for _, c := range []struct {
		text           string
		in, starts, is bool
	}{
		{"HOW", true, true, true},
		{"¿how many?", true, true, true},
		{"how far", true, true, false},
		{"and how", true, false, false},
		{"Été", true, true, true},
		{"l’eau", true, true, false},
		{"show however how2", false, false, false},
		{"répété howé", false, false, false},
		{"Paul's", false, false, false},
		{"", false, false, false},
	} {
		if in, starts, is := pattern.In(c.text), pattern.Starts(c.text), pattern.Is(c.text); in != c.in || starts != c.starts || is != c.is {
			t.Errorf("%q: In %v, Starts %v, Is %v; want %v, %v, %v", c.text, in, starts, is, c.in, c.starts, c.is)
		}
	}
}

func TestPatternCutsAtTheLongestMatch(t *testing.T) {
	pattern := patternOf(t, `how | how (many|much) | (l|d)['’]`)
	for text, want := range map[string][3]string{
		"so, how many are there": {"so, ", "how many", " are there"},
		"de l'eau":               {"de ", "l'", "eau"},
		"nothing":                {"nothing", "", ""},
	} {
		before, match, after, found := pattern.Cut(text)
		if got := [3]string{before, match, after}; got != want || found != (want[1] != "") {
			t.Errorf("%q is cut into %q (%v), want %q", text, got, found, want)
		}
	}
}

func TestPatternDropsItsMatches(t *testing.T) {
	and := patternOf(t, `and | then`)
	if got := and.Trim("and then, and rest and more"); got != "rest and more" {
		t.Errorf("Trim gives %q", got)
	}
	if got := and.Remove("sand and then gravel"); got != "sand gravel" {
		t.Errorf("Remove gives %q", got)
	}
	if got := and.Split("a and b then c"); !slices.Equal(got, []string{"a ", " b ", " c"}) {
		t.Errorf("Split gives %q", got)
	}
}

func TestZeroPatternMatchesNothing(t *testing.T) {
	var none Pattern
	if none.In("a") || none.Starts("a") || none.Is("") || none.Trim("a b") != "a b" || none.Remove("a b") != "a b" {
		t.Error("the zero Pattern matched")
	}
}
