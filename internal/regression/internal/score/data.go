package score

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v3"

	"github.com/localbrowse/localbrowse/internal/regression/internal/words"
	"github.com/localbrowse/localbrowse/run"
)

// The rules that typed data can break.
const (
	Data    = "data"
	Invalid = "invalid"
)

// spareWords is how much more than its pattern a string may say.
const spareWords = 4

// DataFaults judges a result's data by its schema, by the values expected, and by whether each is cited.
func DataFaults(schema string, expected yaml.Node, result run.Result) []Fault {
	if expected.IsZero() {
		return nil
	}
	var data any
	if json.Unmarshal(result.Data, &data) != nil {
		return []Fault{{Data, "there is no data: " + result.Reason}}
	}
	j := judge{result: result}
	if err := validate(schema, data); err != nil {
		j.fail(Invalid, "%v", err)
	}
	j.value("", &expected, data)
	return j.faults
}

func validate(text string, data any) error {
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(text), &schema); err != nil {
		return err
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return err
	}
	return resolved.Validate(data)
}

// value takes a missing value for null, and the elements of an array in any order.
func (j *judge) value(pointer string, expected *yaml.Node, got any) {
	object, isObject := got.(map[string]any)
	array, isArray := got.([]any)
	switch {
	case expected.Kind == yaml.MappingNode && isObject:
		unexpected := maps.Clone(object)
		for pair := range slices.Chunk(expected.Content, 2) {
			j.value(pointer+"/"+pair[0].Value, pair[1], object[pair[0].Value])
			delete(unexpected, pair[0].Value)
		}
		for _, name := range slices.Sorted(maps.Keys(unexpected)) {
			j.fail(Data, "%s/%s was not expected", pointer, name)
		}
	case expected.Kind == yaml.SequenceNode && isArray && len(array) == len(expected.Content):
		j.elements(pointer, expected.Content, array)
	case expected.Kind != yaml.ScalarNode || !isScalar(expected, got):
		shown, _ := json.Marshal(got) // It came from JSON.
		j.fail(Data, "%s is %s", pointer, excerpt(string(shown)))
	case got != nil && !slices.ContainsFunc(j.result.DataCitations[pointer], func(id int) bool { return id >= 1 && id <= len(j.result.Citations) }):
		j.fail(Citation, "%s has no citation", pointer)
	}
}

func (j *judge) elements(pointer string, expected []*yaml.Node, got []any) {
	expected = slices.Clone(expected)
	for i, element := range got {
		path := fmt.Sprint(pointer, "/", i)
		at := max(slices.IndexFunc(expected, func(one *yaml.Node) bool {
			trial := judge{result: j.result}
			trial.value(path, one, element)
			return len(trial.faults) == 0
		}), 0)
		j.value(path, expected[at], element)
		expected = slices.Delete(expected, at, at+1)
	}
}

func isScalar(expected *yaml.Node, got any) bool {
	choices := strings.Split(expected.Value, " | ")
	switch got := got.(type) {
	case nil:
		return expected.Tag == "!!null"
	case bool:
		return expected.Value == strconv.FormatBool(got)
	case float64:
		return slices.Contains(choices, strconv.FormatFloat(got, 'f', -1, 64))
	case string:
		return expected.Tag != "!!null" && slices.ContainsFunc(choices, func(choice string) bool {
			return words.OneOf(choice).In(got) && len(words.Of(got)) <= len(words.Of(choice))+spareWords
		})
	}
	return false
}
