package search

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"
)

const (
	restAfterBlock    = 30 * time.Minute
	restAfterFailures = time.Minute
	failuresToRest    = 3
	requestTimeout    = 20 * time.Second
	answerLife        = time.Hour
	maxAnswers        = 256
)

// refusal is an engine's "go away". It wraps ErrBlocked.
type refusal struct {
	reason string
	rest   time.Duration
}

func (r refusal) Error() string { return r.reason }
func (r refusal) Unwrap() error { return ErrBlocked }

var errChallenge = refusal{"it asked for proof of being human", restAfterBlock}

type answer struct {
	results []Result
	err     error
	at      time.Time
}

// manners decides whether and when a request is sent. Only the holder of the turn uses its fields.
type manners struct {
	turn     chan struct{}
	pause    time.Duration
	answers  map[string]answer
	last     time.Time
	failures int
	// restingFor is why nothing is sent before restUntil.
	restingFor error
	restUntil  time.Time
}

func newManners() *manners {
	return &manners{turn: make(chan struct{}, 1), answers: map[string]answer{}}
}

func (m *manners) takeTurn(ctx context.Context) error {
	select {
	case m.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (m *manners) endTurn() { <-m.turn }

// once calls send for a request that has not been sent before, and otherwise repeats its outcome.
func (m *manners) once(ctx context.Context, request string, send func(context.Context) ([]Result, error)) ([]Result, error) {
	if known, sent := m.answers[request]; sent {
		return known.results, known.err
	}
	if time.Now().Before(m.restUntil) {
		return nil, fmt.Errorf("not asked again before %s: %w", m.restUntil.Format("15:04"), m.restingFor)
	}
	select {
	case <-time.After(time.Until(m.last.Add(m.pause))):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	limited, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	results, err := send(limited)
	m.last = time.Now()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil && limited.Err() != nil {
		err = fmt.Errorf("no answer within %s", requestTimeout)
	}
	m.note(err)
	m.answers[request] = answer{results, err, m.last}
	return results, err
}

// note starts a rest after a block. A live engine that keeps failing gets a short one, so that it does
// not hold up every search.
func (m *manners) note(err error) {
	var rest time.Duration
	switch refused, said := errors.AsType[refusal](err); {
	case err == nil:
		m.failures = 0
	case said:
		rest = refused.rest
	case errors.Is(err, ErrBlocked):
		rest = restAfterBlock
	default:
		if m.failures++; m.failures >= failuresToRest && m.pause > 0 {
			rest = restAfterFailures
		}
	}
	m.restingFor, m.restUntil = err, m.last.Add(rest)
}

func (m *manners) forget() {
	if len(m.answers) > maxAnswers {
		clear(m.answers)
	}
	maps.DeleteFunc(m.answers, func(_ string, a answer) bool { return a.err != nil || time.Since(a.at) > answerLife })
	if !errors.Is(m.restingFor, ErrBlocked) {
		m.failures, m.restUntil = 0, time.Time{}
	}
}
