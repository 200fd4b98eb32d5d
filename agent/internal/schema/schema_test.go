package schema

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func withField(field string) []byte {
	return []byte(`{"type":"object","properties":{"outer":{"type":"object","properties":{"x":` + field + `}}},"$defs":{"loop":{"$ref":"#/$defs/loop"}}}`)
}

func TestAPartThatCannotBeFilledIsNamed(t *testing.T) {
	for field, cause := range map[string]string{
		`{}`:                                    "needs a type",
		`true`:                                  "needs a type",
		`null`:                                  "it is null",
		`{"type":"text"}`:                       `no type "text"`,
		`{"type":["string","number"]}`:          "several types",
		`{"type":"object"}`:                     "without properties",
		`{"type":"array"}`:                      "without items",
		`{"items":{"items":{"type":"string"}}}`: "must be strings, numbers or objects",
		`{"prefixItems":[{"type":"string"}]}`:   "prefixItems",
		`{"oneOf":[{"type":"string"},{"type":"number"}]}`:         "oneOf",
		`{"type":"string","not":{"const":"a"}}`:                   "not is not supported",
		`{"type":"string","format":"uuid"}`:                       `"uuid"`,
		`{"type":"string","pattern":"("}`:                         "pattern",
		`{"type":"number","minimum":2,"maximum":1}`:               "minimum",
		`{"type":"string","enum":[]}`:                             "at least one value",
		`{"$ref":"#"}`:                                            "recursive",
		`{"$ref":"#/$defs/loop"}`:                                 "recursive",
		`{"$ref":"#/$defs/none"}`:                                 "$defs",
		`{"$ref":"http://schemas.test/a.json"}`:                   "$defs",
		`{"properties":{"a":{"type":"string"}},"required":["b"]}`: `requires "b"`,
	} {
		if _, err := Parse(withField(field)); err == nil || !strings.Contains(err.Error(), "/outer/x") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: want %q, got %v", field, cause, err)
		}
	}
	for _, text := range []string{"", "{", "[]", "null", `{"type":3}`, strings.Repeat(" ", MostBytes+1)} {
		if _, err := Parse([]byte(text)); err == nil {
			t.Errorf("%.20q was accepted", text)
		}
	}
}

func TestASchemaReadsTheSameHoweverItWasSaved(t *testing.T) {
	const text = "{\r\n\t\"$schema\": \"http://json-schema.org/draft-04/schema#\", \"properties\": {\"höhe\": {\"type\": \"number\"}, \"alt\": {\"type\": \"integer\"}}}"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\ufeff" + text, utf16} {
		if s, err := Parse([]byte(saved)); err != nil || s.Root.Fields[0].Name != "höhe" {
			t.Errorf("got %+v, %v", s, err)
		}
	}
}

func TestWhatWasNotFoundIsNeverMadeUpAndTheDataStaysValid(t *testing.T) {
	s, err := Parse([]byte(`{"required":["name","motto","crew","kind"],"properties":{
		"name":{"type":"string"}, "motto":{"type":["string","null"]}, "kind":{"const":"ship"}, "tons":{"type":"number","default":1},
		"owner":{"required":["name"],"properties":{"name":{"type":"string"},"a/b":{"type":"string"}}},
		"crew":{"items":{"required":["name"],"properties":{"name":{"type":"string"},"age":{"type":"integer","minimum":1}}}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		found     map[string]string
		want      string
		citations []string
	}{
		{map[string]string{"#/tons": "5"}, "", nil},
		{map[string]string{"#/name": `"Tern"`, "#/owner/a~1b": `"x"`}, `{"name":"Tern","motto":null,"kind":"ship","crew":[]}`, []string{"/name"}},
		{
			map[string]string{"#/name": `"Tern"`, "#/crew/0/age": "30", "#/crew/1/name": `"Ada"`, "#/crew/1/age": "0"},
			`{"name":"Tern","motto":null,"kind":"ship","crew":[{"name":"Ada"}]}`, []string{"/name", "/crew/0/name"},
		},
	} {
		values := map[string]Value{}
		for path, text := range c.found {
			values[path] = Value{json.RawMessage(text), []int{1}}
		}
		data := s.Fill(values)
		if string(data.JSON) != c.want || len(data.Citations) != len(c.citations) || c.want == "" && !reflect.DeepEqual(data.Missing, []string{"/name"}) {
			t.Errorf("%v gave %s, citing %v, without %v", c.found, data.JSON, data.Citations, data.Missing)
		}
		for _, pointer := range c.citations {
			if data.Citations[pointer] == nil {
				t.Errorf("%s has no citation in %v", pointer, data.Citations)
			}
		}
	}
}
