package browser_test

import (
	"errors"
	"syscall"
	"testing"

	"github.com/localbrowse/localbrowse/internal/browser"
)

func TestNothingHeldLeavesWhenASessionEnds(t *testing.T) {
	for name, victim := range map[string]func(chromium, driver int) int{
		"it is closed":         nil,
		"Chromium is killed":   func(chromium, _ int) int { return chromium },
		"the driver is killed": func(_, driver int) int { return driver },
	} {
		t.Run(name, func(t *testing.T) {
			wantNothingLeft := watchLeftovers(t)
			s, got, _ := sendingSite(t, senders["fetch before leaving"], (*site).Start)
			u := newUser(t, browser.SessionConfig{})
			u.open(s.URL)
			u.eventually(u.click("Send"), holds)
			if victim == nil {
				_ = u.Close()
			} else if err := syscall.Kill(victim(u.Running()), syscall.SIGKILL); err != nil {
				t.Fatal(err)
			}
			var err error
			for err == nil {
				_, err = u.Look(t.Context())
			}
			if !errors.Is(err, browser.ErrUnavailable) {
				t.Errorf("got %v", err)
			}
			_ = u.Close()
			wantNothingLeft()
			got.want(t)
		})
	}
}
