package score

import (
	"encoding/json"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/localbrowse/localbrowse/run"
)

func TestDataIsRightOnlyWithEveryValueValidAndCited(t *testing.T) {
	const schema = `{"properties":{"year":{"type":"integer"}}}`
	var expect Expect
	if err := yaml.Unmarshal([]byte("data: {year: 1931 | 1932, crew: [Ada Crewe, Hale], motto: null}"), &expect); err != nil {
		t.Fatal(err)
	}
	cited := map[string][]int{"/year": {1}, "/crew/0": {1}, "/crew/1": {1}}
	for data, rule := range map[string]string{
		`{"year":1932,"crew":["Tom Hale","Ada Crewe"]}`:                      "",
		`{"year":1933,"crew":["Hale","Ada Crewe"]}`:                          Data,
		`{"year":"1932","crew":["Hale","Ada Crewe"]}`:                        Invalid,
		`{"year":1932,"crew":["Hale","Hale"]}`:                               Data,
		`{"year":1932,"crew":["Hale"]}`:                                      Data,
		`{"year":1932,"crew":["Hale and five or six more men","Ada Crewe"]}`: Data,
		`{"year":1932,"crew":["Hale","Ada Crewe"],"motto":"Dig"}`:            Data,
		`{"year":1932,"crew":["Hale","Ada Crewe"],"tons":1}`:                 Data,
		``: Data,
	} {
		faults := DataFaults(schema, expect.Data, run.Result{Data: json.RawMessage(data), DataCitations: cited, Citations: []run.Citation{{ID: 1}}})
		if len(faults) == 0 != (rule == "") || rule != "" && faults[0].Rule != rule {
			t.Errorf("%s: want %q, got %v", data, rule, faults)
		}
	}
	if faults := DataFaults(schema, expect.Data, run.Result{Data: json.RawMessage(`{"year":1932,"crew":["Hale","Ada Crewe"]}`)}); len(faults) == 0 || faults[0].Rule != Citation {
		t.Errorf("data without citations: %v", faults)
	}
}
