package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/internal/weburl"
	"github.com/localbrowse/localbrowse/run"
)

// QuoteState says what has become of a quote.
type QuoteState string

// The states of a quote.
const (
	// QuoteUnchanged is still in its source, word for word.
	QuoteUnchanged QuoteState = "unchanged"
	// QuoteChanged is no longer in its source.
	QuoteChanged QuoteState = "changed"
	// QuoteGone had a source that no longer exists.
	QuoteGone QuoteState = "gone"
	// QuoteUnchecked has a source that could not be read this time.
	QuoteUnchecked QuoteState = "unchecked"
)

// QuoteCheck is what Verify found for one citation.
type QuoteCheck struct {
	ID    int        `json:"id"`
	URL   string     `json:"url"`
	Quote string     `json:"quote"`
	State QuoteState `json:"state"`
	// Now is the passage that is most like a changed quote, if one is like it at all.
	Now string `json:"now,omitempty"`
	// Reason says why the source could not be read.
	Reason string `json:"reason,omitempty"`
}

const verifiedAtOnce = 4

// Verify reads each cited source again, never from a kept copy, and gives a check for each citation, in their
// order. Cited files are read whether or not they are in the agent's library, and web pages are reached through
// the run's own proxy unless the agent has one.
func (a *Agent) Verify(ctx context.Context, result run.Result) (_ []QuoteCheck, err error) {
	again, err := sources.New(a.sourcesToVerify(result))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, again.Close()) }()
	checks := make([]QuoteCheck, len(result.Citations))
	bySource := map[string][]*QuoteCheck{}
	for i, citation := range result.Citations {
		checks[i] = QuoteCheck{ID: citation.ID, URL: citation.URL, Quote: citation.Quote}
		address := weburl.WithoutFragment(citation.URL)
		bySource[address] = append(bySource[address], &checks[i])
	}
	var readers errgroup.Group
	readers.SetLimit(verifiedAtOnce)
	for address, quotes := range bySource {
		readers.Go(func() error {
			source, err := again.ReadAgain(ctx, address)
			for _, check := range quotes {
				check.setState(source, err)
			}
			return ctx.Err()
		})
	}
	if err := readers.Wait(); err != nil {
		return nil, err
	}
	return checks, nil
}

// sourcesToVerify adds to the agent's options the proxy and the origins that were named for a run, if its journal has them.
func (a *Agent) sourcesToVerify(result run.Result) sources.Config {
	var then Options
	if header, err := journal.StartOf[journalHeader](result.Folder, 0); err == nil && result.Folder != "" {
		then = header.Options.withPasswords()
	}
	now := a.options
	origins := slices.Concat(now.AllowOrigins, then.AllowOrigins)
	for _, named := range slices.Concat(now.Search, then.Search, []string{"=" + now.openedStart(), "=" + then.openedStart()}) {
		if _, address, _ := strings.Cut(named, "="); address != "" {
			origins = append(origins, strings.TrimSpace(address))
		}
	}
	return sources.Config{
		Library: now.Library, AllowOrigins: origins, Proxy: cmp.Or(now.Proxy, then.Proxy),
		Offline: now.Offline, Replay: now.Replay, Browser: now.Browser, Headed: now.Headed,
		Search: sources.Rereaders(slices.Concat(now.Search, then.Search)),
	}
}

// openedStart is the start, if its origin may be a private one.
func (o Options) openedStart() string {
	if o.GuardStart {
		return ""
	}
	return o.Start
}

func (c *QuoteCheck) setState(source *page.Page, readErr error) {
	switch {
	case errors.Is(readErr, sources.ErrGone):
		c.State, c.Reason = QuoteGone, readErr.Error()
	case readErr != nil:
		c.State, c.Reason = QuoteUnchecked, readErr.Error()
	default:
		c.State = QuoteUnchanged
		if lost := lostLines(c.Quote, source); lost != "" || strings.TrimSpace(c.Quote) == "" {
			c.State, c.Now = QuoteChanged, nearestPassage(lost, source)
		}
	}
}

// lostLines gives the lines of a quote that the page no longer has, or has only as a part of longer words.
func lostLines(quote string, source *page.Page) string {
	text := strings.Join(strings.Fields(source.Title+" "+source.Text()), " ")
	var lost strings.Builder
	for line := range strings.Lines(quote) {
		span := strings.Join(strings.Fields(line), " ")
		if span != "" && (!source.Contains(span) || strings.Contains(text, span) && !holdsWholeSpan(text, span)) {
			lost.WriteString(line)
		}
	}
	return lost.String()
}

// holdsWholeSpan does not take "23 metres" to stand in "123 metres", or "£6" in "£6.50".
func holdsWholeSpan(text, span string) bool {
	for from := 0; ; {
		at := strings.Index(text[from:], span)
		if at < 0 {
			return false
		}
		if at += from; !cutsWord(text, at) && !cutsWord(text, at+len(span)) {
			return true
		}
		from = at + 1
	}
}

// cutsWord reports whether an offset lies within a number, or within a word of a script that has spaces.
func cutsWord(text string, at int) bool {
	before, size := utf8.DecodeLastRuneInString(text[:at])
	after, nextSize := utf8.DecodeRuneInString(text[at:])
	if before == '.' || before == ',' {
		before, _ = utf8.DecodeLastRuneInString(text[:at-size])
		return unicode.IsDigit(before) && unicode.IsDigit(after)
	}
	if after == '.' || after == ',' {
		after, _ = utf8.DecodeRuneInString(text[at+nextSize:])
		return unicode.IsDigit(before) && unicode.IsDigit(after)
	}
	inWord := func(r rune) bool { return unicode.In(r, unicode.Lu, unicode.Ll, unicode.Nd) }
	return inWord(before) && inWord(after)
}

// nearestPassage gives the best match that has at least half of the lost text's words.
func nearestPassage(lost string, source *page.Page) string {
	var texts []string
	for _, passage := range source.Passages() {
		texts = append(texts, passage.Text)
	}
	if len(texts) == 0 {
		return ""
	}
	scores := rank.NewIndex(texts).Scores(lost)
	best := texts[slices.Index(scores, slices.Max(scores))]
	wanted, present := rank.Terms(lost), rank.Terms(best)
	missing := slices.DeleteFunc(slices.Clone(wanted), func(term string) bool { return slices.Contains(present, term) })
	if len(wanted) == 0 || 2*len(missing) > len(wanted) {
		return ""
	}
	return best
}
