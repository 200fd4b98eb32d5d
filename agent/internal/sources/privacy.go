package sources

import (
	"context"
	"slices"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/weburl"
	"github.com/localbrowse/localbrowse/tools/search"
)

// Private reports whether a source is one of the user's own files or archives.
func (s *Sources) Private(address string) bool {
	_, isFile := page.FilePath(address)
	return isFile
}

// Confidential reports whether a page's words must stay out of web queries: it is one of the user's files, or is on a
// private address. A page that was never read needs only its URL.
func (s *Sources) Confidential(p *page.Page) bool {
	return s.Private(p.URL) || (p.Private || s.isOnPrivateAddress(p.URL)) && !s.onlyAsksServerOf(p.URL)
}

// isOnPrivateAddress takes the user's word for the origins that they call private, since a proxy may hide where those lead.
func (s *Sources) isOnPrivateAddress(address string) bool {
	gate, _, err := s.out.open()
	return err != nil || hasOrigin(s.config.AllowOrigins, address) || gate.IsPrivate(context.Background(), address)
}

// onlyAsksServerOf reports whether queries go nowhere but to the Kiwix server that a page came from.
func (s *Sources) onlyAsksServerOf(address string) bool {
	return len(s.engines) > 0 && !slices.ContainsFunc(s.engines, func(engine *search.Engine) bool {
		return !servesPages(engine) || !hasOrigin([]string{engine.Address()}, address)
	})
}

// servesPages reports whether an engine's results are on its own server.
func servesPages(engine *search.Engine) bool { return engine.Name() == "kiwix" }

// wayTo gives the way that a page is loaded. A private origin that is open only because it is the start or an engine has
// a browser of its own, so that no page of the web can send requests to it.
func (s *Sources) wayTo(address string) *wayOut {
	if hasOrigin(s.out.rules.Allow, address) && !hasOrigin(s.config.AllowOrigins, address) && s.isOnPrivateAddress(address) {
		return s.out
	}
	return s.public
}

// hasOrigin reports whether an address has the origin of one of the others.
func hasOrigin(others []string, text string) bool {
	address, isWeb := webAddress(text)
	return isWeb && slices.ContainsFunc(others, func(other string) bool {
		named, isWeb := webAddress(other)
		return isWeb && weburl.Origin(named) == weburl.Origin(address)
	})
}
