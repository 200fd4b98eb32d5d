package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/mxschmitt/playwright-go"
)

const (
	stateFormat = 1
	// signInLife is how long a profile keeps the cookies that a browser would forget when it closes.
	signInLife = 30 * 24 * time.Hour
)

type storedState struct {
	Format  int                              `json:"format"`
	Storage *playwright.OptionalStorageState `json:"storage"`
}

// State gives the cookies and local storage, for [SessionConfig]. They hold sign-ins, so keep them private.
// It gives nothing for a profile or a running browser, which keep their own.
func (s *Session) State(ctx context.Context) ([]byte, error) {
	if s.isBorrowed() || s.config.Profile != "" {
		return nil, s.explain(ctx, nil)
	}
	work, stop := s.responsive(ctx)
	defer stop()
	state := new(playwright.StorageState)
	err := context.Cause(work)
	if err == nil {
		state, err = await(work, func() (*playwright.StorageState, error) { return s.profile.StorageState() })
	}
	if errors.Is(err, errStalled) {
		// Only a page can tell its storage, but the browser knows the cookies.
		state = new(playwright.StorageState)
		state.Cookies, err = await(ctx, func() ([]playwright.Cookie, error) { return s.profile.Cookies() })
	}
	if err != nil {
		return nil, s.explain(ctx, err)
	}
	return json.Marshal(storedState{stateFormat, state.ToOptionalStorageState()})
}

func decodeState(text []byte) (*playwright.OptionalStorageState, error) {
	var state storedState
	if len(text) > 0 && (json.Unmarshal(text, &state) != nil || state.Format != stateFormat) {
		return nil, errors.New("its saved cookies are damaged or from a newer version: start the task anew")
	}
	return state.Storage, nil
}

// saveProfile lets Chromium end by itself, which is when it writes its cookies.
func (s *Session) saveProfile() error {
	if s.config.Profile == "" {
		return nil
	}
	err := within(closeTimeout, func() error {
		cookies, err := s.profile.Cookies()
		var lasting []playwright.OptionalCookie
		for _, cookie := range cookies {
			if cookie.Expires < 0 {
				cookie.Expires = float64(time.Now().Add(signInLife).Unix())
				lasting = append(lasting, cookie.ToOptionalCookie())
			}
		}
		if len(lasting) > 0 {
			err = s.profile.AddCookies(lasting)
		}
		return errors.Join(err, s.profile.Close())
	})
	if err != nil {
		return fmt.Errorf("the latest sign-ins may be missing from the profile %s: %w", s.config.Profile, err)
	}
	return nil
}

// startTrace makes the file first, so that a bad path shows before the work and the trace is private.
func (s *Session) startTrace() error {
	path := s.config.Trace
	if path == "" {
		return nil
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
		return fmt.Errorf("the trace cannot be written: %w", err)
	}
	return s.profile.Tracing().Start(playwright.TracingStartOptions{Screenshots: new(true), Snapshots: new(true)})
}

func (s *Session) saveTrace() error {
	if s.config.Trace == "" {
		return nil
	}
	if err := within(closeTimeout, func() error { return s.profile.Tracing().Stop(s.config.Trace) }); err != nil {
		return fmt.Errorf("the trace could not be written to %s: %w", s.config.Trace, err)
	}
	return nil
}
