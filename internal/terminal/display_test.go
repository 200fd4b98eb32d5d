package terminal

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/run"
)

func window(width, height int) screen {
	return screen{size: func() (int, int) { return width, height }}
}

func savedWith(states ...checklist.State) run.Saved {
	var saved run.Saved
	for i, state := range states {
		saved.Result.Checklist = append(saved.Result.Checklist, run.Item{ID: i + 1, Question: fmt.Sprintf("Question %d?", i+1), State: state})
	}
	return saved
}

func wantIn(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

func TestAPipeGetsPlainLinesAndASignOfLife(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		display := New(&out)
		display.Show(run.Began{Folder: "runs/pier", Deadline: time.Now().Add(5 * time.Minute)})
		for done := range int64(1001) {
			display.Show(run.Progress{Job: "Indexing", Done: done, Total: 1000})
		}
		display.Show(savedWith(checklist.Open, checklist.Open))
		display.Show(run.Step{Item: 1, Action: "read", Detail: "A\x1b]0;title\a\r\npage\u009b\u202e"})
		<-time.After(45 * time.Second) // The bubble's clock jumps.
		display.Show(savedWith(checklist.Answered, checklist.Open))
		display.Close()
		display.Close()
		display.Show(run.Notice{Text: "too late"})

		want := ` 0:00  Saving in runs/pier (5:00 left)
 0:00  Indexing 0 of 1000
 0:00  Indexing 1000 of 1000
 0:00  item 1 of 2: Question 1?
 0:00  item 2 of 2: Question 2?
 0:00  read: A]0;title page
 0:30  still working (4:30 left)
 0:45  item 1 of 2, answered: Question 1?
`
		if out.String() != want {
			t.Errorf("got\n%s", out.String())
		}
	})
}

func TestATerminalShowsTheChecklistTheStepAndTheTime(t *testing.T) {
	now, view := time.Now(), &liveView{screen: window(80, 24)}
	view.show(run.Began{Deadline: now.Add(5 * time.Minute)}, now)
	view.show(savedWith(checklist.Answered, checklist.Open, checklist.NotFound), now)
	view.show(run.Step{Item: 2, Action: "choose", Detail: "among\x1b[2J three"}, now)
	view.show(run.Progress{Job: "Fetching", Done: 45e6, Total: 90e6}, now)

	later := now.Add(70 * time.Second)
	frame := view.tick(later)
	wantIn(t, frame, "✓ Question 1?", "› Question 2?", "✗ Question 3? (not found)", "choose: among[2J three",
		"━───", "50%", "3:50 left", "2 of 3 done", "1:10 on this step")
	if view.tick(later) == frame {
		t.Error("the display stands still while the model reads")
	}
	wantIn(t, view.show(run.Notice{Text: "Skipped a file"}, later), ansi.EraseScreenBelow+ansi.CursorUp(1)+"! Skipped a file\n")
	view.show(run.Progress{Job: "Fetching", Done: 90e6, Total: 90e6}, later)
	if strings.Contains(view.tick(later), "Fetching") {
		t.Error("a finished job is still shown")
	}
	if last := ansi.Strip(view.end()); last != "\r✓ Question 1?\n○ Question 2?\n✗ Question 3? (not found)\n\n" {
		t.Errorf("the display leaves %q", last)
	}
}

func TestTheBestPassageStaysInViewWhileTheModelReads(t *testing.T) {
	now, view := time.Now(), &liveView{screen: window(44, 24)}
	best := run.Step{Item: 1, Action: "rank", Detail: "Ada Crewe built the pier in 1931,\x1b of larch.", Reason: "best passage, from a.md"}
	view.show(run.Began{}, now)
	view.show(best, now)
	view.show(run.Step{Item: 1, Action: "choose", Detail: "Who built it?"}, now)
	wantIn(t, ansi.Strip(view.tick(now)), "│ best passage: Ada Crewe built the pier\n│ in 1931, of larch.\n", "choose: Who built it?")
	if view.show(run.Step{Item: 1, Action: "write"}, now); strings.Contains(view.tick(now), "Ada") {
		t.Error("the passage outlasts its item")
	}
	wantIn(t, new(plainView).show(best, now), "best passage: Ada Crewe built the pier in 1931, of larch.\n")
}

func TestAFrameFitsAnyWindow(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {30, 8}, {12, 3}, {1, 1}} {
		now, view := time.Now(), &liveView{screen: window(size[0], size[1])}
		view.colour = true
		view.show(savedWith(make([]checklist.State, 60)...), now)
		view.show(run.Step{Action: "rank", Detail: strings.Repeat("橋", 300), Reason: "best passage"}, now)
		view.show(run.Step{Item: 40, Action: "read", Detail: strings.Repeat("橋", 200)}, now)
		view.show(run.Progress{Job: strings.Repeat("long ", 40), Done: 1, Total: 3}, now)
		frame := ansi.Strip(view.tick(now))
		lines := strings.Split(frame, "\n")
		for _, line := range lines {
			if ansi.StringWidth(line) >= size[0] || len(lines) > size[1] {
				t.Fatalf("a window of %v gets\n%s", size, frame)
			}
		}
		if size[1] >= 8 {
			wantIn(t, frame, "Question 40?")
		}
	}
}

func TestSleepTakesNothingFromTheTimeLeft(t *testing.T) {
	var d Display
	began := time.Now()
	d.awake(began)
	d.awake(began.Add(time.Second))
	if passed := d.awake(began.Add(8 * time.Hour)).Sub(began); passed != time.Second {
		t.Errorf("%v passed", passed)
	}
}

func TestAJobThatCountsInPercentSaysSo(t *testing.T) {
	if got := amount(run.Progress{Done: 40, Total: 100}); got != "40%" {
		t.Errorf("got %q", got)
	}
}
