package schema

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

type reader struct {
	root   *jsonschema.Schema
	text   []byte
	fields int
}

func refusal(f *Field, format string, args ...any) error {
	part := "the top of the schema"
	if f.Parent != nil {
		part = "the schema's field " + strings.TrimPrefix(f.Path, "#")
	}
	return fmt.Errorf("%s cannot be filled: %s", part, fmt.Sprintf(format, args...))
}

// read fills in a field. Above holds the schemas that lead to it.
func (r *reader) read(f *Field, given *jsonschema.Schema, above []*jsonschema.Schema) error {
	if r.fields++; r.fields > mostFields || strings.Count(f.Path, "/") > deepest {
		return refusal(f, "a schema may have %d fields, %d deep; split it", mostFields, deepest)
	}
	layers, err := r.layers(f, given, above)
	if err != nil {
		return err
	}
	for _, layer := range layers {
		if err := f.take(layer); err != nil {
			return refusal(f, "%v", err)
		}
	}
	above = slices.Concat(above, layers)
	switch {
	case f.IsConstant() && f.Parent != nil:
		return nil
	case f.Type == Object:
		return r.readFields(f, layers, above)
	case f.Type == Array:
		return r.readElement(f, layers, above)
	case f.Type == "" || f.IsConstant():
		return refusal(f, "it needs a type: string, number, integer, boolean, object or array")
	case f.Type == String && !slices.Contains(formats, f.Format):
		return refusal(f, "the format %q is not supported; leave it out, or use date, date-time, uri or email", f.Format)
	}
	return nil
}

// layers gives the schema, and those that it leads to by $ref, allOf or a choice between one schema and null.
func (r *reader) layers(f *Field, layer *jsonschema.Schema, above []*jsonschema.Schema) ([]*jsonschema.Schema, error) {
	if layer == nil {
		return nil, refusal(f, "it is null, where a schema belongs")
	}
	if slices.Contains(above, layer) {
		return nil, refusal(f, "its $ref is recursive; write out the levels that you need")
	}
	next := slices.Clone(layer.AllOf)
	if layer.Ref != "" {
		target := r.target(layer.Ref)
		if target == nil {
			return nil, refusal(f, "its $ref %q is not in this schema's $defs or definitions", layer.Ref)
		}
		next = append(next, target)
	}
	if choices := slices.Concat(layer.AnyOf, layer.OneOf); len(choices) > 0 {
		only, err := f.soleChoice(choices)
		if err != nil {
			return nil, refusal(f, "%v", err)
		}
		next = append(next, only)
	}
	layers := []*jsonschema.Schema{layer}
	for _, inner := range next {
		more, err := r.layers(f, inner, append(slices.Clone(above), layer))
		if err != nil {
			return nil, err
		}
		if layers = append(layers, more...); len(layers) > mostFields {
			return nil, refusal(f, "it combines more than %d schemas", mostFields)
		}
	}
	return layers, nil
}

func (r *reader) target(ref string) *jsonschema.Schema {
	steps, isLocal := strings.CutPrefix(ref, "#")
	at := r.root
	for pair := range slices.Chunk(strings.Split(steps, "/")[1:], 2) {
		if at == nil || len(pair) < 2 {
			return nil
		}
		at = map[string]map[string]*jsonschema.Schema{"$defs": at.Defs, "definitions": at.Definitions, "properties": at.Properties}[pair[0]][UnescapeKey(pair[1])]
	}
	if !isLocal || steps != "" && steps[0] != '/' {
		return nil
	}
	return at
}

// soleChoice takes null for "may be missing", and a choice of constants for an enum.
func (f *Field) soleChoice(choices []*jsonschema.Schema) (*jsonschema.Schema, error) {
	enum := &jsonschema.Schema{}
	var others []*jsonschema.Schema
	for _, choice := range choices {
		switch {
		case choice != nil && choice.Type == "null":
			f.Nullable = true
		case choice != nil && choice.Const != nil:
			enum.Enum = append(enum.Enum, *choice.Const)
		default:
			others = append(others, choice)
		}
	}
	if enum.Enum != nil {
		others = append(others, enum)
	}
	if len(others) != 1 {
		return nil, errors.New("anyOf and oneOf are supported only for one schema or null, and for constants; give it one type")
	}
	return others[0], nil
}

// take adds what one schema says to the field.
func (f *Field) take(s *jsonschema.Schema) error {
	if keyword := unsupported(s); keyword != "" {
		return fmt.Errorf("%s is not supported; leave it out", keyword)
	}
	f.Description, f.Format = cmp.Or(f.Description, s.Description), cmp.Or(f.Format, s.Format)
	if s.Const != nil {
		f.constant, _ = json.Marshal(*s.Const) // It came from JSON.
	}
	types := slices.Clone(s.Types)
	switch {
	case s.Type != "":
		types = []string{s.Type}
	case s.Enum != nil && types == nil:
		types = typesOf(s.Enum)
	case s.Properties != nil && types == nil:
		types = []string{string(Object)}
	case s.Items != nil && types == nil:
		types = []string{string(Array)}
	}
	f.Nullable = f.Nullable || slices.Contains(types, "null") && (s.Enum == nil || slices.Contains(s.Enum, nil))
	for _, name := range types {
		switch named := Type(name); {
		case name == "null", f.Type == Integer && named == Number:
		case !slices.Contains([]Type{Object, Array, String, Number, Integer, Boolean}, named):
			return fmt.Errorf("there is no type %q; use string, number, integer, boolean, object or array", name)
		case f.Type != "" && f.Type != named && (f.Type != Number || named != Integer):
			return fmt.Errorf("it has several types, %s and %s; give it one", f.Type, named)
		default:
			f.Type = named
		}
	}
	if s.Enum != nil && (len(s.Enum) == 0 || f.Type == Object || f.Type == Array) {
		return errors.New("its enum needs at least one value, and no objects or arrays")
	}
	for _, option := range s.Enum {
		if text, isText := option.(string); isText {
			f.Options = append(f.Options, text)
		}
	}
	return f.takeRules(s)
}

func typesOf(values []any) (types []string) {
	for _, value := range values {
		switch value.(type) {
		case nil:
			types = append(types, "null")
		case string:
			types = append(types, string(String))
		case float64:
			types = append(types, string(Number))
		case bool:
			types = append(types, string(Boolean))
		default:
			types = append(types, string(Object))
		}
	}
	return types
}

func (f *Field) takeRules(s *jsonschema.Schema) error {
	if s.Minimum != nil && s.Maximum != nil && *s.Minimum > *s.Maximum || s.MinLength != nil && s.MaxLength != nil && *s.MinLength > *s.MaxLength {
		return errors.New("its minimum is above its maximum")
	}
	if s.MinItems != nil {
		f.Least = max(f.Least, *s.MinItems)
	}
	if s.MaxItems != nil {
		if f.Most = *s.MaxItems; f.Most < max(f.Least, 1) {
			return errors.New("its maxItems must be at least 1, and at least its minItems")
		}
	}
	rules, err := (&jsonschema.Schema{
		Enum: s.Enum, MultipleOf: s.MultipleOf, Minimum: s.Minimum, Maximum: s.Maximum, ExclusiveMinimum: s.ExclusiveMinimum,
		ExclusiveMaximum: s.ExclusiveMaximum, MinLength: s.MinLength, MaxLength: s.MaxLength, Pattern: s.Pattern,
		MinProperties: s.MinProperties, MaxProperties: s.MaxProperties,
	}).Resolve(nil)
	f.rules = append(f.rules, rules)
	return err
}

// unsupported names a keyword whose demand research could meet only by chance.
func unsupported(s *jsonschema.Schema) string {
	for _, keyword := range []struct {
		name   string
		isUsed bool
	}{
		{"not", s.Not != nil}, {"if", s.If != nil}, {"$dynamicRef", s.DynamicRef != ""},
		{"patternProperties", s.PatternProperties != nil}, {"propertyNames", s.PropertyNames != nil},
		{"prefixItems", s.PrefixItems != nil || s.ItemsArray != nil}, {"contains", s.Contains != nil},
		{"dependentRequired", s.DependentRequired != nil}, {"dependentSchemas", s.DependentSchemas != nil},
		{"dependencies", s.DependencySchemas != nil || s.DependencyStrings != nil},
	} {
		if keyword.isUsed {
			return keyword.name
		}
	}
	return ""
}

func (r *reader) readFields(f *Field, layers, above []*jsonschema.Schema) error {
	properties := map[string]*jsonschema.Schema{}
	var required []string
	for _, layer := range layers {
		maps.Copy(properties, layer.Properties)
		required = append(required, layer.Required...)
	}
	if len(properties) == 0 {
		return refusal(f, "it is an object without properties; name its fields")
	}
	for _, name := range required {
		if _, isThere := properties[name]; !isThere {
			return refusal(f, "it requires %q, which is not among its properties", name)
		}
	}
	// Go's maps lose the order in which the user wrote the fields.
	place := func(name string) int { return bytes.Index(r.text, []byte(`"`+name+`":{`)) }
	for _, name := range slices.SortedStableFunc(slices.Values(slices.Sorted(maps.Keys(properties))), func(a, b string) int { return place(a) - place(b) }) {
		field := &Field{Path: f.Path + "/" + escapeKey(name), Name: name, Required: slices.Contains(required, name), Parent: f}
		if err := r.read(field, properties[name], above); err != nil {
			return err
		}
		f.Fields = append(f.Fields, field)
	}
	if !slices.ContainsFunc(f.Fields, func(field *Field) bool { return !field.IsConstant() }) {
		return refusal(f, "all its fields are constants; add one to look for")
	}
	return nil
}

func (r *reader) readElement(f *Field, layers, above []*jsonschema.Schema) error {
	at := slices.IndexFunc(layers, func(layer *jsonschema.Schema) bool { return layer.Items != nil })
	if at < 0 {
		return refusal(f, "it is an array without items; say what it holds")
	}
	if f.Least > MostElements {
		return refusal(f, "its minItems is above %d, the most that an array can hold", MostElements)
	}
	f.Element = &Field{Path: f.Path + "/*", Required: true, Parent: f}
	if err := r.read(f.Element, layers[at].Items, above); err != nil {
		return err
	}
	if f.Element.Type == Array || f.Element.Type == Boolean || f.Element.IsConstant() {
		return refusal(f, "its items must be strings, numbers or objects")
	}
	return nil
}
