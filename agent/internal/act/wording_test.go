package act

import (
	"slices"
	"testing"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
)

// onOther gives a task on an application that has no sign-in.
func onOther(task, statement string, show func(site *directory, path string)) *trial {
	tr := newTrial("", statement)
	tr.Task, tr.site.other = task, func(path string) { show(tr.site, path) }
	return tr
}

func TestANewThingIsNotTypedIntoTheFormForAnother(t *testing.T) {
	statement := modeltest.JSON("do", "create", "kind", "bill", "set", []map[string]string{{"field": "name", "to": "Rope"}})
	tr := onOther("Add a bill Rope", statement, func(site *directory, path string) {
		site.view.Title = "Bills"
		site.field("Name", "text", "")
		site.button("Add", path, func() { site.show("/saved", "Rope was added.") })
		if path != "/saved" && path != "/bills/new" {
			site.link("Add a new bill", "/bills/new", "")
		}
	})
	if tr.do(t.Context(), t); !slices.Equal(tr.site.writes, []string{"/bills/new"}) {
		t.Errorf("it wrote to %q", tr.site.writes)
	}
}

func TestARecordMayBeDescribedInOtherFormsOfItsWords(t *testing.T) {
	for which, want := range map[string][]string{"leaking roof": {"/jobs/1"}, "leaking tap": nil} {
		statement := modeltest.JSON("do", "edit", "which", which, "set", []map[string]string{{"field": "cost", "to": "40"}})
		tr := onOther("Set the cost of the "+which+" to 40", statement, func(site *directory, path string) {
			if path == "/jobs/1" {
				site.view.Title = "The roof leaks"
				site.field("Cost", "text", "9")
				site.button("Save", path, func() { site.show("/", "It was saved.") })
				return
			}
			site.link("The roof leaks", "/jobs/1", "The roof leaks | 9")
			site.link("The tap is stiff", "/jobs/2", "The tap is stiff | 5")
		})
		if result := tr.do(t.Context(), t); !slices.Equal(tr.site.writes, want) {
			t.Errorf("%s: it wrote to %q: %s", which, tr.site.writes, result.Reason)
		}
	}
}

func TestTheKindOfANewThingIsChosenWhereItsFormOffersIt(t *testing.T) {
	statement := modeltest.JSON("do", "create", "kind", "complaint", "set", []map[string]string{{"field": "title", "to": "Cold tea"}})
	tr := onOther(`File a complaint with the title "Cold tea"`, statement, func(site *directory, path string) {
		site.field("Title", "text", "")
		site.add(browser.Control{Role: browser.Select, Name: "Type", Value: "Praise", Options: []string{"Praise", "Complaint"}, Form: 1}, nil)
		site.button("Save", path, func() { site.show("/", "It was saved.") })
	})
	tr.Authorized = false
	if held := tr.do(t.Context(), t).Held; held == nil || len(held.Changes) != 2 || held.Changes[1].New != "Complaint" {
		t.Errorf("the gate shows %+v", held)
	}
}

func TestAFormThatOnlyPicksTheKindDoesNotMakeOne(t *testing.T) {
	statement := modeltest.JSON("do", "create", "kind", "room", "set", []map[string]string{{"field": "name", "to": "Loft"}})
	tr := onOther(`Add a room called "Loft"`, statement, func(site *directory, path string) {
		site.field("Purpose", "text", "")
		site.add(browser.Control{Role: browser.Select, Name: "Room", Value: "Attic", Options: []string{"Attic", "Cellar"}, Form: 1}, nil)
		site.button("Create booking", path, func() { site.show("/", "It was saved.") })
	})
	if tr.do(t.Context(), t); len(tr.site.writes) > 0 {
		t.Errorf("it wrote to %q", tr.site.writes)
	}
}

func TestTextOfTheModelsOwnReplacesNothing(t *testing.T) {
	for _, madeUp := range []string{"?", "not known yet"} {
		tr := newTrial("I must write to mhale. Tell me the first name", stated("edit", "mhale", "first name", madeUp))
		if tr.do(t.Context(), t); len(tr.site.writes) > 0 {
			t.Errorf("%q was sent to %q", madeUp, tr.site.writes)
		}
	}
}

func TestAStepThatGivesATextFieldAValueTypesIt(t *testing.T) {
	tr := onOther("Have 4 May as the date, then Save", modeltest.JSON("do", "steps"), func(site *directory, path string) {
		site.field("Date", "text", "")
		site.button("Save", path, func() { site.show("/", "It was saved.") })
	})
	tr.Authorized = false
	tr.replies = map[string]string{"named_steps": `{"steps":[{"do":"click","on":"date","text":"4 May"},{"do":"click","on":"Save"}]}`}
	if held := tr.do(t.Context(), t).Held; held == nil || len(held.Changes) != 1 || held.Changes[0].New != "4 May" {
		t.Errorf("the gate shows %+v", held)
	}
}

func TestANewRecordGetsItsQuotedNameAndTheOptionThatTheStatementLost(t *testing.T) {
	statement := modeltest.JSON("do", "create", "kind", "note", "set", []map[string]string{{"field": "complaint", "to": "Cold tea"}})
	tr := onOther(`New note: "Cold tea". Type complaint`, statement, func(site *directory, path string) {
		site.view.Title = "New note"
		site.field("Summary", "text", "")
		site.field("Keywords", "text", "")
		site.add(browser.Control{Role: browser.Select, Name: "Type", Value: "Praise", Options: []string{"Praise", "Complaint"}, Form: 1}, nil)
		site.button("Save", path, func() { site.show("/", "It was saved.") })
	})
	tr.Authorized = false
	held := tr.do(t.Context(), t).Held
	if held == nil || len(held.Changes) != 2 || held.Changes[0].Field != "Summary" || held.Changes[1].New != "Complaint" {
		t.Errorf("the gate shows %+v", held)
	}
}

func TestASearchOfTheSiteStartsNoTrial(t *testing.T) {
	var visited []string
	tr := onOther("Delete the bill Rope", modeltest.JSON("do", "delete", "kind", "bill", "which", "Rope"), func(site *directory, path string) {
		visited = append(visited, path)
		site.link("Free trial of bills", "/trial", "")
		site.link("Bills", "/bills", "")
	})
	if tr.do(t.Context(), t); slices.Contains(visited, "/trial") || !slices.Contains(visited, "/bills") {
		t.Errorf("it went to %q", visited)
	}
}

func TestAnEditAddsNoRecord(t *testing.T) {
	statement := modeltest.JSON("do", "edit", "set", []map[string]string{{"field": "name", "to": "Rope"}})
	for button, want := range map[string]int{"Add": 0, "Save": 1} {
		tr := onOther("Correct the name to Rope", statement, func(site *directory, path string) {
			site.field("Name", "text", "")
			site.button(button, path, func() { site.show("/", "It was saved.") })
		})
		if tr.do(t.Context(), t); len(tr.site.writes) != want {
			t.Errorf("with %s it wrote to %q", button, tr.site.writes)
		}
	}
}

func TestAnEditPutsNothingIntoAnEmptyFieldForSomethingElse(t *testing.T) {
	statement := modeltest.JSON("do", "edit", "set", []map[string]string{{"field": "name", "to": "Rope"}})
	tr := onOther("Correct the crew to Rope", statement, func(site *directory, path string) {
		site.view.Title = "Crew"
		site.field("Guests to invite", "text", "")
		site.button("Save", path, func() { site.show("/", "It was saved.") })
	})
	if tr.do(t.Context(), t); len(tr.site.writes) > 0 {
		t.Errorf("it wrote to %q", tr.site.writes)
	}
}
