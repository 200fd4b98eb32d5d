package agent

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
	"github.com/localbrowse/localbrowse/run"
)

func wantVerified(t *testing.T, options Options, folder string, want []QuoteCheck) {
	t.Helper()
	result := run.Result{Folder: folder}
	for i, check := range want {
		result.Citations = append(result.Citations, run.Citation{ID: i + 1, URL: check.URL, Quote: check.Quote})
	}
	verifier, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = verifier.Close() }()
	checks, err := verifier.Verify(t.Context(), result)
	if err != nil || len(checks) != len(want) {
		t.Fatalf("got %+v, %v", checks, err)
	}
	for i, check := range checks {
		isUnread := check.State == QuoteGone || check.State == QuoteUnchecked
		if check.ID != i+1 || check.State != want[i].State || check.Now != want[i].Now || isUnread != (check.Reason != "") {
			t.Errorf("got %+v, want %+v", check, want[i])
		}
	}
}

func TestVerifyTellsWhatBecameOfEachQuoteFromAFile(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	file := filepath.Join(t.TempDir(), "lake.md")
	text := "The lake is 25 metres deep. It is\nfed by a spring.\n\n123 boats race here.\n\n| Boat | Price |\n|---|---|\n| Skiff | £6.50 |\n| Punt | £4 |\n"
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	lake := page.FileURL(file)
	wantVerified(t, Options{Offline: true}, "", []QuoteCheck{
		{URL: lake + "#top", Quote: "It is fed  by a spring.", State: QuoteUnchanged},
		{URL: lake, Quote: "Boat | Price\nPunt | £4", State: QuoteUnchanged},
		{URL: lake, Quote: "The lake is 23 metres deep.", State: QuoteChanged, Now: "The lake is 25 metres deep."},
		{URL: lake, Quote: "23 boats race here.", State: QuoteChanged, Now: "123 boats race here."},
		{URL: lake, Quote: "Boat | Price\nSkiff | £6", State: QuoteChanged, Now: "Skiff | £6.50"},
		{URL: lake, Quote: "Herons nest among the reeds.", State: QuoteChanged},
		{URL: lake, Quote: " ", State: QuoteChanged},
		{URL: lake + ".txt", Quote: "Anything.", State: QuoteGone},
		{URL: "http://lake.test/", Quote: "Anything.", State: QuoteUnchecked},
	})
}

func TestVerifyReachesWebPagesAsTheRunDid(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	browsertest.Install(t)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status := map[string]int{"/removed": http.StatusGone, "/down": http.StatusServiceUnavailable}[r.URL.Path]
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(max(status, http.StatusOK))
		_, _ = fmt.Fprint(w, "<p>The lake is 23 metres deep.<p hidden>Pike live there.")
	}))
	defer proxy.Close()
	folder := t.TempDir()
	record, err := journal.Create(folder, journalHeader{Options: Options{Proxy: proxy.URL}})
	if err != nil || record.Close() != nil {
		t.Fatal("the journal could not be written:", err)
	}
	wantVerified(t, Options{}, folder, []QuoteCheck{
		{URL: "http://lake.test/", Quote: "The lake is 23 metres deep.", State: QuoteUnchanged},
		{URL: "http://lake.test/", Quote: "Pike live there.", State: QuoteChanged},
		{URL: "http://lake.test/removed", Quote: "The lake is 23 metres deep.", State: QuoteGone},
		{URL: "http://lake.test/down", Quote: "The lake is 23 metres deep.", State: QuoteUnchecked},
	})
}
