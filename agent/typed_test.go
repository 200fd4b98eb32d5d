package agent

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
	"github.com/localbrowse/localbrowse/run"
)

// sheetLibrary adds a sheet of facts and a table to the tunnel's files.
func sheetLibrary(t *testing.T) Options {
	scripted := modeltest.New(t)
	options := tunnelLibrary(t, scripted)
	// Words alone do not show that a title is a name, which cells of a row are, or that a height is a size.
	scripted.Alter(func(c modeltest.Call, reply string) string {
		switch {
		case !c.Reads("Viaduct: name"):
			return reply
		case c.Template == "answers":
			return c.Verdict(true)
		}
		return "Brenn Viaduct"
	})
	scripted.On("names", func(c modeltest.Call) string {
		isAbsent := func(name string) bool { return !strings.Contains(strings.Join(c.Passages, " "), name) }
		known := map[string][]string{"ferries": {"Tern", "Skua"}, "engineers": {"Ada Crewe", "Tom Hale"}}
		return modeltest.JSON("names", slices.DeleteFunc(known[c.Subject], isAbsent))
	})
	for _, template := range []string{"answers", "extract"} {
		scripted.On(template, func(c modeltest.Call) string {
			c.Question = strings.Replace(c.Question, "size ", "", 1)
			return modeltest.Honest(c)
		})
	}
	scripted.On("judge", func(c modeltest.Call) string { return c.Verdict(!strings.Contains(c.Prompt, "Lit: No")) })
	scripted.On("member", func(c modeltest.Call) string { return c.Verdict(true) })
	scripted.On("pick", func(c modeltest.Call) string { return c.Labels[slices.Index(c.Options, "brick")] })
	for name, text := range map[string]string{
		"viaduct.html": `<title>Brenn Viaduct</title><h1>Brenn Viaduct</h1><p>The Brenn Viaduct carries a railway over the river Brenn.</p><table>
			<tr><th>Opened<td>4 May 1902<tr><th>Closed<td>1968<tr><th>Total length<td>1.2 km<tr><th>Height<td>40 m (131 ft)
			<tr><th>Population density<td>12<tr><th>Material<td>Red brick<tr><th>Lowest temperature<td>−12 °C<tr><th>Lit<td>No
			<tr><th>Cost<td>£2 trillion<tr><th>Rivets<td>3 lakh<tr><th>Engineers<td><ul><li>Ada Crewe<li>Tom Hale</ul></table>`,
		"ferries.md": "# Ferries\n\n| Ferry | Built | Seats |\n|---|---|---|\n| Tern | 1950 | 40 |\n| Skua | 1961 | 75 |",
	} {
		if err := os.WriteFile(filepath.Join(options.Library[0], name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return options
}

func TestCodeTypesWhatThePagesSayAndCitesEachValue(t *testing.T) {
	options := sheetLibrary(t)
	for _, c := range []struct{ objective, schema, want string }{
		{
			"Facts about the Brenn Viaduct", `{"properties":{"name":{"type":"string"},"opened":{"type":"string","format":"date"},
			"closed":{"type":"string","format":"date"},"size":{"properties":{"length_m":{"type":"integer"},"height_ft":{"type":"number"}}},
			"population":{"type":"integer","minimum":100},"material":{"enum":["stone","brick"]},"lowest_temperature":{"type":"number"},
			"lit":{"type":"boolean"},"cost":{"type":"number"},"rivets":{"type":"integer"},"engineers":{"items":{"type":"string"}}}}`,
			`{"name":"Brenn Viaduct","opened":"1902-05-04","size":{"length_m":1200,"height_ft":131},"material":"brick","lowest_temperature":-12,"lit":false,"cost":2000000000000,"engineers":["Ada Crewe","Tom Hale"]}`,
		},
		{
			threeThings, `{"properties":{"builder":{"type":"string"},"year":{"type":"integer"},"length_km":{"type":"number"}}}`,
			`{"builder":"Ada Crewe","year":1931,"length_km":0.503}`,
		},
		{"When did the Orvel tunnel open?", `{"type":"integer"}`, `1931`},
		{
			"List the ferries", `{"items":{"properties":{"name":{"type":"string"},"seats":{"type":"integer"}}}}`,
			`[{"name":"Tern","seats":40},{"name":"Skua","seats":75}]`,
		},
	} {
		result := researched(t.Context(), t, options, Request{Objective: c.objective, Schema: []byte(c.schema)})
		if string(result.Data) != c.want || len(result.DataCitations) == 0 {
			t.Errorf("%s\n got %s\nwant %s\n%s", c.objective, result.Data, c.want, result.Answer)
		}
		for pointer, quote := range map[string]string{"/size/length_m": "Total length | 1.2 km", "/lit": "Lit | No"} {
			if ids := result.DataCitations[pointer]; ids != nil && result.Citations[ids[0]-1].Quote != quote {
				t.Errorf("%s cites %+v", pointer, result.Citations[ids[0]-1])
			}
		}
	}
}

func TestAStructIsFilledUnlessARequiredFieldIsNotFound(t *testing.T) {
	a := opened(t, sheetLibrary(t))
	request := Request{Objective: "The Brenn Viaduct", Quick: true}
	type viaduct struct {
		Opened  time.Time `json:"opened"`
		Mascot  *string   `json:"mascot"`
		Height  float64   `json:"height" jsonschema:"height in metres"`
		Anthems []string  `json:"anthems,omitempty"`
	}
	got, result, err := ResearchAs[viaduct](t.Context(), a, request)
	if err != nil || got.Opened.Format(time.DateOnly) != "1902-05-04" || got.Height != 40 || got.Mascot != nil || got.Anthems != nil || result.Status != run.Incomplete {
		t.Errorf("got %+v, %v, %s", got, err, result.Data)
	}
	type strict struct {
		Height float64 `json:"height"`
		Mascot string  `json:"mascot"`
	}
	_, result, err = ResearchAs[strict](t.Context(), a, request)
	if !errors.Is(err, ErrNoData) || !strings.Contains(err.Error(), "/mascot") || result.Data != nil || !strings.Contains(result.Answer, "40 m") {
		t.Errorf("got %v, %+v", err, result)
	}
}

func TestAFollowUpTakesASchemaOfItsOwn(t *testing.T) {
	first := researched(t.Context(), t, tunnelLibrary(t, modeltest.New(t)), Request{Objective: whoBuilt, Quick: true})
	result, err := asked(t.Context(), t, first.Folder, Request{Objective: "how long is it?", Schema: json.RawMessage(`{"properties":{"metres":{"type":"number"}}}`)})
	if err != nil || string(result.FollowUps[0].Data) != `{"metres":503}` || result.FollowUps[0].DataCitations["/metres"][0] != 2 || result.FollowUps[0].Searches > 0 {
		t.Errorf("got %v, %+v", err, result)
	}
}
