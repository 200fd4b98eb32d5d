package agent

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

// beginning is the first entry of a run's journal: all that it takes to begin the run again.
type beginning struct {
	Objective string           `json:"objective"`
	Started   time.Time        `json:"started"`
	Quick     bool             `json:"quick,omitempty"`
	Items     []checklist.Item `json:"items"`
	Options   Options          `json:"options"`
}

// Resume goes on with the run in folder, under the options that it began with, and pays for no model call again.
// Of the request it uses Minutes, Trace and OnEvent. Passwords are not stored with a run: an address that had one
// is taken from LOCALBROWSE_PROXY, LOCALBROWSE_MODEL_URL or LOCALBROWSE_SEARCH when that is the same but for it.
func Resume(ctx context.Context, folder string, request Request) (result run.Result, err error) {
	if err := checkMinutes(request.Minutes); err != nil {
		return result, err
	}
	opened, err := reports.Reopen(folder)
	if err != nil {
		return result, err
	}
	record, begun, err := journal.Open[beginning](opened.Path())
	if err != nil {
		return result, errors.Join(err, opened.Close())
	}
	a, err := New(begun.Options.withPasswords())
	if err != nil {
		return result, errors.Join(err, record.Close(), opened.Close())
	}
	s := newSession(opened, record, request, begun)
	s.earlier, _ = reports.Load(opened.Path()) // A run that was killed at once has no result yet.
	result = a.work(ctx, s, begun)
	if err := a.Close(); err != nil {
		s.send(run.Notice{Text: "Cleaning up: " + err.Error()})
	}
	return result, nil
}

// storable gives the options without passwords, and with paths that hold in any working folder.
func (o Options) storable() Options {
	o.Proxy, o.ModelURL, o.Start = withoutPassword(o.Proxy), withoutPassword(o.ModelURL), withoutPassword(o.Start)
	o.Search, o.Library = slices.Clone(o.Search), slices.Clone(o.Library)
	for i, engine := range o.Search {
		o.Search[i] = withoutPassword(engine)
	}
	for i, path := range o.Library {
		o.Library[i] = absolute(path)
	}
	o.Record, o.Replay, o.RankerDir = absolute(o.Record), absolute(o.Replay), absolute(o.RankerDir)
	return o
}

func (o Options) withPasswords() Options {
	restore := func(stored string, given ...string) string {
		if at := slices.IndexFunc(given, func(address string) bool { return withoutPassword(address) == stored }); at >= 0 {
			return given[at]
		}
		return stored
	}
	o.Proxy, o.ModelURL = restore(o.Proxy, os.Getenv("LOCALBROWSE_PROXY")), restore(o.ModelURL, os.Getenv("LOCALBROWSE_MODEL_URL"))
	for i, engine := range o.Search {
		o.Search[i] = restore(engine, strings.Split(os.Getenv("LOCALBROWSE_SEARCH"), ",")...)
	}
	return o
}

// withoutPassword drops the user and password from an address, which may follow "NAME=" and may lack its scheme.
func withoutPassword(address string) string {
	start := 0
	if at := strings.Index(address, "://"); at >= 0 {
		start = at + len("://")
	}
	parsed, err := url.Parse("//" + address[start:])
	if err == nil && parsed.User == nil {
		return address
	}
	host := address[start:]
	if err == nil {
		parsed.User = nil
		host = strings.TrimPrefix(parsed.String(), "//")
	} else {
		host = host[strings.LastIndex(host, "@")+1:]
	}
	return address[:start] + host
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil && path != "" && !strings.HasPrefix(path, "~") {
		return whole
	}
	return path
}
