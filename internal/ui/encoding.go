package ui

import (
	"context"
	"sync"

	"github.com/localbrowse/localbrowse/internal/library"
)

const encodingChore = "index the library by meaning"

// encoding gives the library its vectors in the background. Nothing waits for it: a question uses the vectors that there
// are, and a change to the library stops it and starts it again, which loses one batch at most.
type encoding struct {
	saved  *library.Library
	chores *chores
	// load is nil when words alone are to search.
	load func() (*library.Encoder, error)

	mu     sync.Mutex
	cancel context.CancelFunc
	ended  chan struct{}
}

// start ends the pass that is under way, if any, and begins another.
func (e *encoding) start() {
	if e.load == nil {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.stopLocked()
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	e.cancel, e.ended = cancel, ended
	e.chores.set(encodingChore, chore{Working: true})
	e.chores.background(func(server context.Context) {
		defer close(ended)
		defer context.AfterFunc(server, cancel)()
		var last chore
		if err := e.encode(ctx); err != nil && ctx.Err() == nil {
			last.Problem = err.Error()
		}
		e.chores.set(encodingChore, last)
	})
}

func (e *encoding) encode(ctx context.Context) error {
	encoder, err := e.load()
	if err != nil {
		return err
	}
	return e.saved.Encode(ctx, *encoder, nil, func(done, total int64) {
		e.chores.set(encodingChore, chore{Working: true, Done: done, Total: total})
	})
}

// stop returns when no more is being written.
func (e *encoding) stop() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.stopLocked()
}

func (e *encoding) stopLocked() {
	if e.cancel != nil {
		e.cancel()
		<-e.ended
	}
}
