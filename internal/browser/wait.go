package browser

import (
	"context"
	"time"
)

// await makes a call that takes no context, as none of Playwright's do, and stops waiting for it when ctx ends.
func await[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var (
		value, none T
		err         error
	)
	done := make(chan struct{})
	go func() {
		defer close(done)
		value, err = call()
	}()
	select {
	case <-done:
		return value, err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}

// within makes a call, and stops waiting for it after a time.
func within(limit time.Duration, call func() error) error {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	_, err := await(ctx, func() (struct{}, error) { return struct{}{}, call() })
	return err
}

func isDone(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}
