package statement

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
	"github.com/localbrowse/localbrowse/tools/model"
)

func said(do, kind, which, field, value string) string {
	set := []Value{}
	if field != "" {
		set = append(set, Value{Field: field, To: value})
	}
	return modeltest.JSON("do", do, "kind", kind, "which", which, "set", set)
}

func TestAStatementIsTakenOnlyWhereTheWordsBearItOut(t *testing.T) {
	for _, c := range []struct{ task, reply, want string }{
		{"Log in as kim, and set Mo Hale's town to Pell", said(Edit, "", "mo hale", "town", "pell"), `edit "Mo Hale" town="Pell" as kim`},
		{"Set Zoë Hale's start to 4 May 2030", said(Edit, "", "Zoe Hale", "start", "2030-05-04"), `edit "Zoë Hale" start="4 May 2030"`},
		{`Add a room "Blue attic"`, said(Create, "room", "", "name", "attic"), `create room name="Blue attic"`},
		{"Approve my timesheet", said(Edit, "timesheet", "", "status", "approved"), "press timesheet"},
		{"Tell me my balance", said(Edit, "", "", "get", "balance"), "look Tell me my balance"},
		{"Mo Hale has moved. Log in as kim and set his town to Pell", said(Edit, "", "Mo Hale", "town", "Pell"), `edit "Mo Hale" town="Pell" as kim`},
		{"Who has the Attic? The login is kim.", said(Edit, "", "Attic", "", ""), `look "Attic" Who has the Attic?`},
		{"Mo has moved. Could you set his town to Pell?", said(Edit, "", "Mo", "town", "Pell"), `edit "Mo" town="Pell"`},
		{"Mo has moved. Set his town to Pell, and is he active?", said(Edit, "", "Mo", "town", "Pell"),
			`edit "Mo" town="Pell" Set his town to Pell, and is he active?`},
		{"Sign in as kim", "", "signin as kim"},
		{`Sign in, type "a, and b" into "Note", then click "Save".`, "", "steps (type Note a, and b) (click Save)"},
		{"Change Mo Hale's town to Pell", said(Edit, "", "Mo Hale", "town", "Corran"), "gives no new value"},
		{"Change Mo Hale's town to Pell", said(Edit, "", "Pell", "town", "Mo Hale"), "the record or the new value"},
		{"Change Mo Hale's town to Pell", said(Edit, "", "Kai Reed", "town", "Pell"), `does not name "Kai Reed"`},
		{"Rename the Attic to Blue room", said(Edit, "", "Attic", "name", "Blue"), `"Blue" or "Blue room"`},
		{"Unpublish the post Tides", said(Edit, "post", "Tides", "published", "yes"), "on or off"},
		{"Archive Tides, and never remove it", said(Delete, "", "Tides", "", ""), "does not plainly say to delete"},
		{"Remove the photo from Mo Hale", said(Delete, "", "Mo Hale", "", ""), "does not plainly say to delete"},
		{"Rename Tides to Ebb and delete Flow", said(Edit, "", "Tides", "name", "Ebb"), "a deletion and of something else"},
		{"Add a room named loft", said(Edit, "", "", "name", "loft"), `create name="loft"`},
		{"Add a room in the loft", said(Edit, "", "", "place", "loft"), "added or changed"},
		{"Book the Attic unless it is dear", said(Press, "", "Attic", "", ""), "an exception"},
		{"Add a room Loft if there is none", said(Create, "room", "", "name", "Loft"), "a condition"},
		{"We don't need the Attic, remove it", said(Edit, "", "Attic", "status", "removed"), `delete "Attic"`},
		{"Don't delete Mo Hale, just lock him", said(Edit, "", "Mo Hale", "locked", "yes"), `edit "Mo Hale" locked="yes"`},
		{"Delete Flow, and don't touch Tides", said(Delete, "", "Tides", "", ""), "does not"},
		{"Take key access away from Mo Hale", said(Edit, "", "Mo Hale", "access", "none"), `edit "Mo Hale" access="no"`},
		{"Erase Mo Hale for good", said(Delete, "", "Mo Hale", "", ""), `delete "Mo Hale"`},
		{"Which wing is the Attic in?", said(Edit, "", "Attic", "", ""), `look "Attic" Which wing is the Attic in?`},
		{`The loft flooded. Add a room "Loft"`, said(Create, "room", "", "name", "loft"), `create room name="Loft"`},
		{"Mo is away. Set the Attic's host to Kai", modeltest.JSON("do", Edit, "which", "Attic", "set", []Value{{Field: "host", To: "Kai"}, {Field: "reason", To: "Mo is away"}}),
			`edit "Attic" host="Kai"`},
		{"Put the tide map in my bag", said(Edit, "bag", "tide map", "item", "tide map"), `press bag "tide map"`},
		{"Put the tide map in my bag", said(Edit, "bag", "", "item", "tide map"), `press bag "tide map"`},
		{"Give the tide map as evidence", said(Edit, "evidence", "", "file", "tide map"), `edit evidence file="tide map"`},
		{"I wrote to Mo Hale. His town has become Pell", said(Edit, "", "Mo Hale", "town", "Pell"), `edit "Mo Hale" town="Pell"`},
		{"The Attic's heater is off. Make it active", said(Edit, "", "Attic", "heater", "active"), `edit "Attic" heater="active"`},
		{"The Attic is off. Make it active", said(Edit, "", "Attic", "active", "yes"), `edit "Attic" active="yes"`},
		{"The Attic is warm. Its heater must not be active", said(Edit, "", "Attic", "heater", "active"), "on or off"},
		{"Mo is Mo Reed now. Could you change the last name?", said(Edit, "", "Mo", "last name", "Reed"), `edit "Mo" last name="Reed"`},
		{"Remove the Attic so that nobody books it", said(Delete, "", "Attic", "", ""), `delete "Attic"`},
		{"ida is coming, add a guest Ida", said(Create, "guest", "", "name", "Ida"), `create guest name="Ida"`},
		{"Sign in and book the Attic", said(SignIn, "", "", "", ""), "more than a sign-in"},
	} {
		scripted := modeltest.New(t)
		scripted.On("statement", modeltest.Says(c.reply))
		task, err := Read(t.Context(), llm.New(model.Wrap(scripted, 1), nil, journal.Discard()), c.task)
		if err == nil && task.String() != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %s, %v; want %s", c.task, task, err, c.want)
		}
	}
}

func TestARecordThatTheStatementMadeUpIsAskedForAgain(t *testing.T) {
	const text = "Nobody reads about tides. Unpublish that post"
	for name, want := range map[string]string{
		"tides": `edit post "tides" published="no"`, "tides post": `edit post "tides" published="no"`, "currents": `does not name "[post id]"`,
	} {
		scripted := modeltest.New(t)
		scripted.On("statement", modeltest.Says(said(Edit, "post", "[post id]", "published", "no")))
		scripted.On("record_name", modeltest.Says(modeltest.JSON("search", name)))
		task, err := Read(t.Context(), llm.New(model.Wrap(scripted, 1), nil, journal.Discard()), text)
		if err == nil && task.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %s, %v; want %s", task, err, want)
		}
	}
}

func TestADeletionWithoutItsRecordIsAskedForIt(t *testing.T) {
	scripted := modeltest.New(t)
	scripted.On("statement", modeltest.Says(said(Delete, "post", "", "", "")))
	scripted.On("record_name", modeltest.Says(modeltest.JSON("search", "Tides")))
	task, err := Read(t.Context(), llm.New(model.Wrap(scripted, 1), nil, journal.Discard()), "Remove my Tides post")
	if want := `delete post "Tides"`; err != nil || task.String() != want {
		t.Errorf("got %s, %v; want %s", task, err, want)
	}
}

// sure is a model that has no doubt of its choices.
type sure struct{ llm.Model }

func (s sure) Ask(ctx context.Context, request model.Request) (model.Reply, error) {
	reply, err := s.Model.Ask(ctx, request)
	reply.Odds = map[string]float64{reply.Text: 1}
	return reply, err
}

func TestStepsAreTakenOnlyWhereTheyEndWithAClick(t *testing.T) {
	for text, want := range map[string]string{
		"Put Pell as the town and hit Go": "steps (type town Pell) (click Go)",
		"Enter Pell as the town":          `edit town="Pell"`,
	} {
		steps := []Step{{Type, "town", "Pell"}}
		if strings.Contains(text, "Go") {
			steps = append(steps, Step{Do: Click, On: "Go"})
		}
		scripted := modeltest.New(t)
		scripted.On("deed", modeltest.Says("F"))
		scripted.On("named_steps", modeltest.Says(modeltest.JSON("steps", steps)))
		scripted.On("statement", modeltest.Says(said(Edit, "", "", "town", "Pell")))
		if task, err := Read(t.Context(), llm.New(sure{model.Wrap(scripted, 1)}, nil, journal.Discard()), text); err != nil || task.String() != want {
			t.Errorf("%s: got %s, %v; want %s", text, task, err, want)
		}
	}
}

func TestADescriptionOfATextIsNotTyped(t *testing.T) {
	scripted := modeltest.New(t)
	scripted.On("statement", modeltest.Says(said(Steps, "", "", "", "")))
	scripted.On("named_steps", modeltest.Says(modeltest.JSON("steps", []Step{{Type, "Note", "address"}, {Do: Click, On: "Go"}})))
	task, err := Read(t.Context(), llm.New(model.Wrap(scripted, 1), nil, journal.Discard()), "Put my address into Note and hit Go")
	if err == nil || !strings.Contains(err.Error(), "only describes it") {
		t.Errorf("got %s, %v", task, err)
	}
}

func TestAForbiddenDeletionIsNotOffered(t *testing.T) {
	for text, want := range map[string]bool{"Lock Mo. Do not delete him": false, "Delete Mo, and do not delete Kai": true, "Mo can go": true} {
		if got := deedsFor(text, Delete, ""); slices.Contains(got, Delete) != want {
			t.Errorf("%s: the deeds are %q", text, got)
		}
	}
}

func TestANameIsChosenAmongTheTasksOwnPhrases(t *testing.T) {
	if got, want := phrasesOf("Fix the old roof, today", 2), []string{"", "Fix", "Fix old", "old", "old roof", "roof", "today"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAPlaceToSignInToStandsBesideItsLabel(t *testing.T) {
	for text, want := range map[string]string{
		"Open the oarsmen team and get the rota": "oarsmen", "Get the rota. Our team is called oarsmen.": "oarsmen", "Get the rota": "",
	} {
		if got := (&Task{Text: text}).placeFor("Team name"); got != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestAContractionIsNoName(t *testing.T) {
	if got := particulars("Add a room for O'Hale for a week's stay, there's time and I'll paint it"); len(got) != 1 || got[0] != "O'Hale" {
		t.Errorf("got %q", got)
	}
}

func TestWhatComesBeforeAQuestionIsNotAsked(t *testing.T) {
	if got := Question("I am doing the rota. Who has the Attic?").Ask; got != "Who has the Attic?" {
		t.Errorf("it asks %q", got)
	}
}

func TestAQuestionWithoutItsMarkPressesNothing(t *testing.T) {
	scripted := modeltest.New(t)
	scripted.On("deed", modeltest.Says("A"))
	scripted.On("statement", modeltest.Says(said(Edit, "room", "Attic", "", "")))
	task, err := Read(t.Context(), llm.New(sure{model.Wrap(scripted, 1)}, nil, journal.Discard()), "which wing has the Attic")
	if want := `look room "Attic" which wing has the Attic`; err != nil || task.String() != want {
		t.Errorf("got %s, %v; want %s", task, err, want)
	}
}

func TestASiteThatAsksForATeamIsNotGivenAPerson(t *testing.T) {
	for text, want := range map[string]string{
		"Mo paid. Can you log in to orvel and fix it": "orvel",
		"Mo paid, so fix it; our team is orvel.":      "orvel",
		"Mo paid, so fix it":                          "",
	} {
		task := Task{stated: stated{Do: Edit, User: "Mo"}, Text: text}
		if task.AskUser(t.Context(), llm.New(model.Wrap(modeltest.New(t), 1), nil, journal.Discard()), "Team name"); task.User != want {
			t.Errorf("%s: signs in as %q, want %q", text, task.User, want)
		}
	}
}

func FuzzAnyTaskCanBeWeighed(f *testing.F) {
	f.Add(`Sign in as kim and don't click "É", then İ?`, "İ")
	f.Fuzz(func(t *testing.T, text, span string) {
		parse(text)
		cutSignIn(text)
		task := Task{stated: stated{Do: Edit, Which: span, Set: []Value{{Field: span, To: span}}}}
		if task.bearOut(text).err == nil && task.Do == Delete {
			t.Errorf("an edit has become a deletion: %s", task)
		}
	})
}
