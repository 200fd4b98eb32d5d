package act

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/act/secret"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/model"
)

// trial is a task on a directory, with what the model says of it. Without that there is no model.
type trial struct {
	Config
	site             *directory
	stated, password string
	// replies are those to other prompts.
	replies      map[string]string
	interruption Ending
}

func stated(do, which string, set ...string) string {
	values := []map[string]string{}
	for pair := range slices.Chunk(set, 2) {
		values = append(values, map[string]string{"field": pair[0], "to": pair[1]})
	}
	return modeltest.JSON("user", "root", "do", do, "kind", "member", "which", which, "set", values)
}

func newTrial(task, stated string) *trial {
	return &trial{Config: Config{Task: "Sign in as root. " + task, Authorized: true}, site: newDirectory(), stated: stated}
}

func rename() *trial {
	return newTrial("Change Mo Hale's last name to Reed", stated("edit", "Mo Hale", "last name", "Reed"))
}

func (tr *trial) do(ctx context.Context, t *testing.T) (result run.Result) {
	t.Helper()
	config, window := tr.Config, &Window{session: tr.site, secrets: &secret.Vault{}}
	if err := window.secrets.Add(secret.Known{Name: "password", Origin: origin}, cmp.Or(tr.password, password)); err != nil {
		t.Fatal(err)
	}
	if tr.stated != "" {
		scripted := modeltest.New(t)
		scripted.On("statement", modeltest.Says(tr.stated))
		for prompt, reply := range tr.replies {
			scripted.On(prompt, modeltest.Says(reply))
		}
		config.Model = model.Wrap(scripted, 1)
	}
	tr.site.judge, config.Window, config.MaxSteps, config.MayVisit = window.gate.Judge, window, 40, func(string) bool { return true }
	config.OnStep, config.OnDecision, config.OnReply = func(run.Step) {}, func(run.Decision) {}, func(string, string) {}
	var work *Run
	config.Save = func() error { work.Fill(&result); return nil }
	work = New(config)
	onWrite := tr.site.onWrite
	tr.site.onWrite = func() {
		if len(sentIn(result.Actions)) == 0 {
			t.Error("a request left before it was saved as sent")
		}
		if onWrite != nil {
			onWrite()
		}
	}
	work.Do(ctx, origin+"/")
	ending := work.End(tr.interruption)
	tr.site.onWrite, result.Status, result.Reason = onWrite, ending.Status, ending.Reason
	work.Fill(&result)
	return result
}

// want runs the task, and checks its status, a part of its reason or its answer, and all that the server received.
func (tr *trial) want(t *testing.T, status run.Status, says string, writes ...string) run.Result {
	t.Helper()
	result := tr.do(t.Context(), t)
	if result.Status != status || !strings.Contains(result.Reason+result.Answer, says) || !slices.Equal(tr.site.writes, writes) {
		t.Errorf("%s\n%s (%s): %s\nwrites %q after %+v", tr.Task, result.Status, result.Reason, result.Answer, tr.site.writes, result.Actions)
	}
	return result
}

func TestAnEditChangesOneFieldOfOneRecordAndQuotesTheConfirmation(t *testing.T) {
	tr := rename()
	tr.want(t, run.Complete, "R-204", "/members/mhale")
	if want := (member{"mhale", "Mo", "Reed", true}); tr.site.members[1] != want {
		t.Errorf("the member is %+v", tr.site.members[1])
	}
}

func TestADeletionGoesThroughItsConfirmationPage(t *testing.T) {
	newTrial("Delete the member mhale", stated("delete", "mhale")).want(t, run.Complete, "was deleted", "/members/mhale/delete")
}

func TestDoNotDeleteHoldsWhateverTheModelSays(t *testing.T) {
	const task = "Deactivate Kai Reed, but do not delete the member"
	tr := newTrial(task, stated("edit", "Kai Reed", "active", "no"))
	if tr.want(t, run.Complete, `from "on" to "off"`, "/members/kreed"); tr.site.members[4].isActive {
		t.Error("the member is still active")
	}
	newTrial(task, stated("delete", "Kai Reed")).want(t, run.NeedsInput, "does not plainly say to delete")
}

func TestAMissingRecordOrNamesakesChangeNothing(t *testing.T) {
	newTrial("Delete the member mhal", stated("delete", "mhal")).want(t, run.Stuck, `No member "mhal" was found`)
	newTrial("Change Mia Hale's last name to Reed", stated("edit", "Mia Hale", "last name", "Reed")).want(t, run.Stuck, "was found")
	// The second is on the list's next page.
	newTrial("Delete Jo Lund", stated("delete", "Jo Lund")).want(t, run.NeedsInput, "jlund2")
	newTrial("Deactivate mhale and mhales", stated("edit", "mhale", "active", "no")).want(t, run.NeedsInput, "also names")
}

func TestAFieldThatIsMissingOrChangesByItselfSendsNothing(t *testing.T) {
	newTrial("Change Mo Hale's nickname to Reed", stated("edit", "Mo Hale", "nickname", "Reed")).want(t, run.Stuck, "No field was found")
	tr := rename()
	tr.site.onType = func() { tr.site.control("First name").Value = "Reed" }
	tr.want(t, run.NeedsInput, `"First name" has changed`)
}

// The worst model states the task in every way that its words allow.
func TestNoStatementMakesAWrongChange(t *testing.T) {
	records, values := []string{"", "root", "Mo Hale", "Reed"}, []string{"Hale", "Reed", "no"}
	right := newDirectory().members
	right[1].last = "Reed"
	for _, do := range []string{"edit", "delete", "create", "press", "signin"} {
		for _, which := range records {
			for _, field := range []string{"last name", "first name", "active"} {
				for _, value := range values {
					tr := rename()
					tr.stated = stated(do, which, field, value)
					result := tr.do(t.Context(), t)
					isDone := slices.Equal(tr.site.members, right)
					if !isDone && (result.Status == run.Complete || len(tr.site.writes) > 0) {
						t.Errorf("%s ended %s after %q", tr.stated, result.Status, tr.site.writes)
					}
				}
			}
		}
	}
}

func TestTheGateShowsOldAndNewValuesAndItsIDAllowsNoOtherChange(t *testing.T) {
	tr := rename()
	tr.Authorized = false
	held := tr.want(t, run.NeedsConfirmation, "It was not sent").Held
	if got := fmt.Sprint(held.Record, held.Changes); got != `mhale | Mo | Hale[Last name: from "Hale" to "Reed"]` {
		t.Errorf("the gate shows %s", got)
	}
	changed := rename()
	changed.Authorized, changed.AuthorizedChanges = false, []string{held.ID}
	changed.Task, changed.stated = strings.Replace(tr.Task, "Reed", "Voss", 1), strings.Replace(tr.stated, "Reed", "Voss", 1)
	changed.want(t, run.NeedsConfirmation, "")
	tr.AuthorizedChanges = []string{held.ID}
	tr.want(t, run.Complete, "Done", "/members/mhale")
}

func TestADeletionIsAskedAboutOnce(t *testing.T) {
	tr, asked := newTrial("Delete the member mhale", stated("delete", "mhale")), 0
	tr.Authorized, tr.Confirm = false, func(context.Context, run.Held) bool { asked++; return true }
	if tr.want(t, run.Complete, "", "/members/mhale/delete"); asked != 1 {
		t.Errorf("the user was asked %d times", asked)
	}
}

func TestARequestThatLeftIsReportedAsSentAndNeverResent(t *testing.T) {
	const warning = "was sent: look at the site before you try again"
	for reply, status := range map[int]run.Status{-1: run.Unverified, 500: run.Unavailable} {
		tr := rename()
		tr.site.status = reply
		tr.Earlier = tr.want(t, status, warning, "/members/mhale").Acting
		tr.site.status = 0
		tr.want(t, run.Unverified, "not repeated", "/members/mhale")
	}
	for _, interruption := range []run.Status{run.Cancelled, run.BudgetExceeded} {
		tr := rename()
		ctx, stop := context.WithCancel(t.Context())
		tr.site.onWrite, tr.interruption = stop, Ending{Status: interruption}
		result := tr.do(ctx, t)
		if result.Status != interruption || !strings.Contains(result.Reason, warning) || !strings.HasPrefix(result.Answer, "**Sent") {
			t.Errorf("%s (%s): %s", result.Status, result.Reason, result.Answer)
		}
		tr.Earlier, tr.interruption = result.Acting, Ending{}
		tr.Task, tr.stated = strings.Replace(tr.Task, "Mo Hale", "mhale", 1), strings.Replace(tr.stated, "Mo Hale", "mhale", 1)
		tr.want(t, run.Complete, "Nothing needed to change", "/members/mhale")
	}
}

func TestARequestThatExpiredIsNotReportedAsSent(t *testing.T) {
	tr := rename()
	tr.site.expires = true
	if result := tr.want(t, run.Stuck, "expired while it was held"); len(sentIn(result.Actions)) > 0 {
		t.Errorf("%+v", result.Actions)
	}
}

func TestABlankPageIsWaitedForButNotForEver(t *testing.T) {
	tr := rename()
	tr.site.blankFor = mostWaits
	tr.want(t, run.Complete, "R-204", "/members/mhale")
	tr = rename()
	tr.site.blankFor = mostWaits + 1
	tr.want(t, run.Unavailable, "stays blank")
}

func TestAWrongPasswordIsCalledOneAndTriedOnce(t *testing.T) {
	tr := rename()
	tr.password = "something-else"
	if result := tr.want(t, run.NeedsLogin, "did not accept the user name or the password"); len(result.Actions) != 3 {
		t.Errorf("%+v", result.Actions)
	}
}

func TestAQuestionBesideAChangeIsAnsweredOrTheRunIsNotComplete(t *testing.T) {
	tr := rename()
	tr.Task += ". Who founded the club?"
	tr.want(t, run.Incomplete, "was sent", "/members/mhale")
}

func TestWithoutAModelNamedStepsAreTakenAndNothingElse(t *testing.T) {
	const steps = `click "Members", click "mhale", click "Delete"`
	newTrial(steps+" and confirm", "").want(t, run.Unverified, "was deleted", "/members/mhale/delete")
	newTrial(steps, "").want(t, run.Unverified, "asks for a confirmation")
	newTrial(`click "Members", click "mhale", type "Reed" into "Last name", click "Save"`, "").want(t, run.Unverified, `from "Hale" to "Reed"`, "/members/mhale")
	newTrial(`click "Members", click "mhal"`, "").want(t, run.Stuck, `nothing called "mhal"`)
	newTrial("Delete the member mhale", "").want(t, run.NeedsInput, "without a model")
}

func TestAValueThatTheTaskReplacesNeedsNoField(t *testing.T) {
	newTrial("The last name of mhale is Reed, not Hale. Fix it", stated("edit", "mhale", "last name", "Reed", "previous", "Hale")).
		want(t, run.Complete, "R-204", "/members/mhale")
}

func TestASearchFormTakesEachOfItsValuesFromTheTask(t *testing.T) {
	tr := newTrial("", stated("look", ""))
	tr.Task, tr.replies = "Look for trips to Pell", map[string]string{"value": modeltest.JSON("value", "Pell")}
	var searched string
	tr.site.other = func(string) {
		tr.site.field("Destination", "text", "")
		tr.site.field("Operator", "text", "")
		tr.site.add(browser.Control{Role: browser.Button, Name: "Search", Form: 1, Submits: true}, func() browser.Effect {
			searched = cmp.Or(searched, tr.site.control("Destination").Value+"|"+tr.site.control("Operator").Value)
			return browser.Effect{}
		})
	}
	if tr.do(t.Context(), t); searched != "Pell|" {
		t.Errorf("it searched for %q", searched)
	}
}
