package browser

import (
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"slices"
	"testing"
)

// Trust makes the browsers that a test starts accept one certificate.
func Trust(tb testing.TB, certificate *x509.Certificate) {
	key := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
	usual := flags
	flags = append(slices.Clone(flags), "--ignore-certificate-errors-spki-list="+base64.StdEncoding.EncodeToString(key[:]))
	tb.Cleanup(func() { flags = usual })
}

// Running gives the process ids of Chromium and the driver.
func (b *Browser) Running() (chromium, driver int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.current.handle.Pid, b.current.driver.Pid()
}

// CrashTabs crashes the processes that show web pages.
func (b *Browser) CrashTabs() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, page := range b.current.web.profile.Pages() {
		if session, err := page.Context().NewCDPSession(page); err == nil {
			go func() { _, _ = session.Send("Page.crash", nil) }()
		}
	}
}

// Sandboxed says whether Chromium gets its sandbox when this user starts it.
func Sandboxed(userID int) bool { return *launchOptions("", false, userID).ChromiumSandbox }

// WaitForStop waits for what Close left to finish in the background.
func (b *Browser) WaitForStop() { b.stopping.Wait() }

// Running gives the process ids of Chromium and the driver.
func (s *Session) Running() (chromium, driver int) {
	return s.process.handle.Pid, s.process.driver.Pid()
}

// SafeFileName is the name under which a download is saved.
var SafeFileName = safeFileName

// FindBrowser gives the program that would be started.
var FindBrowser = findBrowser

// ErrUnsuited marks an action that its control does not take.
var ErrUnsuited = errUnsuited
