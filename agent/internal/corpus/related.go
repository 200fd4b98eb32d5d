package corpus

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/internal/weburl"
)

// clauseNumber matches the "4.2" that opens a clause or a heading.
var clauseNumber = regexp.MustCompile(`^\d{1,3}(?:\.\d{1,3})+\b`)

// Referred gives the first section of the same document that the quote names by its heading or its number.
func Referred(quote evidence.Quote) (evidence.Section, bool) {
	const shortestHeading = 2 // A heading of one word is mentioned by chance.
	doc, text := quote.Doc(), quote.Text()
	terms, own := rank.Terms(text), quote[0].Section()
	for i, block := range doc.Blocks {
		if quote[0].Block <= i && i <= quote[len(quote)-1].Block {
			continue
		}
		isNumbered := cites(text, clauseNumber.FindString(block.Text))
		if block.Kind != page.Heading {
			if isNumbered {
				return evidence.Section{Doc: doc, Start: i, End: i + 1}, true
			}
			continue
		}
		heading, section := rank.Terms(block.Text), doc.Under(i)
		isNamed := len(heading) >= shortestHeading && evidence.Holds(terms, heading) && !strings.Contains(doc.Title, block.Text)
		if (isNamed || isNumbered) && (own.Start < section.Start || own.Start >= section.End) && len(section.Passages()) > 0 {
			return section, true
		}
	}
	return evidence.Section{}, false
}

// cites reports whether a clause's number stands after a word in text, and not as an amount.
func cites(text, number string) bool {
	if number == "" || !strings.Contains(text, " "+number) {
		return false
	}
	return slices.ContainsFunc(check.Quantities(text), func(q check.Quantity) bool {
		return q.Start > 1 && q.Unit == (check.Unit{}) && text[q.Start:q.End] == number && !strings.ContainsAny(text[q.Start-2:q.Start], ".\n")
	})
}

// After gives the window that follows in the same section.
func After(window evidence.Window) (evidence.Window, bool) {
	last, windows := window.Quote[len(window.Quote)-1], window.Doc().Windows()
	at := slices.IndexFunc(windows, func(other evidence.Window) bool { return other.Quote[0].Index == last.Index+1 })
	if at < 0 || !last.Section().Holds(windows[at].Quote[0]) {
		return evidence.Window{}, false
	}
	return windows[at], true
}

// Later gives the windows of the user's files that may amend one of the best windows, the oldest first: those of another
// file that cite one of its clauses, or that have a later date and speak of the same. Its queries never leave the machine.
func (c *Corpus) Later(ctx context.Context, question string, best []evidence.Window) (later []evidence.Window) {
	for _, source := range best[:min(len(best), 2)] {
		if source.Doc().Private && len(later) == 0 {
			later = c.amending(ctx, question, source)
		}
	}
	return later
}

func (c *Corpus) amending(ctx context.Context, question string, source evidence.Window) []evidence.Window {
	const mostLater, leastShare = 2, 0.15
	var clauses []string
	for _, p := range source.Quote {
		if number := clauseNumber.FindString(p.Text); number != "" {
			clauses = append(clauses, number)
		}
	}
	day := source.Doc().Day()
	if day == "" && clauses == nil {
		return nil
	}
	words := source.Label() + " " + source.Text()
	query := c.queryFor(strings.Join(c.Language.Keywords(words), " "))
	query.Private, query.Site = true, ""
	found, _ := c.Store.search(ctx, query) // Without the library's reply there are still the files at hand.
	c.Read(ctx, slices.DeleteFunc(addressesOf(found), func(address string) bool { return !c.Sources.Private(address) })...)
	others := slices.DeleteFunc(c.Docs(), func(doc *evidence.Document) bool {
		return !doc.Private || doc == source.Doc() || doc.Day() != "" && doc.Day() <= day
	})
	var later []evidence.Window
	for _, window := range c.byWords(question+" "+words, WindowsOf(others)) {
		isCiting := slices.ContainsFunc(clauses, func(number string) bool { return cites(window.Text(), number) })
		isNewer := day != "" && window.Doc().Day() != "" && c.sharesSubject(source.Doc(), window.Doc())
		if isCiting || isNewer && check.Coverage(c.Language.Terms(source.Text()), rank.Terms(window.Shown())) >= leastShare {
			if later = append(later, window); len(later) == mostLater {
				break
			}
		}
	}
	slices.SortStableFunc(later, func(a, b evidence.Window) int { return cmp.Compare(a.Doc().Day(), b.Doc().Day()) })
	return later
}

// sharesSubject reports whether the later document has half the words of the earlier one's subject.
func (c *Corpus) sharesSubject(earlier, later *evidence.Document) bool {
	return later.Share(c.Language.Terms(earlier.Subject)) >= 0.5
}

// FollowLinks reads the unread pages whose links share the most words with the question.
func (c *Corpus) FollowLinks(ctx context.Context, question string) {
	const mostLinks = 3
	var addresses []string
	for _, link := range c.links(c.Language.Terms(question)) {
		if len(addresses) < mostLinks && !slices.Contains(addresses, link.address) && c.Sources.Allowed(link.address) {
			addresses = append(addresses, link.address)
		}
	}
	if !c.Closed {
		c.Read(ctx, addresses...)
	}
}

// mayFollow reports whether a link stays among the user's files or outside them, and does not leave a private page for the
// web, which would tell a site that it is named there.
func (c *Corpus) mayFollow(from *evidence.Document, address string) bool {
	return c.Sources.Private(address) == from.Private &&
		(!from.Confidential || c.Sources.Confidential(&page.Page{URL: address}) || hostOf(address) == hostOf(from.URL))
}

func hostOf(address string) string {
	if parsed, isWeb := weburl.Parse(address); isWeb {
		return parsed.Host
	}
	return ""
}

type link struct {
	address string
	share   float64
}

func (c *Corpus) links(asked []string) (links []link) {
	for _, doc := range c.Docs() {
		for _, block := range doc.Blocks {
			for _, found := range block.Links {
				address, share := weburl.WithoutFragment(found.URL), check.Coverage(asked, rank.Terms(found.Text))
				// On the page that the user began at, one word in common is lead enough.
				isLead := share >= 0.5 || share > 0 && doc == c.tried[c.Start]
				if _, isTried := c.tried[address]; isLead && !isTried && c.mayFollow(doc, address) {
					links = append(links, link{address, share})
				}
			}
		}
	}
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(b.share, a.share) })
	return links
}
