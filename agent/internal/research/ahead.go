package research

import (
	"context"
	"sync"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
)

// prefetched is how many later items load their pages while the model is busy.
const prefetched = 2

// ahead is the work that has been begun on later items. Its outcome never depends on timing, since each item has
// pages of its own.
type ahead struct {
	working sync.WaitGroup
	cancels []context.CancelFunc
	// results has the finding of each item that is researched ahead, by its ID.
	results    map[int]chan evidence.Finding
	hasFetched map[int]bool
}

// workAhead begins on the items after the current one that wait for no other: whole for each further slot of the model
// server, and for the next ones as far as their pages.
func (r *Run) workAhead(ctx context.Context, current *worker) {
	if r.results == nil {
		r.results, r.hasFetched = map[int]chan evidence.Finding{}, map[int]bool{}
	}
	ctx, cancel := context.WithCancel(ctx)
	r.cancels = append(r.cancels, cancel)
	place := 0
	for _, item := range r.items[current.ID:] {
		if item.After != 0 || item.IsView() || item.Kind == checklist.EachDocument || item.Official || r.kept[item.ID] != nil {
			continue
		}
		searchesItsQuestion := len(r.Turns) == 0 && len(item.Subjects)+len(item.Operands) == 0
		switch place++; {
		case r.results[item.ID] != nil:
		case place < r.Slots:
			w, result := r.workerFor(item.ID), make(chan evidence.Finding, 1)
			w.events.hold()
			r.prepare(w)
			r.results[item.ID] = result
			r.working.Go(func() { result <- w.find(ctx) })
		case r.Slots > 0 && place < r.Slots+prefetched && !r.hasFetched[item.ID] && searchesItsQuestion:
			r.hasFetched[item.ID] = true
			r.working.Go(func() { r.Store.Prefetch(ctx, item.Question) })
		}
	}
}

// await researches the item, or waits for the work that was begun on it.
func (r *Run) await(ctx context.Context, w *worker) evidence.Finding {
	result := r.results[w.ID]
	if result == nil {
		r.prepare(w)
		return w.find(ctx)
	}
	w.events.release()
	finding := <-result
	delete(r.results, w.ID)
	return finding
}

// Stop ends the work on later items.
func (r *Run) Stop() {
	for _, cancel := range r.cancels {
		cancel()
	}
	r.working.Wait()
}

// relay holds back the events of an item that is researched ahead, so that the log keeps the checklist's order.
type relay struct {
	mu     sync.Mutex
	isHeld bool
	queue  []func()
}

func (e *relay) hold() { e.isHeld = true }

func (e *relay) send(event func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.isHeld {
		e.queue = append(e.queue, event)
	} else {
		event()
	}
}

func (e *relay) release() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, event := range e.queue {
		event()
	}
	e.isHeld, e.queue = false, nil
}
