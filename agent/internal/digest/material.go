package digest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// mostFiles is how many of a library's files are read whole. Of a larger one, a search chooses.
const mostFiles = 200

var (
	webAddress   = regexp.MustCompile(`https?://[^\s<>"]*[^\s<>".,;:!?]`)
	documentName = regexp.MustCompile(`(?i)[\pL\pN_.-]+\.(?:pdf|docx|odt|rtf|pptx|epub|html?|md|txt|eml|csv|xlsx)\b`)
)

// material is the documents of a report, and their sentences.
type material struct {
	Config
	labels *labels
	model  *assistant

	docs []*evidence.Document
	// names are the paths of the user's files within their library, by address.
	names map[string]string
	// days are the documents' dates, where they have one.
	days map[*evidence.Document]string
	// aboutness says how far each document as a whole is on the theme.
	aboutness map[*evidence.Document]float64
	// isSearched is set when a search chose the documents, and not the user.
	isSearched bool
	// isGuessed is set when the library was taken because the request names no document.
	isGuessed bool
	// unsearched counts the files of a large library that were passed over.
	unsearched int
	points     []*point
	gaps       []string
}

func gather(ctx context.Context, config Config) *material {
	m := &material{Config: config, labels: labelsOf(config.Pages.Language.Code), names: map[string]string{}}
	m.model = &assistant{Config: config}
	addresses := m.named(ctx)
	switch {
	case len(addresses) > 0:
		m.read(ctx, addresses)
	case len(m.gaps) > 0 || m.Theme == "" && (m.Kind == checklist.Summary || m.ComparesDocuments()):
		m.Refuse("no_files", m.Question, "the run has no such document; name it with --library or --start")
	default:
		m.isSearched, m.Theme = true, cmp.Or(m.Theme, m.Question)
		m.search(ctx)
	}
	m.days = map[*evidence.Document]string{}
	for _, doc := range m.docs {
		m.days[doc] = doc.Day()
	}
	m.points = pointsOf(m.docs, m.ComparesDocuments() && !m.isSearched)
	m.Log("rank", fmt.Sprintf("%d sentences of %d documents", len(m.points), len(m.docs)), "to choose what the report says")
	weigh(m.points)
	hasTheme := func(doc *evidence.Document) bool { return doc.Share(m.Pages.Language.Terms(m.Theme)) == 1 }
	if (m.Kind == checklist.Changes || m.Kind == checklist.Conflicts) && !slices.ContainsFunc(m.docs, hasTheme) {
		m.Theme = "" // It was only the occasion for comparing them, and would hide differences.
	}
	if m.Theme != "" && len(m.points) > 0 {
		m.focus(ctx)
	}
	return m
}

// named gives the addresses of the documents that the request is about, or none when they have to be searched for.
func (m *material) named(ctx context.Context) []string {
	addresses := m.typedAddresses()
	files, err := m.Pages.Sources.Files(ctx)
	if err != nil {
		m.Log("read", m.Question, err.Error())
	}
	for _, file := range files {
		if m.names[file.URL] = file.Name; m.placeOf(file.URL) >= 0 {
			addresses = append(addresses, file.URL)
		}
	}
	switch m.noteMissingFiles(); {
	case len(m.gaps) > 0, len(addresses) > 1, len(addresses) == 1 && !m.ComparesDocuments():
		return addresses
	case m.Kind == checklist.Overview, m.Theme != "" && m.Kind != checklist.Summary && !m.ComparesDocuments():
		return nil
	case m.Pages.Start != "":
		addresses = append(addresses, m.Pages.Start)
	}
	if len(addresses) > 0 && m.Kind == checklist.Summary {
		return addresses
	}
	m.isGuessed = len(addresses) == 0 && len(files) > 0
	return append(addresses, m.described(ctx, files)...)
}

// typedAddresses leaves out any that the user did not type, which a reworded follow-up might have.
func (m *material) typedAddresses() (addresses []string) {
	for _, address := range webAddress.FindAllString(m.Question, -1) {
		if strings.Count(address, ")") > strings.Count(address, "(") {
			address = strings.TrimSuffix(address, ")")
		}
		if strings.Contains(m.Pages.UserWords, address) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// noteMissingFiles keeps other files from standing in for one that the request names.
func (m *material) noteMissingFiles() {
	known := strings.ToLower(strings.Join(slices.Collect(maps.Values(m.names)), "\n") + m.Pages.Start)
	for _, name := range documentName.FindAllString(webAddress.ReplaceAllString(m.Question, ""), -1) {
		if !strings.Contains(known, strings.ToLower(name)) && m.Kind != checklist.Mentions && m.Kind != checklist.Overview {
			m.gaps = append(m.gaps, name)
		}
	}
}

// placeOf gives where the request has a file's name, or -1.
func (m *material) placeOf(address string) int {
	name, request := strings.ToLower(path.Base(cmp.Or(m.names[address], address))), strings.ToLower(m.Question)
	if !strings.Contains(request, name) || !utf8.ValidString(name) {
		return -1
	}
	if at := regexp.MustCompile(`(?:^|[^\pL\pN_.-])` + regexp.QuoteMeta(name) + `(?:$|[^\pL\pN])`).FindStringIndex(request); at != nil {
		return at[0]
	}
	return -1
}

// described gives the files whose paths and titles have most of the request's words beside its theme: with none, all.
func (m *material) described(ctx context.Context, files []sources.File) []string {
	all := len(files)
	if all > mostFiles {
		hits := m.Pages.Gather(ctx, m.Question, corpus.FewPages)
		files = where(files, func(file sources.File) bool {
			return slices.ContainsFunc(hits, func(doc *evidence.Document) bool { return doc.URL == file.URL })
		})
		m.unsearched = all - len(files)
	}
	labels := make([][]string, len(files))
	for i, file := range files {
		labels[i] = rank.Terms(strings.TrimSuffix(file.Name, path.Ext(file.Name)))
		if file.Problem == "" {
			for _, doc := range m.Pages.Read(ctx, file.URL) {
				labels[i] = append(labels[i], rank.Terms(doc.Subject)...)
			}
		}
	}
	// The model often gives the name of the documents as their theme.
	theme := m.Pages.Language.Terms(m.Theme)
	isTheme := func(label []string) bool { return check.Coverage(theme, label) > 0.5 }
	if len(theme) > 1 && m.Kind != checklist.Mentions && slices.ContainsFunc(labels, isTheme) {
		theme, m.Theme = nil, ""
	}
	asked := where(m.Pages.Language.Terms(m.Question), func(term string) bool { return !slices.Contains(theme, term) })
	fewest := map[checklist.Kind]int{checklist.Changes: 2, checklist.Conflicts: 2, checklist.Mentions: all}[m.Kind]
	return bestLabelled(files, labels, asked, max(fewest, 1))
}

// bestLabelled gives the addresses of so many files whose labels have most of the terms, and of all that have as many.
func bestLabelled(files []sources.File, labels [][]string, terms []string, fewest int) (addresses []string) {
	shares := make([]float64, len(files))
	for i, label := range labels {
		shares[i] = check.Coverage(terms, label)
	}
	ranked := slices.Sorted(slices.Values(shares))
	for i, file := range files {
		if shares[i] >= ranked[max(len(ranked)-fewest, 0)] {
			addresses = append(addresses, file.URL)
		}
	}
	return addresses
}

// read names what it could not read as a gap, since the report would seem to cover it.
func (m *material) read(ctx context.Context, addresses []string) {
	const mostNamed = 5
	var unread []string
	m.docs = m.Pages.Read(ctx, addresses...)
	for _, address := range addresses {
		if m.Pages.WhySkipped(address) != "" {
			unread = append(unread, cmp.Or(m.names[address], address))
		}
	}
	for _, doc := range m.docs {
		if len(doc.Unread) > 0 {
			unread = append(unread, m.nameOf(doc)+" ("+strings.Join(doc.Unread, "; ")+")")
		}
	}
	if len(unread) > mostNamed {
		unread = append(unread[:mostNamed], fmt.Sprintf("+%d", len(unread)-mostNamed))
	}
	if len(unread) > 0 {
		m.gaps = append(m.gaps, fmt.Sprintf(m.labels.Unread, strings.Join(unread, ", ")))
	}
}

// search puts only the user's own words to the engines.
func (m *material) search(ctx context.Context) {
	queries := append([]string{m.Theme, m.Question}, m.subjects()...)
	for _, aspect := range m.Aspects {
		queries = append(queries, m.Theme+" "+aspect)
	}
	for i, query := range queries {
		pages := corpus.FewPages
		if i < 2 {
			pages = corpus.ManyPages
		}
		for _, doc := range m.Pages.Gather(ctx, query, pages) {
			if !slices.Contains(m.docs, doc) {
				m.docs = append(m.docs, doc)
			}
		}
	}
}

func (m *material) nameOf(doc *evidence.Document) string {
	return cmp.Or(m.names[doc.URL], doc.Subject, doc.URL)
}

func (m *material) dayOf(p *point) string { return m.days[p.Doc] }

// relevant gives the points that bear on the theme.
func (m *material) relevant() []*point {
	return where(m.points, func(p *point) bool { return p.relevance >= leastRelevance })
}
