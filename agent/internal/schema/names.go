package schema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/language"
)

var (
	humps  = regexp.MustCompile(`(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})`)
	scales = map[string]float64{"thousand": 1e3, "million": 1e6, "billion": 1e9}
)

// InWords gives "birth year" for birth_year and birthYear.
func InWords(name string) string {
	spaced := strings.NewReplacer("_", " ", "-", " ", ".", " ").Replace(humps.ReplaceAllString(name, "$1$3 $2$4"))
	return strings.Join(strings.Fields(strings.ToLower(spaced)), " ")
}

// Label is the field's name in words, without its unit. The names of the objects around it come first, up to one that
// is a thing of its own.
func (f *Field) Label() string {
	label, _, _ := f.cutUnit()
	if outer := f.Parent; outer != nil && outer.Parent != nil && outer.Parent.Type != Array && (outer.Key() == nil || outer.Key() == f) {
		return strings.TrimSpace(outer.Label() + " " + label)
	}
	return label
}

// Question asks for the field of a subject, which may be empty.
func (f *Field) Question(subject string) string {
	asked := f.Label()
	switch description := strings.TrimSpace(f.Description); {
	case strings.HasSuffix(description, "?"):
		asked = strings.TrimSuffix(description, "?")
	case description != "":
		asked += " (" + description + ")"
	}
	if subject == "" || asked == "" {
		return subject + asked
	}
	return subject + ": " + asked
}

// Unit is the one that a number is wanted in, by the field's name or description. Scale is what 1 stands for.
func (f *Field) Unit() (unit check.Unit, scale float64) {
	_, unit, scale = f.cutUnit()
	if asked := check.UnitsAsked(" " + strings.NewReplacer("(", " in ", ")", " ").Replace(f.Description)); len(asked) > 0 && unit == (check.Unit{}) {
		unit = asked[0]
	}
	return unit, scale
}

func (f *Field) cutUnit() (label string, unit check.Unit, scale float64) {
	words, scale := strings.Fields(InWords(f.Name)), 1.0
	if f.Type != Number && f.Type != Integer {
		return strings.Join(words, " "), unit, scale
	}
	for _, word := range language.Words(InWords(f.Name) + " " + strings.ToLower(f.Description)) {
		if factor, isScale := scales[strings.TrimSuffix(word, "s")]; isScale {
			scale, words = factor, slices.DeleteFunc(words, func(other string) bool { return other == word })
		}
	}
	for i := range words {
		name := strings.Join(words[i:], " ")
		if found := check.Quantities("1 " + name); found[0].End == len("1 "+name) && (i > 0 || len(name) > 3) {
			return strings.Join(words[:max(i, 1)], " "), found[0].Unit, scale
		}
	}
	return strings.Join(words, " "), unit, scale
}

// Key gives the field that names what an object describes, or nil: its "name", or in an element of an array its first string.
func (f *Field) Key() *Field {
	isText := func(field *Field) bool { return field.Type == String && field.Format == "" && !field.IsConstant() }
	at := slices.IndexFunc(f.Fields, func(field *Field) bool { return isText(field) && InWords(field.Name) == "name" })
	if at < 0 && f.Parent != nil && f.Parent.Type == Array {
		at = slices.IndexFunc(f.Fields, isText)
	}
	if at < 0 {
		return nil
	}
	return f.Fields[at]
}
