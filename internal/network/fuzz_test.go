package network

import (
	"net/netip"
	"testing"
)

// FuzzOrigin has each endpoint keep one spelling, since the guard compares spellings. It dials nothing.
func FuzzOrigin(f *testing.F) {
	for _, seed := range []string{"http://LOCALHOST.:080", "https://[::ffff:127.0.0.1]", "http://0x7f.1", "http://bücher.test", "http://[fe80::1%25a]", "http://１２７。０。０。１"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, origin string) {
		to, err := parseOrigin(origin)
		if err != nil {
			return
		}
		if ip, err := netip.ParseAddr(to.host); err == nil && ip.Zone() != "" {
			return // A zone is escaped in a URL.
		}
		if again, err := parseOrigin("http://" + to.String()); err == nil && again != to {
			t.Errorf("%q is %q, and then %q", origin, to, again)
		}
	})
}
