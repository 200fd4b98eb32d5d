package language

import (
	"reflect"
	"regexp"
	"slices"
	"testing"
)

func packFor(t *testing.T, code string) *Language {
	t.Helper()
	at := slices.IndexFunc(packs(), func(l *Language) bool { return l.Code == code })
	if at < 0 {
		t.Fatalf("no pack for %q", code)
	}
	return packs()[at]
}

func TestEveryPackHasEveryLabel(t *testing.T) {
	placeholder := regexp.MustCompile(`%.`)
	english := reflect.ValueOf(packFor(t, "en").Labels)
	for _, pack := range packs() {
		labels := reflect.ValueOf(pack.Labels)
		for i := range labels.NumField() {
			got, want := labels.Field(i).String(), placeholder.FindAllString(english.Field(i).String(), -1)
			if got == "" || !slices.Equal(placeholder.FindAllString(got, -1), want) {
				t.Errorf("%s: label %s is %q, want words with %q", pack.Code, labels.Type().Field(i).Name, got, want)
			}
		}
	}
}

// A pattern that matched nothing but marks would keep Trim and Split from ending.
func TestEveryPatternCompilesAndNeedsAWord(t *testing.T) {
	for _, pack := range packs() {
		for _, group := range []reflect.Value{reflect.ValueOf(*pack), reflect.ValueOf(pack.Openers)} {
			for _, field := range reflect.VisibleFields(group.Type()) {
				if field.Type != reflect.TypeFor[Pattern]() {
					continue
				}
				pattern := group.FieldByIndex(field.Index).Interface().(Pattern)
				for _, text := range []string{"", " ", ", ?"} {
					if pattern.In(text) || pattern.Starts(text) {
						t.Errorf("%s: %s matches %q", pack.Code, field.Name, text)
					}
				}
			}
		}
	}
}
