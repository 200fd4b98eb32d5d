// Package schema reads a JSON Schema as a tree of fields to fill, and puts found values together into valid data.
package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/localbrowse/localbrowse/internal/page"
)

// The limits of a schema.
const (
	MostBytes  = 256 << 10
	mostFields = 100
	deepest    = 12
	// MostElements bounds an array.
	MostElements = 40
)

// Type is the JSON type of a field.
type Type string

// The types.
const (
	Object  Type = "object"
	Array   Type = "array"
	String  Type = "string"
	Number  Type = "number"
	Integer Type = "integer"
	Boolean Type = "boolean"
)

// Field is one part of the data.
type Field struct {
	// Path is "#" and the field's JSON Pointer, with "*" for any element of an array.
	Path, Name, Description string
	Type                    Type
	Format                  string
	// Options are the values of an enum of strings.
	Options            []string
	Required, Nullable bool
	Parent             *Field
	// Fields are those of an object, in the schema's order.
	Fields []*Field
	// Element is what an array holds, from Least to Most times. Most is 0 when the schema sets no limit.
	Element     *Field
	Least, Most int

	// constant is the one value that the schema allows, if it says so.
	constant json.RawMessage
	// rules are all that a value must meet, without those that need its place in the whole.
	rules []*jsonschema.Resolved
}

// Schema is a schema that can be filled.
type Schema struct {
	Root  *Field
	whole *jsonschema.Resolved
}

// formats are those that code can make of a page's words.
var formats = []string{"", "date", "date-time", "uri", "url", "email"}

// Parse refuses a schema that is not one, or that has a part which research cannot fill. The error names the part.
func Parse(text []byte) (*Schema, error) {
	if len(text) > MostBytes {
		return nil, fmt.Errorf("the schema is larger than %d KB: keep only the fields that you need", MostBytes>>10)
	}
	text, err := Clean(text)
	var root jsonschema.Schema
	if err == nil {
		err = json.Unmarshal(text, &root)
	}
	if err != nil {
		return nil, fmt.Errorf("the schema is not a JSON Schema: %w", err)
	}
	// The keywords that are accepted mean the same in every draft.
	root.Schema = ""
	r := reader{root: &root, text: text}
	top := &Field{Path: "#", Required: true}
	if err := r.read(top, &root, nil); err != nil {
		return nil, err
	}
	whole, err := root.Resolve(nil)
	if err != nil {
		return nil, fmt.Errorf("the schema is not a valid JSON Schema: %w", err)
	}
	return &Schema{Root: top, whole: whole}, nil
}

// Clean gives a schema file's JSON in UTF-8, without white space.
func Clean(text []byte) ([]byte, error) {
	text, err := page.UTF8(text, "text/plain")
	if err != nil {
		return nil, err
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, text); err != nil {
		return nil, err
	}
	return compact.Bytes(), nil
}

// At gives the field with this path, or nil. It does not look into arrays.
func (s *Schema) At(path string) *Field { return s.Root.at(path) }

func (f *Field) at(path string) *Field {
	if f.Path == path {
		return f
	}
	for _, field := range f.Fields {
		if found := field.at(path); found != nil {
			return found
		}
	}
	return nil
}

// IsConstant reports whether the schema itself gives the value.
func (f *Field) IsConstant() bool { return f.constant != nil }

var escapeKey = strings.NewReplacer("~", "~0", "/", "~1").Replace

// UnescapeKey gives the key that a step of a JSON Pointer stands for.
func UnescapeKey(step string) string { return strings.NewReplacer("~1", "/", "~0", "~").Replace(step) }
