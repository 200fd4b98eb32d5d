package match

import (
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/internal/browser"
)

func taskOf(do, text, kind, which string) (task statement.Task) {
	task.Do, task.Text, task.Own, task.Kind, task.Which = do, text, strings.Replace(text, which, "", 1), kind, which
	return task
}

func TestARecordIsMatchedWordForWordAndWholeCellsWin(t *testing.T) {
	view := &browser.View{Title: "Rooms"}
	for i, row := range []string{"#1 | Attic | 4", "#2 | Attic store | 1", "#3 | Old boat house | 2", "#4 | Cellar | 9", "#4 | Cellar | 9"} {
		view.Controls = append(view.Controls, Control{ID: i + 1, Role: browser.Button, Name: "Edit", Row: row})
	}
	for which, want := range map[string][]int{
		"attic": {1}, "Attic store": {2}, "boat house": {3}, "the Attic room": {1}, "#2": {2}, "Cellar": {4, 5},
		"Attics": nil, "9": nil, "house boat": nil, "Attic house": nil,
	} {
		var got []int
		for _, row := range Records(view, taskOf(statement.Delete, "Delete "+which, "room", which)) {
			got = append(got, row.Controls[0].ID)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q is the rows %v, want %v", which, got, want)
		}
	}
	if rows := Records(view, taskOf(statement.Delete, "Delete the booking Attic", "booking", "Attic")); len(rows) > 0 {
		t.Errorf("a room is taken for a booking: %+v", rows)
	}
}

func TestAValueGoesIntoTheFieldThatTheTaskMeansOrIntoNone(t *testing.T) {
	form := []Control{
		{ID: 1, Role: browser.Textbox, Name: "Title:", Value: "Attic"}, {ID: 2, Role: browser.Textbox, Name: "How many?", Hints: "seats", Value: "4"},
		{ID: 3, Role: browser.Select, Name: "Wing", Options: []string{"North", "South"}}, {ID: 4, Role: browser.Checkbox, Name: "Locked"},
		{ID: 5, Role: browser.Textbox, Name: "Day phone"}, {ID: 6, Role: browser.Textbox, Name: "Night phone"},
		{ID: 7, Role: browser.Checkbox, Name: "Active"},
	}
	for _, c := range []struct {
		text, field, to string
		want            int
	}{
		{"Rename Attic", "name", "Loft", 1}, {"Set Attic's seats", "seats", "6", 2}, {"Correct Attic", "size", "6", 2},
		{"Move Attic", "place", "south", 3}, {"Unlock Attic", "open", "no", 4}, {"Set Attic's night phone", "phone", "x1", 6},
		{"Move Attic", "place", "south wing", 3}, {"Leave a remark on Attic", "note", "Cold on the north side", 0},
		{"Mark Attic inactive", "status", "inactive", 7}, {"Deactivate Attic", "status", "no", 7},
		{"Set Attic's phone", "phone", "x1", 0}, {"Set Attic's floor", "floor", "6", 0}, {"Set Attic's wing", "title", "East", 0},
	} {
		task, got := taskOf(statement.Edit, c.text, "room", "Attic"), 0
		task.Set = []statement.Value{{Field: c.field, To: c.to}}
		if bound, _ := Bind(task, task.Set, form); len(bound) > 0 {
			got = bound[0].On.ID
		}
		if got != c.want {
			t.Errorf("%+v: the field is %d", c, got)
		}
	}
}

func TestAFieldBehindARadioButtonCanBeBoundAndANewRecordsNameGoesFirst(t *testing.T) {
	view := &browser.View{Controls: []Control{
		{ID: 1, Role: browser.Textbox, Name: "Headline"}, {ID: 2, Role: browser.Textbox, Name: "Tags"},
		{ID: 3, Role: browser.Radio, Name: "hand over", Row: "hand over to"},
		{ID: 4, Role: browser.Textbox, Name: "hand over to", Row: "hand over to", Value: "nobody", Disabled: true},
		{ID: 5, Role: browser.Textbox, Name: "Serial", Disabled: true},
	}}
	for _, c := range []struct {
		do, text, field string
		want            int
	}{
		{statement.Edit, "Hand Attic over", "keeper", 4}, {statement.Edit, "Set Attic's serial", "serial", 0},
		{statement.Create, "Add a room", "title", 1}, {statement.Create, "Add a room", "floor", 0},
	} {
		got := 0
		if bound, _ := Bind(taskOf(c.do, c.text, "room", "Attic"), []statement.Value{{Field: c.field, To: "Ada"}}, Forms(view, view.Controls)[0]); len(bound) > 0 {
			got = bound[0].On.ID
		}
		if got != c.want {
			t.Errorf("%+v: the field is %d", c, got)
		}
	}
}

func TestADayWithoutAYearTakesThatOfTheForm(t *testing.T) {
	form := []Control{{ID: 1, Role: browser.Textbox, Type: "date", Name: "When?", Value: "2030-05-04"}}
	bound, _ := Bind(taskOf(statement.Edit, "Move Attic", "booking", "Attic"), []statement.Value{{Field: "day", To: "9 June"}}, form)
	if len(bound) != 1 || Written(bound[0].To, form[0]) != "2030-06-09" {
		t.Errorf("%+v", bound)
	}
}

func TestNamesakesAreToldApartByWhatElseTheTaskSays(t *testing.T) {
	view := &browser.View{Title: "Repairs"}
	for i, row := range []string{"2030-05-04 | Leak in the roof", "2030-05-09 | Leak under the sink"} {
		view.Controls = append(view.Controls, Control{ID: i + 1, Role: browser.Button, Name: "Edit", Row: row})
	}
	for _, c := range []struct {
		tail string
		rest []string
		want []int
	}{{"", nil, []int{1, 2}}, {"under the sink", nil, []int{2}}, {"behind the stove", nil, nil}, {"", []string{"4th", "May"}, []int{1}}} {
		task := taskOf(statement.Edit, "Close the repair about the leak", "repair", "leak")
		task.Tail, task.Rest = c.tail, c.rest
		var got []int
		for _, row := range Records(view, task) {
			got = append(got, row.Controls[0].ID)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: the rows are %v", c, got)
		}
	}
}

func TestTheFormThatSignsInIsToldFromOneThatRegisters(t *testing.T) {
	view := &browser.View{Controls: []Control{
		{ID: 1, Form: 1, Role: browser.Textbox, Name: "Username"}, {ID: 2, Form: 1, Role: browser.Textbox, Type: "password"},
		{ID: 3, Form: 1, Role: browser.Button, Name: "Create account"},
		{ID: 4, Form: 2, Role: browser.Textbox, Name: "Team"}, {ID: 5, Form: 2, Role: browser.Textbox, Type: "password"},
		{ID: 6, Form: 2, Role: browser.Button, Name: "Log in"},
	}}
	if form, found := SignInForm(view); !found || form.User.ID != 4 || form.Password.ID != 5 || form.Button.ID != 6 {
		t.Errorf("%+v", form)
	}
}

func TestAListOfLabelsTicksThoseBoxesAndLeavesTheOthersOut(t *testing.T) {
	var form []Control
	for i, name := range []string{"Ferry", "Bus", "Tram"} {
		form = append(form, Control{ID: i + 1, Role: browser.Checkbox, Name: name, Checked: true})
	}
	for to, wantsList := range map[string]bool{"Ferry and Tram": true, "Ferry": false} {
		bound, _ := Bind(taskOf(statement.Create, "Add a pass for "+to, "pass", ""), []statement.Value{{Field: "lines", To: to}}, form)
		if others, isList := LeftOut(bound, form); isList != wantsList || others[0].Name != "Bus" || len(others)+len(bound) != len(form) {
			t.Errorf("%s: %+v are left out of %+v", to, others, bound)
		}
	}
	form[1].Group = "Extras"
	bound, _ := Bind(taskOf(statement.Create, "Add a pass for Ferry and Tram", "pass", ""), []statement.Value{{Field: "lines", To: "Ferry and Tram"}}, form)
	if others, isList := LeftOut(bound, form); isList || len(others) != 1 {
		t.Errorf("a box of another group is taken for part of the list, or passed over: %+v", others)
	}
}

func TestTheBoxAroundAListIsNoNamesake(t *testing.T) {
	view := &browser.View{Controls: []Control{
		{ID: 1, Role: browser.Clickable, Hints: "search", Row: "Inbox Mo Tides Kai Fares"},
		{ID: 2, Role: browser.Clickable, Name: "Mo Tides", Row: "Mo Tides"}, {ID: 3, Role: browser.Clickable, Name: "Kai Fares", Row: "Kai Fares"},
	}}
	if rows := Records(view, taskOf(statement.Send, "Reply to Kai", "", "Kai")); len(rows) != 1 || rows[0].Text != "Kai Fares" {
		t.Errorf("got %+v", rows)
	}
}
