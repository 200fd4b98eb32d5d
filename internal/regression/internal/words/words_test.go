package words

import (
	"slices"
	"testing"
)

func TestNumbersAreComparedByValue(t *testing.T) {
	for _, c := range []struct {
		claim, source string
		missing       []string
	}{
		{"It is 5,895 m high.", "5895 metres", nil},
		{"It is 5895 m high.", "5,895 metres", nil},
		{"Er ist 5.895 m hoch.", "5,895 metres", nil},
		{"Il fait 5\u202f895 m.", "5,895 metres", nil},
		{"It is 5,895 m high.", "5\u00a0895 m", nil},
		{"It is 2917.727 m high.", "2,917.727 m", nil},
		{"It takes 1,5 hours.", "1.5 hours", nil},
		{"It came with v1.5.3.", "available from v1.5.3.", nil},
		{"It gives off CO2, CO₂ and H2O.", "carbon dioxide and water", nil},
		{"It has 3 masts.", "three masts", nil},
		{"Add 80 g.", "add 80g", nil},
		{"Add 1½ cups.", "1 1/2 cups", nil},
		{"It opened in 1932.", "opened in 1932, at last", nil},
		{"It is 5,889 m high.", "5,895 metres", []string{"5,889"}},
		{"It is 895 m high.", "5,895 metres", []string{"895"}},
		{"It is 58.95 m high.", "5,895 metres", []string{"58.95"}},
		{"It has 2 masts.[3]", "It has masts.[2]", []string{"2"}},
		{"Add 15 g.", "add 1.5 g", []string{"15"}},
		{"Add 11 cups.", "1½ cups", []string{"11"}},
		{"From 1914 to 1918.", "from 1914", []string{"1918"}},
	} {
		if got := NumbersMissing(c.claim, c.source); !slices.Equal(got, c.missing) {
			t.Errorf("%q against %q: missing %q, want %q", c.claim, c.source, got, c.missing)
		}
	}
}

func TestPatternsMatchWholeWords(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		want          bool
	}{
		{"Kveta Peschke", "KVĚTA PESCHKE won", true},
		{"the light dependent", "a light-dependent step", true},
		{"Rome", "Romeo", false},
		{"Rom*", "Romans", true},
		{"red | green & apple", "a green apple", true},
		{"red | green & apple", "a green pear", false},
		{"# g", "50g of flour", true},
		{"# g", "some g", false},
		{"1945", "in 19450", false},
		{"day two", "two a day", false},
	} {
		pattern, err := Parse(c.pattern)
		if err != nil {
			t.Fatal(err)
		}
		if got := pattern.In(c.text); got != c.want {
			t.Errorf("%q in %q is %v", c.pattern, c.text, got)
		}
	}
}

func TestAPatternThatEveryTextHoldsIsRefused(t *testing.T) {
	for _, source := range []string{"", "the", "*", "red |", "& red"} {
		if _, err := Parse(source); err == nil {
			t.Errorf("%q was accepted", source)
		}
	}
}
