package scope

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/testkit"
	"github.com/localbrowse/localbrowse/tools/model"
)

// today is a Wednesday.
var today = time.Date(2031, time.March, 12, 9, 0, 0, 0, time.Local)

func shelf(t *testing.T) (l Library) {
	root := t.TempDir()
	var openings []library.Opening
	for _, file := range []struct {
		name, text string
		daysOld    int
	}{
		{"bills/gas-2031-01.pdf", "", 0}, {"bills/power.pdf", "Issued 28 February 2031", 0}, {"bills/water.txt", "", 20},
		{"lease.txt", "Signed 2029-05-01", 0}, {"ledger.csv", "2020-01-01", 1}, {"sub-lease.txt", "", 3},
	} {
		path := filepath.Join(root, file.name)
		l.Files = append(l.Files, sources.File{URL: page.FileURL(path), Name: file.name})
		openings = append(openings, library.Opening{Path: path, Text: file.text, Modified: today.AddDate(0, 0, -file.daysOld)})
	}
	l.Openings = func() []library.Opening { return openings }
	return l
}

// replying fails when it has no reply, and so should not be asked.
type replying struct {
	t     *testing.T
	reply string
}

func (r replying) Ask(_ context.Context, request model.Request) (model.Reply, error) {
	if r.reply == "" {
		r.t.Errorf("the model was asked, with %s", request.Schema)
	}
	if request.Choices != nil { // Whether the named files are all that is needed.
		label := map[bool]string{false: "A", true: "B"}[strings.Contains(request.Messages[len(request.Messages)-1].Content, "the rest")]
		return model.Reply{Text: label, Odds: map[string]float64{label: 1}}, nil
	}
	return model.Reply{Text: r.reply}, nil
}

func selected(t *testing.T, question string, asked llm.Model, encoder *library.Encoder) string {
	l := shelf(t)
	scope := Stated(t.Context(), Question{question, language.Detect(question), today, llm.New(asked, nil, journal.Discard()), encoder}, l)
	if scope.IsZero() {
		return "all"
	}
	var names []string
	for _, path := range l.Select(scope) {
		names = append(names, filepath.Base(path))
	}
	return cmp.Or(strings.Join(names, " "), "none")
}

func TestTheLimitThatAQuestionStates(t *testing.T) {
	for _, c := range []struct{ question, reply, want string }{
		{"How high is the rent?", "", "all"},
		{"Who ruled in 1850, and is there an email?", "", "all"},
		{"What is the rent in LEASE.txt?", `{"only":["lease.txt"]}`, "lease.txt"},
		{"Does lease.txt agree with the rest?", `{"only":["lease.txt"]}`, "all"},
		{"What do the PDF files say?", `{"type":"PDF"}`, "gas-2031-01.pdf power.pdf"},
		{"Sum last month's bills", `{"only":["bills"],"dated":"last month"}`, "power.pdf water.txt"},
		{"What did I note last week?", `{"dated":"last week"}`, "ledger.csv sub-lease.txt"},
		{"Is there a bill of this week?", `{"only":["bills"],"dated":"this week"}`, "none"},
		{"Any bill in the last 3 weeks?", `{"only":["bills"],"dated":"last 3 weeks"}`, "power.pdf water.txt"},
		{"The bill of January?", `{"only":["bills"],"dated":"January"}`, "gas-2031-01.pdf"},
		{"What did I sign before 2031?", `{"dated":"before 2031"}`, "lease.txt ledger.csv"},
		{"Which bills are open?", `{"only":["lease.txt"],"type":"PDF","dated":"last year"}`, "all"},
	} {
		if got := selected(t, c.question, replying{t, c.reply}, nil); got != c.want {
			t.Errorf("%s: got %s, want %s", c.question, got, c.want)
		}
	}
}

func TestTheEncoderFindsATimeInAnotherLanguage(t *testing.T) {
	encoder := &library.Encoder{Embed: testkit.NewTopics("yesterday gestern").Embed}
	if got := selected(t, "Was habe ich gestern notiert?", replying{t, `{"dated":"yesterday"}`}, encoder); got != "ledger.csv" {
		t.Errorf("got %s", got)
	}
}

func TestWithoutAModelOnlyWholeFileNamesLimit(t *testing.T) {
	for question, want := range map[string]string{"Rent in sub-lease.txt?": "sub-lease.txt", "lease.txt的租金": "lease.txt", "last month's bills": "all"} {
		if got := selected(t, question, nil, nil); got != want {
			t.Errorf("%s: got %s, want %s", question, got, want)
		}
	}
}
