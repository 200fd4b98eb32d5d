package llm

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/tools/model"
)

// mostElements bounds every array of a reply, since a small model may otherwise list until its tokens run out.
const mostElements = 12

// Fill asks for a T, under the schema that is derived from it. A string field with an `enum:"a,b"` tag takes one of
// those values, and one with `maxLength:"40"` is cut there, as a list is at its `maxItems`. A server may ignore the schema,
// so the prompt shows the shape too, and the caller checks each value.
func Fill[T any](ctx context.Context, c Client, prompt string, fields prompts.Fields, tokens int) (filled T, ok bool) {
	return FillFrom[T](ctx, c, prompt, fields, tokens, nil)
}

// Choices has the values that a property of a reply may take, or its elements, by its name. Without any, a list
// must be empty and another property is left out. "a.b" names the property b of the objects in the list a.
type Choices map[string][]string

// FillFrom is Fill with choices that are known only as the program runs.
func FillFrom[T any](ctx context.Context, c Client, prompt string, fields prompts.Fields, tokens int, choices Choices) (filled T, ok bool) {
	reply, ok := c.ask(ctx, prompt, fields, model.Request{MaxTokens: tokens, Schema: schemaOf[T](choices)})
	start := strings.Index(reply.Text, "{")
	if !ok || start < 0 {
		return filled, false
	}
	// A decoder stops at the object's end, so a fence or a remark after it does no harm.
	return filled, json.NewDecoder(strings.NewReader(reply.Text[start:])).Decode(&filled) == nil
}

func schemaOf[T any](choices Choices) json.RawMessage {
	schema, err := jsonschema.For[T](nil)
	var text []byte
	if err == nil {
		narrow(schema, reflect.TypeFor[T]())
		for name, values := range choices {
			limit(schema, name, values)
		}
		text, err = json.Marshal(schema)
	}
	if err != nil {
		panic(fmt.Sprintf("the schema of a reply: %v", err)) // T is a type of this program.
	}
	return text
}

// narrow adds the enums and bounds, and forbids the null that a Go slice would allow.
func narrow(schema *jsonschema.Schema, of reflect.Type) {
	switch of.Kind() {
	case reflect.Slice:
		schema.Type, schema.Types, schema.MaxItems = "array", nil, new(mostElements)
		narrow(schema.Items, of.Elem())
	case reflect.Struct:
		for field := range of.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			property := schema.Properties[name]
			for value := range strings.FieldsFuncSeq(field.Tag.Get("enum"), func(r rune) bool { return r == ',' }) {
				property.Enum = append(property.Enum, value)
			}
			if most, err := strconv.Atoi(field.Tag.Get("maxLength")); err == nil {
				property.MaxLength = &most
			}
			narrow(property, field.Type)
			if most, err := strconv.Atoi(field.Tag.Get("maxItems")); err == nil {
				property.MaxItems = &most
			}
		}
	}
}

func limit(schema *jsonschema.Schema, name string, values []string) {
	if list, inner, isWithin := strings.Cut(name, "."); isWithin {
		limit(schema.Properties[list].Items, inner, values)
		return
	}
	property := schema.Properties[name]
	if len(values) == 0 && property.Items != nil {
		property.MaxItems = new(0)
		return
	} else if len(values) == 0 {
		delete(schema.Properties, name)
		schema.Required = slices.DeleteFunc(schema.Required, func(other string) bool { return other == name })
		return
	} else if property.Items != nil {
		property = property.Items
	}
	property.Enum = nil
	for _, value := range values {
		property.Enum = append(property.Enum, value)
	}
}
