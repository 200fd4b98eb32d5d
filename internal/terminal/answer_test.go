package terminal

import (
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/run"
)

const markdown = "### Ferries\n\nThe **Tern** \\[sic\\] crosses the sound in well under an hour. [1]\n\n" +
	"1. Buy a ticket at the kiosk by the slip. [2]\n2. Board. [2]\n\n" +
	"| Ferry | Cars |\n|---|---|\n| a \\| b | 24 [1] |\n\n```\n.\\ferry\\*.exe --route hallin --day [1]\n```"

func TestATerminalGetsTheAnswerLaidOutWithItsCodeUntouched(t *testing.T) {
	want := `Ferries

The Tern [sic] crosses the
sound in well under an hour.
[1]

1. Buy a ticket at the kiosk
   by the slip. [2]
2. Board. [2]

╭───────┬────────╮
│ Ferry │ Cars   │
├───────┼────────┤
│ a | b │ 24 [1] │
╰───────┴────────╯

.\ferry\*.exe --route hallin --day [1]`
	if got := layOut(window(30, 24), markdown); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestATerminalSetsTheClosestPassagesOff(t *testing.T) {
	got := layOut(window(30, 24), "Not found: the toll.\n\n> Closest passages:\n>\n> The Tern crosses the sound in an hour. [1]")
	if got != "Not found: the toll.\n\n│ Closest passages:\n│ The Tern crosses the sound\n│ in an hour. [1]" {
		t.Errorf("got\n%s", got)
	}
}

func TestAPipeGetsTheMarkdownWithoutEscapeCodes(t *testing.T) {
	var out strings.Builder
	if err := Answer(&out, run.Result{Answer: markdown + "\x1b\u009b"}); err != nil || out.String() != markdown+"\n" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestTheEndingNamesEachCitedPageOnce(t *testing.T) {
	var out strings.Builder
	Ending(&out, run.Result{
		Status: run.Incomplete, Reason: "One item\x1b was not found.", Seconds: 98, Answer: "Yes. [1][3]",
		Citations: []run.Citation{{ID: 1, URL: "https://a.example/"}, {ID: 2, URL: "https://b.example/"}, {ID: 3, URL: "https://a.example/"}},
	}, "pier/report.html")
	want := "\n[1][3] https://a.example/\n\nIncomplete after 1:38. One item was not found.\nReport: pier/report.html\n"
	if out.String() != want {
		t.Errorf("got %q", out.String())
	}
}
