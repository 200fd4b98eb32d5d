package browser

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
)

const (
	hiddenPassword = "{hidden}"
	// shortestPassword keeps a field's stray letter from being hidden wherever it occurs.
	shortestPassword = 4
	mostPasswords    = 100
)

// notePasswords remembers what password fields hold. The caller knows its own secrets, and hides those itself.
func (s *Session) notePasswords(values []string) {
	for _, value := range values {
		if len(value) >= shortestPassword && !slices.Contains(s.secrets, value) && !slices.Contains(s.passwords, value) {
			s.passwords = append(s.passwords, value)
		}
	}
	s.passwords = s.passwords[max(len(s.passwords)-mostPasswords, 0):]
}

// spellings gives the ways in which browsers and scripts write a value into a request.
func spellings(value string) []string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	inJSON := quoted.String()[1 : quoted.Len()-len("\"\n")]
	escaped := url.QueryEscape(value)
	inForm := strings.NewReplacer("%2A", "*", "~", "%7E").Replace(escaped)
	inComponent := strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*").Replace(escaped)
	return []string{value, inJSON, escaped, inForm, inComponent, strings.ReplaceAll(inComponent, "'", "%27")}
}

func (s *Session) withoutPasswords(text string) string {
	var all, pairs []string
	for _, password := range s.passwords {
		// Hiding a part of a secret would keep the caller from finding the rest.
		if !slices.ContainsFunc(s.secrets, func(secret string) bool { return strings.Contains(secret, password) }) {
			all = append(all, spellings(password)...)
		}
	}
	slices.SortFunc(all, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, spelling := range all {
		pairs = append(pairs, spelling, hiddenPassword)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// queryWithoutPasswords leaves alone the part of an address that says where it leads.
func (s *Session) queryWithoutPasswords(address string) string {
	if place, query, hasQuery := strings.Cut(address, "?"); hasQuery {
		return place + "?" + s.withoutPasswords(query)
	}
	return address
}

func (s *Session) hidePasswords(effect Effect) {
	for _, requests := range [][]Request{effect.Sent, effect.Held, effect.Dropped} {
		for i, r := range requests {
			requests[i].URL, requests[i].Body = s.queryWithoutPasswords(r.URL), s.withoutPasswords(r.Body)
		}
	}
}
