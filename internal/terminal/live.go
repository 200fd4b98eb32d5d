package terminal

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/run"
)

var spinner = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

// liveView redraws a few lines in place. Between draws the cursor rests on an empty line above them, so that
// a resized window or a typed key leaves nothing stale. The cursor is never hidden, and input is never raw,
// so a killed process leaves the terminal usable.
type liveView struct {
	screen
	deadline, stepBegan time.Time

	items []run.Item
	step  run.Step
	// passage is the step that gave the best passage. It stays in view until its item is written.
	passage run.Step
	jobs    []run.Progress
	actions actionLog
	ticks   int
	drawn   bool
}

func (v *liveView) show(event run.Event, now time.Time) string {
	switch event := event.(type) {
	case run.Began:
		v.deadline, v.stepBegan = event.Deadline, now
	case run.Step:
		v.step, v.stepBegan = event, now
		if isBestPassage(event) {
			v.passage = event
		} else if event.Action == "write" {
			v.passage = run.Step{}
		}
		// A job of unknown size has no last event, so the next step ends it.
		v.jobs = slices.DeleteFunc(v.jobs, func(job run.Progress) bool { return job.Total <= 0 })
	case run.Saved:
		v.items = slices.Clone(event.Result.Checklist)
		if event.Result.Task && len(v.items) == 1 {
			v.items = nil // It would only repeat the task.
		}
		var lines []string
		for _, action := range v.actions.fresh(event.Result.Actions) {
			lines = append(lines, v.action(action)...)
		}
		if len(lines) > 0 {
			return v.erase() + strings.Join(lines, "\n") + "\n"
		}
	case run.Notice:
		return v.erase() + v.paint(yellow, "! ") + v.wrap(Clean(event.Text), "  ") + "\n"
	case run.Progress:
		if i := slices.IndexFunc(v.jobs, func(job run.Progress) bool { return job.Job == event.Job }); i >= 0 {
			v.jobs[i] = event
		} else {
			v.jobs = append(v.jobs, event)
		}
		v.jobs = slices.DeleteFunc(v.jobs, finished)
	}
	return ""
}

func (v *liveView) tick(now time.Time) string {
	v.ticks++
	width, height := v.size()
	lines := v.activity(now, width)
	lines = append(v.preview(min(previewRows, (height-len(lines))/4), width), lines...)
	lines = append(v.checklist(height-len(lines)-2), lines...)
	lines = lines[max(len(lines)-(height-1), 0):]
	if len(lines) == 0 {
		return v.erase()
	}
	var frame strings.Builder
	frame.WriteString("\r" + ansi.EraseLineRight)
	for _, line := range lines {
		frame.WriteString("\n" + ansi.Truncate(line, width-1, "…") + ansi.EraseLineRight)
	}
	v.drawn = true
	return frame.String() + ansi.EraseScreenBelow + "\r" + ansi.CursorUp(len(lines))
}

func (v *liveView) end() string {
	last := v.erase()
	v.step = run.Step{}
	for _, item := range v.items {
		last += v.wrap(v.itemLine(item), "  ") + "\n"
	}
	if len(v.items) > 0 || v.actions.shown > 0 {
		last += "\n"
	}
	return last
}

func (v *liveView) erase() string {
	if !v.drawn {
		return ""
	}
	v.drawn = false
	// Erasing from the window's very first cell would make some terminals keep the lines as history.
	return "\r" + ansi.EraseLineRight + ansi.CursorDown(1) + ansi.EraseScreenBelow + ansi.CursorUp(1)
}

const previewRows = 5

// preview gives at most so many rows of the best passage.
func (v *liveView) preview(rows, width int) (lines []string) {
	if v.passage.Detail == "" || rows < 1 {
		return nil
	}
	wrapped := strings.Split(ansi.Wrap(describe(v.passage), max(min(width-1, longestLine)-3, 1), ""), "\n")
	if len(wrapped) > rows {
		wrapped = append(wrapped[:rows-1], wrapped[rows-1]+"…")
	}
	for _, line := range wrapped {
		lines = append(lines, v.paint(faint, "│ ")+line)
	}
	return append(lines, "")
}

// checklist gives at most the given rows, around the item being worked on.
func (v *liveView) checklist(rows int) []string {
	shown := v.items
	if len(shown) > rows {
		rows = max(rows, 0)
		current := slices.IndexFunc(shown, func(item run.Item) bool { return item.ID == v.step.Item })
		first := min(max(current-rows/2, 0), len(shown)-rows)
		shown = shown[first : first+rows]
	}
	var lines []string
	for _, item := range shown {
		lines = append(lines, v.itemLine(item))
	}
	if len(lines) > 0 {
		lines = append(lines, "")
	}
	return lines
}

func (v *liveView) itemLine(item run.Item) string {
	look, question := lookOf(item), Line(item.Question)
	if item.ID == v.step.Item {
		question = v.paint(bold, question)
		if item.State == checklist.Open {
			look.symbol, look.style = "›", cyan
		}
	}
	if item.State != checklist.Open && item.State != checklist.Answered {
		question += v.paint(faint, " ("+look.words+")")
	}
	return v.paint(look.style, look.symbol) + " " + question
}

func (v *liveView) activity(now time.Time, width int) []string {
	var lines []string
	turning := v.paint(cyan, string(spinner[v.ticks%len(spinner)])) + " "
	for _, job := range v.jobs {
		lines = append(lines, turning+v.progressBar(job, width-3))
	}
	if v.stepBegan.IsZero() {
		return lines
	}
	if isBestPassage(v.step) {
		lines = append(lines, turning+v.step.Action) // The passage stands above.
	} else if v.step.Action != "" {
		lines = append(lines, turning+describe(v.step))
	} else if len(lines) == 0 {
		lines = append(lines, turning+"starting")
	}
	var facts []string
	if !v.deadline.IsZero() {
		facts = append(facts, clock(v.deadline.Sub(now))+" left")
	}
	if len(v.items) > 0 {
		open := slices.DeleteFunc(slices.Clone(v.items), func(item run.Item) bool { return item.State != checklist.Open })
		facts = append(facts, fmt.Sprintf("%d of %d done", len(v.items)-len(open), len(v.items)))
	}
	if waited := now.Sub(v.stepBegan); waited >= 3*time.Second {
		facts = append(facts, clock(waited)+" on this step")
	}
	return append(lines, v.paint(faint, "  "+strings.Join(append(facts, "Ctrl-C stops and saves"), " · ")))
}

func (v *liveView) progressBar(job run.Progress, width int) string {
	if job.Total <= 0 {
		return Line(job.Job + " " + amount(job))
	}
	cells := min(24, width/4)
	filled := int(share(job) * float64(cells))
	bar := v.paint(cyan, strings.Repeat("━", max(filled, 0))) + v.paint(faint, strings.Repeat("─", max(cells-filled, 0)))
	name := ansi.Truncate(Line(job.Job), width-cells-len(amount(job))-2, "…")
	return name + " " + bar + " " + amount(job)
}
