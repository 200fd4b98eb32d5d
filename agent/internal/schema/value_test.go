package schema

import (
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/language"
)

func TestCodeMakesAFieldsValueOfAPagesWords(t *testing.T) {
	const quote = "Opened on 19 March 1932, it is 1,149 m (3,770 ft) long, has eight lanes, and cost 4 bn. See https://span.example/a."
	for _, c := range []struct{ field, words, want string }{
		{`"opened":{"type":"string","format":"date"}`, "1932", `"1932-03-19"`},
		{`"opened":{"type":"integer"}`, "19 March 1932", "1932"},
		{`"length_ft":{"type":"integer"}`, "1,149 m", "3770"},
		{`"length_km":{"type":"number"}`, "1,149", "1.149"},
		{`"weight_kg":{"type":"number"}`, "1,149 m", ""},
		{`"lanes":{"type":"integer"}`, "eight lanes", "8"},
		{`"lanes":{"type":"integer","maximum":6}`, "eight lanes", ""},
		{`"cost":{"type":"number"}`, "4", ""},
		{`"site":{"type":"string","format":"uri"}`, "See https://span.example/a.", `"https://span.example/a"`},
	} {
		s, err := Parse([]byte(`{"type":"object","properties":{` + c.field + `}}`))
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if readings := s.Root.Fields[0].Readings(Text{Words: c.words, Quote: quote, Language: language.Detect("")}); len(readings) > 0 {
			got = string(readings[0].JSON)
		}
		if got != c.want {
			t.Errorf("%s of %q: got %s, want %s", c.field, c.words, got, c.want)
		}
	}
}
