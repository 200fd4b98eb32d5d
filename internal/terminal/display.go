// Package terminal shows a run's events and its answer: live at a terminal, as plain lines in a pipe.
package terminal

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/localbrowse/localbrowse/run"
)

const (
	tickInterval = 125 * time.Millisecond
	// longestGap between two ticks is taken for sleep, as it is by the run's own clock.
	longestGap = 3 * time.Second
)

// A view turns events and the passing of time into the text to write.
type view interface {
	show(event run.Event, now time.Time) string
	tick(now time.Time) string
	end() string
}

// Display shows events. It is safe for concurrent use.
type Display struct {
	out    io.Writer
	screen screen
	done   chan struct{}

	mu   sync.Mutex
	view view // nil once closed
	// While a question is open, nothing is drawn and events wait.
	asking  bool
	waiting []run.Event
	// slept is left out of the time that views see, since it uses up none of the run's limit.
	slept  time.Duration
	looked time.Time
}

// New starts a display. The caller must Close it before writing anything else to the terminal.
func New(out io.Writer) *Display { return newDisplay(out, screenOf(out)) }

func newDisplay(out io.Writer, s screen) *Display {
	d := &Display{out: out, screen: s, done: make(chan struct{}), view: &plainView{}}
	if s.isTerminal() {
		d.view = &liveView{screen: s}
	}
	go func() {
		ticker := time.NewTicker(tickInterval)
		defer ticker.Stop()
		for {
			select {
			case <-d.done:
				return
			case <-ticker.C:
				d.write(func() string {
					now := d.awake(time.Now())
					if d.asking {
						return ""
					}
					return d.view.tick(now)
				})
			}
		}
	}()
	return d
}

// Show takes one event.
func (d *Display) Show(event run.Event) {
	d.write(func() string {
		if began, isBegan := event.(run.Began); isBegan && !began.Deadline.IsZero() {
			began.Deadline = began.Deadline.Add(-d.slept)
			event = began
		}
		if d.asking {
			d.waiting = append(d.waiting, event)
			return ""
		}
		return d.view.show(event, d.awake(time.Now()))
	})
}

// awake gives the time as it would be had the machine not slept. The caller holds mu.
func (d *Display) awake(now time.Time) time.Time {
	if gap := now.Sub(d.looked); gap > longestGap && !d.looked.IsZero() {
		d.slept += gap
	}
	d.looked = now
	return now.Add(-d.slept)
}

// Close ends the display, and leaves the checklist as it last stood. It may be called more than once.
func (d *Display) Close() {
	d.write(func() string {
		last := d.view.end()
		d.view = nil
		close(d.done)
		return last
	})
}

func (d *Display) write(next func() string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.view == nil {
		return
	}
	if text := next(); text != "" {
		_, _ = io.WriteString(d.out, text) // Progress that cannot be shown is no reason to stop a run.
	}
}

// clock writes a duration as minutes and seconds.
func clock(d time.Duration) string {
	seconds := int(max(d, 0).Round(time.Second).Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// bestPassage opens the reason of the step that shows what the model is about to read.
const bestPassage = "best passage"

func isBestPassage(step run.Step) bool {
	return step.Action == "rank" && strings.HasPrefix(step.Reason, bestPassage)
}

func describe(step run.Step) string {
	if isBestPassage(step) {
		return Line(bestPassage + ": " + step.Detail)
	}
	return Line(step.Action + ": " + step.Detail)
}

func finished(job run.Progress) bool { return job.Total > 0 && job.Done >= job.Total }

func share(job run.Progress) float64 { return min(max(float64(job.Done)/float64(job.Total), 0), 1) }

// amount says how far a job is. A large total counts bytes, which say less than a percentage, and 100 is one already.
func amount(job run.Progress) string {
	switch {
	case job.Total >= 100_000 || job.Total == 100:
		return fmt.Sprintf("%d%%", int(share(job)*100))
	case job.Total > 0:
		return fmt.Sprintf("%d of %d", job.Done, job.Total)
	case job.Done > 0:
		return fmt.Sprint(job.Done)
	}
	return ""
}
