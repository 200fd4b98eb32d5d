package reports

import (
	"fmt"
	"net/url"
	"strings"
)

// linkTo returns the address in a form that is safe in Markdown and HTML, or "" when a report may not link to it.
func linkTo(address string) string {
	// The fragment is left out, because a stray % in it troubles no browser.
	page, _, _ := strings.Cut(address, "#")
	parsed, err := url.Parse(page)
	if err != nil || parsed.User != nil {
		return ""
	}
	isWeb := (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != ""
	// A host, or a path that Windows takes for one, would reach another machine.
	isFile := parsed.Scheme == "file" && parsed.Host == "" && len(parsed.Path) > 1 && !strings.ContainsAny(parsed.Path[1:2], `/\`)
	if !isWeb && !isFile {
		return ""
	}
	var safe strings.Builder
	for _, b := range []byte(address) {
		if b <= ' ' || b > '~' || strings.IndexByte("<>\"\\`|", b) >= 0 {
			fmt.Fprintf(&safe, "%%%02X", b)
		} else {
			safe.WriteByte(b)
		}
	}
	return safe.String()
}

// whereabouts is the short form of an address: a page's host, or a file's path.
func whereabouts(address string) string {
	parsed, err := url.Parse(address)
	switch {
	case err != nil:
		return oneLine(address)
	case parsed.Scheme == "file":
		return oneLine(parsed.Path)
	case parsed.Host != "":
		return oneLine(strings.TrimPrefix(parsed.Host, "www."))
	}
	return oneLine(address)
}

// withoutPassword is an address as a report may show it.
func withoutPassword(address string) string {
	if parsed, err := url.Parse(address); err == nil && parsed.User != nil {
		parsed.User = nil
		return parsed.String()
	}
	return address
}
