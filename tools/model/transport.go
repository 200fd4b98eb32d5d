package model

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"
	"unicode"
)

// maxReplyBytes is far above any list of models or capped reply.
const maxReplyBytes = 16 << 20

// directClient uses no proxy and follows no redirect, so prompts go only where the user said.
// It keeps no idle connection, so a Client needs no closing and never meets one that a restart has broken.
func directClient() *http.Client {
	dialer := net.Dialer{Timeout: 10 * time.Second}
	return &http.Client{
		Transport:     &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

func cannotConnect(err error) bool {
	var failed *net.OpError
	return errors.As(err, &failed) && failed.Op == "dial"
}

// cause words a failure in one short line that is safe to print.
func cause(err error) string {
	var lookup *net.DNSError
	switch {
	case errors.As(err, &lookup):
		return "the name cannot be found"
	case errors.Is(err, context.DeadlineExceeded):
		return "no answer in time"
	case cannotConnect(err):
		return "nothing listens there"
	}
	words := strings.FieldsFunc(err.Error(), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	line := []rune(strings.Join(words, " "))
	return string(line[:min(len(line), 300)])
}

func sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}
