// Package memo keeps the outcome of costly work, so that items that are researched side by side pay for it once.
package memo

import (
	"context"
	"sync"
)

// Memo holds outcomes by key. The zero value is ready, and it is safe for concurrent use.
type Memo[T any] struct {
	mu       sync.Mutex
	outcomes map[string]*outcome[T]
}

type outcome[T any] struct {
	done  chan struct{}
	value T
	err   error
	// isCut marks work whose context ended, which says nothing of how it would have gone.
	isCut bool
}

// Do does the work, unless someone has done it or is at it. The work must end when ctx does.
func (m *Memo[T]) Do(ctx context.Context, key string, work func() (T, error)) (T, error) {
	for {
		known, isOwn := m.claim(key)
		if isOwn {
			known.value, known.err = work()
			if known.isCut = known.err != nil && ctx.Err() != nil; known.isCut {
				m.mu.Lock()
				delete(m.outcomes, key)
				m.mu.Unlock()
			}
			close(known.done)
			return known.value, known.err
		}
		select {
		case <-ctx.Done():
			var none T
			return none, ctx.Err()
		case <-known.done:
			if !known.isCut {
				return known.value, known.err
			}
		}
	}
}

func (m *Memo[T]) claim(key string) (known *outcome[T], isOwn bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.outcomes == nil {
		m.outcomes = map[string]*outcome[T]{}
	}
	if isOwn = m.outcomes[key] == nil; isOwn {
		m.outcomes[key] = &outcome[T]{done: make(chan struct{})}
	}
	return m.outcomes[key], isOwn
}
