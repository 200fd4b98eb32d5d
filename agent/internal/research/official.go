package research

import (
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/tools/page"
)

// takeOfficialSite settles, once, which site is the official one. It reports false when the item needs one and none was found.
func (r *Run) takeOfficialSite(ctx context.Context, t *task) bool {
	if !t.Official || r.officialSite != "" {
		return true
	}
	site, reason := r.findOfficialSite(ctx, t)
	if site == "" {
		r.refuse("official", t.Question, "no site could be told to be the official one; name it with --site")
		// The user's own files are taken for what they are said to be.
		return slices.ContainsFunc(r.search(ctx, t.asked()), func(hit sources.Hit) bool { return r.Sources.Private(hit.URL) })
	}
	r.officialSite = site
	r.log("check", "official site: "+site, reason)
	return true
}

func (r *Run) findOfficialSite(ctx context.Context, t *task) (site, reason string) {
	if len(r.Sites) == 1 {
		return evidence.SiteOf("http://" + strings.TrimPrefix(strings.TrimPrefix(r.Sites[0], "https://"), "http://")), "the user named it"
	}
	names := r.Language.Keywords(t.Maker)
	if len(names) == 0 {
		names = r.Language.Keywords(t.asked())
	}
	names = append(names, strings.Join(names, ""))
	hits := r.search(ctx, strings.TrimSpace(t.Maker+" "+t.asked()))
	if t.Maker != "" {
		hits = slices.Concat(hits, r.search(ctx, t.Maker))
	}
	if given := r.siteInEncyclopedia(ctx, t.Maker, hits); given != "" {
		if site := siteLabelled(hits, []string{label(given)}); site != "" {
			return site, "the encyclopedia gives it"
		}
		if site := siteLabelled(hits, names); site == "" {
			return given, "the encyclopedia gives it"
		}
	}
	return siteLabelled(hits, names), "its domain is the subject's name"
}

// siteInEncyclopedia gives the website that the maker's article names in its table of facts.
func (r *Run) siteInEncyclopedia(ctx context.Context, maker string, hits []sources.Hit) string {
	at := slices.IndexFunc(hits, func(hit sources.Hit) bool {
		return label(evidence.SiteOf(hit.URL)) == "wikipedia" && strings.EqualFold(evidence.NameIn(hit.Title), maker)
	})
	if at < 0 {
		return ""
	}
	for _, doc := range r.read(ctx, []string{hits[at].URL}) {
		for _, block := range doc.Blocks {
			if block.Kind == page.Row && r.Language.Cues.Website.Starts(block.Text) && len(block.Links) > 0 {
				return evidence.SiteOf(block.Links[0].URL)
			}
		}
	}
	return ""
}

// siteLabelled gives the best-ranked site whose label is one of the names, or a longer form of one by a few letters.
func siteLabelled(hits []sources.Hit, names []string) string {
	for _, slack := range []int{0, 2} {
		for _, hit := range hits {
			site := evidence.SiteOf(hit.URL)
			isLabel := func(name string) bool {
				rest, isPrefix := strings.CutPrefix(label(site), strings.ToLower(name))
				return isPrefix && len(rest) <= slack && len(name) > 3*len(rest)
			}
			if site != hit.URL && slices.ContainsFunc(names, isLabel) {
				return site
			}
		}
	}
	return ""
}

// withoutSite drops the official site's name from a question: all of its pages are about that.
func (r *Run) withoutSite(question string) string {
	const shortestName = 5
	return strings.Join(slices.DeleteFunc(strings.Fields(question), func(word string) bool {
		return len(word) >= shortestName && strings.HasPrefix(label(r.officialSite), strings.ToLower(word))
	}), " ")
}

// label is a registered domain without its suffix.
func label(site string) string {
	name, _, _ := strings.Cut(site, ".")
	return name
}
