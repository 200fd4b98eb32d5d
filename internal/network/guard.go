package network

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/internal/weburl"
)

// endpoint is a host and port, each in its one spelling.
type endpoint struct{ host, port string }

func (e endpoint) String() string { return net.JoinHostPort(e.host, e.port) }

var defaultPorts = map[string]string{"http": "80", "https": "443", "socks5": "1080", "socks5h": "1080"}

// numericHost matches what resolvers read as an IPv4 address, such as 2130706433 or 0x7f.1.
var numericHost = regexp.MustCompile(`(^|\.)(\d+|0x[0-9a-f]*)$`)

func endpointOf(address *url.URL) (endpoint, error) {
	number, err := strconv.ParseUint(cmp.Or(address.Port(), defaultPorts[address.Scheme]), 10, 16)
	if err != nil || number == 0 {
		return endpoint{}, fmt.Errorf("%q has no valid port", address.Host)
	}
	port := strconv.FormatUint(number, 10)
	if ip, err := netip.ParseAddr(address.Hostname()); err == nil {
		return endpoint{ip.Unmap().String(), port}, nil
	}
	host := strings.TrimRight(weburl.ASCIIName(address.Hostname()), ".")
	if host == "" || numericHost.MatchString(host) {
		return endpoint{}, fmt.Errorf("%q is not a host name or an IP address", address.Hostname())
	}
	return endpoint{host, port}, nil
}

func parseOrigin(origin string) (endpoint, error) {
	address, err := url.Parse(origin)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" {
		return endpoint{}, fmt.Errorf("%q is not an origin: write it like http://localhost:8080", origin)
	}
	return endpointOf(address)
}

// knownAddresses gives the addresses that a host has without any look-up, or none.
func knownAddresses(host string) []netip.Addr {
	if ip, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{ip}
	}
	if host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}
	}
	return nil
}

// reserved lists the ranges that are not the internet's, beyond those that netip knows.
// 198.18.0.0/15 is left out, because VPN clients answer look-ups of public names from it.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"),
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("::/96"),
	netip.MustParsePrefix("64:ff9b:1::/48"),
	netip.MustParsePrefix("2001::/32"),
	netip.MustParsePrefix("fec0::/10"),
}

// These IPv6 ranges carry an IPv4 address.
var (
	nat64     = netip.MustParsePrefix("64:ff9b::/96")
	sixToFour = netip.MustParsePrefix("2002::/16")
)

func isPrivate(ip netip.Addr) bool {
	ip = ip.Unmap().WithZone("")
	switch bytes := ip.As16(); {
	case nat64.Contains(ip):
		ip = netip.AddrFrom4([4]byte(bytes[12:]))
	case sixToFour.Contains(ip):
		ip = netip.AddrFrom4([4]byte(bytes[2:6]))
	}
	return !ip.IsGlobalUnicast() || ip.IsPrivate() ||
		slices.ContainsFunc(reserved, func(prefix netip.Prefix) bool { return prefix.Contains(ip) })
}

// ownNetworks gives each address of this machine, and the link around one of IPv6, where a home network has public addresses.
// The link around a public IPv4 address is a provider's, with strangers' sites on it.
func ownNetworks(interfaces []net.Addr) (own []netip.Prefix) {
	const linkBits = 64
	for _, address := range interfaces {
		if prefix, err := netip.ParsePrefix(address.String()); err == nil {
			own = append(own, netip.PrefixFrom(prefix.Addr(), min(linkBits, prefix.Addr().BitLen())))
		}
	}
	return own
}

func (g *Gate) isPrivate(ip netip.Addr) bool {
	return isPrivate(ip) || slices.ContainsFunc(g.system.own, func(prefix netip.Prefix) bool { return prefix.Contains(ip.Unmap().WithZone("")) })
}

// check refuses an endpoint for the addresses that it has. With none, it goes by the name alone.
func (g *Gate) check(to endpoint, addresses []netip.Addr) error {
	if g.offline && (len(addresses) == 0 || !addresses[0].IsLoopback()) {
		return fmt.Errorf("%s was not contacted: %w", to.host, ErrOffline)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case !slices.ContainsFunc(addresses, g.isPrivate):
	case !g.allowed[to]:
		return fmt.Errorf("%s is %w: name it with --allow-origin to let pages reach it", to, ErrPrivate)
	default:
		g.reachedPrivate[to] = true
	}
	return nil
}
